"""One sync: take in what changed on the server, then send what changed here.

Each step commits with the record of having been done, and the token moves last, so a sync can
stop anywhere. No transaction is open while a request is out.
"""

from contextlib import closing
from typing import Literal

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import listed
from fairweather.core.storage.daily_backups import back_up_daily
from fairweather.core.storage.locks import lock
from fairweather.sync import deletions, parents, repeats
from fairweather.sync.account import Account
from fairweather.sync.dav import Server
from fairweather.sync.discovery import find_list
from fairweather.sync.incoming import Receiver
from fairweather.sync.joining import ask_before_mixing
from fairweather.sync.links import Link, Links, Pairing
from fairweather.sync.outcome import SyncReport
from fairweather.sync.outgoing import Sender
from fairweather.sync.remote import BATCH, RESTORED, ListGone, RemoteList
from fairweather.tasks.wording import quoted

# The user's answer: on tasks that vanished from the server, or on mixing two lists.
Verdict = Literal["accept", "send", "merge"]

ROUNDS = 3  # a write that was overtaken is merged and tried again


class AlreadyRunning(FairweatherError):
    def __init__(self) -> None:
        super().__init__("Another sync is running. Try again when it has finished.")


def sync(
    ctx: Context, account: Account, outcome: SyncReport, wait: float, verdict: Verdict | None = None
) -> None:
    """`outcome` says what was done, even if an error cuts it short."""
    with lock(ctx.folders, "sync", wait) as ours:
        if not ours:
            raise AlreadyRunning
        back_up_daily(ctx)
        with closing(Server(account)) as server:
            pairing = Links(ctx.db).pairing()
            if not pairing or pairing.chosen_by != account.choice:
                pairing = _pair(ctx, server, account, outcome, verdict)
            try:
                _exchange(ctx, server, pairing, outcome, verdict)
            except ListGone:
                pairing = _pair(ctx, server, account, outcome, verdict)
                _exchange(ctx, server, pairing, outcome, verdict)
        outcome.held = len(Links(ctx.db).names("held"))


def _pair(
    ctx: Context, server: Server, account: Account, outcome: SyncReport, verdict: Verdict | None
) -> Pairing:
    found, links = find_list(server, account), Links(ctx.db)
    old, pairing = links.pairing(), Pairing(account.choice, found.url, found.name, "")
    # Some servers show every user their own list at one address.
    same_user = old and old.chosen_by.split("\n")[1] == account.user
    if old and same_user and old.url == found.url and not found.created:
        links.amend(pairing := pairing._replace(token=old.token))
    else:
        if not found.created and verdict != "merge":
            ask_before_mixing(ctx, RemoteList(server, found.url), found.name)
        links.pair(ctx, pairing)
    if found.created:
        others = listed([f"'{name}'" for name in found.others], "or")
        hint = f" To use {others} instead, set caldav_list." if others else ""
        outcome.remark(f"I made the list '{found.name}' on the server.{hint}")
    return pairing


def _exchange(
    ctx: Context, server: Server, pairing: Pairing, outcome: SyncReport, verdict: Verdict | None
) -> None:
    outcome.list_name = pairing.name
    remote = RemoteList(server, pairing.url)
    pairing = _receive(ctx, remote, pairing, outcome)
    if verdict in ("accept", "send"):
        deletions.release_held(ctx, outcome, accept=verdict == "accept")
    for _ in range(ROUNDS):
        sender = Sender(ctx, remote, outcome)
        sender.send_all()
        if not (sender.wrote or sender.overtaken):
            Links(ctx.db).amend(pairing)
            return
        # The token must cover our own writes, or their loss might never be reported.
        pairing = _receive(ctx, remote, pairing, outcome)
    for task in sender.overtaken:
        outcome.failed(f"{quoted(task)} keeps changing on the server, so it waits for next time.")


def _receive(ctx: Context, remote: RemoteList, pairing: Pairing, outcome: SyncReport) -> Pairing:
    links, changes = Links(ctx.db), remote.changes_since(pairing.token)
    gone = links.names("NOT held") - changes.etags.keys() if changes.whole else changes.deleted
    wanted = {name for name, etag in changes.etags.items() if not links.has_version(name, etag)}
    names = sorted(wanted | (links.names("etag = '' AND NOT held") - gone))
    receiver = Receiver(ctx, outcome, gone, changes.doubtful)
    restored = pairing.token == RESTORED
    for first in range(0, len(names), BATCH):
        fetched = remote.fetch(batch := names[first : first + BATCH])
        with ctx.journal.apart("sync"):
            links.get_ahead_of_token()
            for name in batch:
                if resource := fetched.get(name):
                    receiver.receive(name, resource)
                elif name in fetched:
                    gone.add(name)
                else:
                    links.save((links.named(name) or Link(name))._replace(etag="", held=False))
                    outcome.failed(f"The server would not give out {name}.")
            if receiver.rewound and changes.whole and not restored:  # or it was filled anew
                deletions.hold(ctx, gone - changes.deleted, outcome)
        if first + BATCH < len(names):
            outcome.progress("Fetching", (first + BATCH) / len(names))
    with ctx.journal.apart("sync"):
        if restored:  # what the user restored stays, whoever deleted it
            deletions.send_again(ctx, gone)
        else:
            deletions.follow_deletions(ctx, gone, changes, outcome)
        parents.reunite(ctx)
        repeats.settle(ctx)
        links.amend(pairing := pairing._replace(token=changes.token))
    return pairing
