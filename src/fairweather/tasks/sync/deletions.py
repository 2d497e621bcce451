"""Tasks that the server no longer has. A loss on the server must never become a loss here."""

import json
from collections.abc import Set

from fairweather.core.context import Context
from fairweather.core.replies import counted
from fairweather.tasks.store import KEPT, TaskStore
from fairweather.tasks.sync import parents
from fairweather.tasks.sync.copies import differ, snapshot_of
from fairweather.tasks.sync.links import Base, Link, Links
from fairweather.tasks.sync.outcome import Outcome

DELETING = Base({}, {}, [])  # what a link has `sent` while its deletion is on the way
FEW = 5
AMONG = "name IN (SELECT value FROM json_each(?))"
# The tasks that a deletion on the server would take with it.
AT_STAKE = f"base IS NOT NULL AND NOT held AND (SELECT {KEPT} FROM tasks WHERE id = task)"


def follow_deletions(ctx: Context, gone: Set[str], reported: bool, outcome: Outcome) -> None:
    """`reported` is true if the server said they were deleted, and did not merely lack them."""
    links = Links(ctx.db)
    lost = links.names(f"{AMONG} AND {AT_STAKE}", json.dumps([*gone]))
    if lost and not links.names(f"{AT_STAKE} AND NOT {AMONG} LIMIT 1", json.dumps([*lost])):
        if not reported:
            for link in links.where(AMONG, json.dumps([*lost])):
                links.drop(link)
            outcome.remark("The server had none of your tasks, so they are sent again.")
        elif len(lost) > 1:
            hold(ctx, lost, outcome)
    elif not reported and len(lost) > FEW and len(lost) * 2 > len(links.names(AT_STAKE)):
        hold(ctx, lost, outcome)
    for link in links.where(f"{AMONG} AND NOT held", json.dumps([*gone])):
        follow_deletion(ctx, link, outcome)


def follow_deletion(ctx: Context, link: Link, outcome: Outcome) -> None:
    Links(ctx.db).drop(link)
    store = TaskStore(ctx)
    task = store[link.task] if link.task else None
    if not task or task.removed_at or not link.base or link.sent == DELETING:
        return
    if differ(snapshot_of(ctx, task), link.base.ours):
        what = "was deleted on the server but changed here, so it is kept."
        outcome.conflict(task, link.etag, what)
    else:
        store.remove(task)
        parents.release_children(ctx, task)
        outcome.here["removed"] += 1


def hold(ctx: Context, gone: Set[str], outcome: Outcome) -> None:
    query = f"UPDATE sync_links SET held = TRUE WHERE {AMONG} AND {AT_STAKE}"
    if count := ctx.db.execute(query, (json.dumps([*gone]),)).rowcount:
        outcome.remark(held_sentence(count))


def count_held(ctx: Context) -> int:
    return len(Links(ctx.db).names("held"))


def held_sentence(count: int) -> str:
    return (
        f"{counted(count, 'task')} vanished from the server, and nothing was removed here. Run"
        " `fairweather sync --send-again` to put them back, or `--accept-deletions` to let them go."
    )


def release_held(ctx: Context, outcome: Outcome, *, accept: bool) -> None:
    links = Links(ctx.db)
    with ctx.journal.apart("sync"):
        for link in links.where("held"):
            if accept:
                follow_deletion(ctx, link, outcome)
            else:
                links.drop(link)
