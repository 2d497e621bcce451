"""`fairweather sync`: sync now, or set sync up."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from getpass import getpass
from typing import TYPE_CHECKING

from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.core.replies import Line, Reply, Result, Span, line, printable
from fairweather.core.settings import Setting, variable_wins
from fairweather.interfaces.terminal.output import show, write
from fairweather.sync import chore
from fairweather.sync.account import (
    PASSWORD_VARIABLE,
    Account,
    account_of,
    forget_password,
    keep_password,
)
from fairweather.sync.manifest import LIST, URL, USER

if TYPE_CHECKING:  # `fw sync the photos` is a sentence, and must not pay for the HTTP client
    from fairweather.sync.engine import Verdict
    from fairweather.sync.joining import WouldMix
    from fairweather.sync.outcome import SyncReport

WAIT_FOR_ANOTHER = 30  # seconds; the runner's turn is shorter


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--login", action="store_true", help="ask for the server, user name and password, and sync"
    )
    group.add_argument(
        "--logout", action="store_true", help="stop syncing and forget the password; tasks stay"
    )
    for option, verdict, summary in (
        ("--send-again", "send", "put back the tasks that vanished from the server"),
        ("--accept-deletions", "accept", "remove those tasks here too"),
    ):
        group.add_argument(
            option, dest="verdict", action="store_const", const=verdict, help=summary
        )
    parser.add_argument(
        "--merge", "--yes", action="store_true", help="mix your tasks with a list that has its own"
    )


def run(wiring: Wiring, options: Namespace) -> int:
    if wiring.demo:
        raise FairweatherError("The demo never syncs. Run `fairweather sync` without --demo.")
    with Context(wiring, "terminal") as ctx:
        reply = _log_out(ctx) if options.logout else _sync(ctx, options)
    show(reply, options.json)
    return reply.status


def _sync(ctx: Context, options: Namespace) -> Reply:
    from fairweather.interfaces.terminal.progress import Progress
    from fairweather.sync.deletions import held_sentence, held_tasks
    from fairweather.sync.joining import HOW_TO_AGREE, WouldMix
    from fairweather.sync.outcome import SyncReport

    account = _ask_for_account(ctx) if options.login else account_of(ctx)
    outcome = SyncReport(ctx, progress := Progress())
    lines = _log_in(ctx, account) if options.login else []
    try:
        try:
            slots = _sync_and_plan(
                ctx, account, outcome, "merge" if options.merge else options.verdict
            )
        except WouldMix as asked:
            if options.json or not (sys.stdin.isatty() and sys.stderr.isatty()):
                lines += map(line, [*asked.sentences, HOW_TO_AGREE])
                return Reply(2, "sync", outcome.to_data() | asked.data, lines, asked.question)
            if not _agrees(asked):
                return Reply(2, "sync", {}, [*lines, line(f"Nothing was synced. {HOW_TO_AGREE}")])
            slots = _sync_and_plan(ctx, account, outcome, "merge")
    except FairweatherError as error:
        told = f"{error} Your tasks are safe, and the next sync carries on from here."
        return Reply(1, "sync", outcome.to_data(), lines + outcome.lines(), error=told)
    finally:
        progress.clear()
    chore.note_success(ctx)
    if outcome.held:
        outcome.vanished(held_sentence(held_tasks(ctx)))
    news = outcome.lines()
    heading = "Synced with " if news else "Already in step with "
    lines += [line(heading, Span(f"'{outcome.list_name}'", "strong"), "."), *news, *slots]
    problem = "Not everything was synced." if outcome.unsynced else None
    return Reply(int(bool(problem)), "sync", outcome.to_data(), lines, error=problem)


def _agrees(asked: "WouldMix") -> bool:
    write(map(line, asked.sentences), sys.stderr)
    print(f"{printable(asked.question.text)} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _sync_and_plan(
    ctx: Context, account: Account, outcome: "SyncReport", verdict: "Verdict | None"
) -> list[Line]:
    """A date that was changed on the phone moves the slot, and the phone is told at once."""
    from fairweather.sync.engine import sync
    from fairweather.transfer.planning import plan_arrivals

    before = ctx.journal.last_change()
    sync(ctx, account, outcome, WAIT_FOR_ANOTHER, verdict)
    synced = ctx.journal.last_change()
    slots = plan_arrivals(ctx, before, Result({}, [])).lines
    if ctx.journal.last_change() != synced:
        sync(ctx, account, outcome, WAIT_FOR_ANOTHER)
    return list(slots)


def _ask_for_account(ctx: Context) -> Account:
    url = _ask(ctx, URL, "CalDAV server address")
    URL.read(url)
    user = _ask(ctx, USER, "User name")
    password = getpass("Password: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    if not password:
        raise NotUnderstood("No password was given, so nothing was changed.")
    return Account(url, user, password, ctx.settings.get(LIST))


def _ask(ctx: Context, setting: Setting[str] | Setting[str | None], prompt: str) -> str:
    """Without a terminal, the setting must be set already."""
    answer, known = "", (ctx.settings.text(setting) or "").strip()
    if sys.stdin.isatty() and not ctx.settings.overriding_variable(setting):
        print(f"{prompt}{f' [{known}]' if known else ''}: ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip()
    if not (answer or known):
        raise NotUnderstood(
            f"I need {setting.name}. Set it with `fairweather config set {setting.name} VALUE`, or"
            " give it when `fairweather sync --login` asks in a terminal."
        )
    return answer or known


def _log_in(ctx: Context, account: Account) -> list[Line]:
    """Nothing is saved until the server has accepted it."""
    from fairweather.sync.dav import Server
    from fairweather.sync.discovery import check_account

    with closing(Server(account)) as server:
        check_account(server, account)
    for setting, text in ((URL, account.url), (USER, account.user)):
        if not ctx.settings.overriding_variable(setting):
            ctx.settings.set(setting, text)
    if not keep_password(account):
        warning = (
            "The password is right, but there is no system keyring here to keep it, so it was not"
            f" saved. For later syncs, set {PASSWORD_VARIABLE}."
        )
        return [line(Span(warning, "warn"))]
    lines = [line("Logged in. The password is in the system keyring.")]
    if ctx.settings.environ.get(PASSWORD_VARIABLE):
        lines.append(variable_wins(PASSWORD_VARIABLE))
    return lines


def _log_out(ctx: Context) -> Reply:
    """The links stay, so that logging in to the same list again carries on where this left off."""
    if url := ctx.settings.get(URL):
        forget_password(url, ctx.settings.get(USER))
    for setting in (URL, USER):
        ctx.settings.set(setting, None)
    lines = [line("Logged out. Your tasks stay here and on the server.")]
    lines += ctx.settings.override_warning(URL)
    return Reply(0, "sync", {}, lines)
