"""Tasks that the server no longer has. A loss on the server must never become a loss here."""

import json
from collections.abc import Set

from fairweather.core.context import Context
from fairweather.core.replies import counted
from fairweather.sync import history, parents
from fairweather.sync.copies import differ, snapshot_of
from fairweather.sync.links import Base, Link, Links
from fairweather.sync.outcome import MOST_TOLD, SyncReport, named
from fairweather.sync.remote import ServerChanges
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task

DELETING = Base({}, {}, [])  # what a link has `sent` while its deletion is on the way
FEW = 5
AMONG = "name IN (SELECT value FROM json_each(?))"


def follow_deletions(
    ctx: Context, gone: Set[str], changes: ServerChanges, outcome: SyncReport
) -> None:
    """Remove here what was deleted there, unless it may have been lost by accident."""
    links = Links(ctx.db)
    lost = _at_stake(ctx, AMONG, json.dumps([*gone]))
    unreported = lost - changes.deleted if changes.whole else set()
    listed = _at_stake(ctx, "1") if lost else set()  # an idle sync reads no link
    if lost and lost == listed:
        if unreported == lost:
            send_again(ctx, lost)
            outcome.remark("The server had none of your tasks, so they are sent again.")
        elif len(lost) > 1:
            hold(ctx, lost, outcome)
    if changes.doubtful or len(unreported) > max(FEW, len(listed) / 2):
        hold(ctx, unreported, outcome)
    remove_here(ctx, links.where(f"{AMONG} AND NOT held", json.dumps([*gone])), outcome)


def _at_stake(ctx: Context, condition: str, *values: object) -> set[str]:
    """The links whose tasks a deletion on the server would take with it."""
    tasks = Links(ctx.db).live_tasks(condition, *values)
    kept = TaskStore(ctx).not_removed(tasks.values())
    return {name for name, task in tasks.items() if task in kept}


def remove_here(ctx: Context, deleted: list[Link], outcome: SyncReport) -> None:
    """The one place where a sync removes tasks, so that each is named."""
    store, removed = TaskStore(ctx), []
    for link in deleted:
        Links(ctx.db).drop(link)
        task = store[link.task] if link.task else None
        if not task or task.removed_at or not link.base or link.sent == DELETING:
            continue
        if _changed_here(ctx, task, link.base):
            what = "was deleted on the server but changed here, so it is kept."
            outcome.conflict(task, link.etag, what)
        else:
            store.remove(task)
            parents.release_children(ctx, task)
            removed.append(task)
    if removed:
        outcome.removed_here(removed)


def _changed_here(ctx: Context, task: Task, base: Base) -> bool:
    is_edited = differ(snapshot_of(ctx, task), base.ours)
    return is_edited or base.history not in (None, history.of_task(ctx, task))


def send_again(ctx: Context, gone: Set[str]) -> None:
    links = Links(ctx.db)
    for link in links.where(AMONG, json.dumps([*gone])):
        links.drop(link)


def hold(ctx: Context, gone: Set[str], outcome: SyncReport) -> None:
    query = f"UPDATE sync_links SET held = TRUE WHERE {AMONG}"
    at_stake = _at_stake(ctx, AMONG, json.dumps([*gone]))
    if ctx.db.execute(query, (json.dumps([*at_stake]),)).rowcount:
        outcome.vanished(held_sentence(held_tasks(ctx)))


def held_tasks(ctx: Context) -> list[Task]:
    held = (link.task for link in Links(ctx.db).where("held") if link.task)
    return TaskStore(ctx).get_many(sorted(held))


def held_sentence(tasks: list[Task]) -> str:
    return (
        f"{counted(len(tasks), 'task')} vanished from the server, and nothing was removed here:"
        f" {named(tasks, MOST_TOLD)}. Run `fairweather sync --send-again` to put them back, or"
        " `--accept-deletions` to let them go."
    )


def release_held(ctx: Context, outcome: SyncReport, *, accept: bool) -> None:
    links = Links(ctx.db)
    with ctx.journal.apart("sync"):
        if accept:
            remove_here(ctx, links.where("held"), outcome)
        else:
            send_again(ctx, links.names("held"))
