"""Subtasks may arrive before their parents. Until then the parent's UID waits in the extras."""

from fairweather.core.context import Context
from fairweather.formats.exports import kept
from fairweather.sync.copies import with_others
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task


def await_parent(ctx: Context, task: Task, parent_uid: str | None) -> None:
    _set(ctx, task, None, parent_uid)
    if parent_uid:
        ctx.db.execute("INSERT OR IGNORE INTO sync_orphans VALUES (?)", (task.id,))


def release_children(ctx: Context, parent: Task) -> None:
    """Those that outlive it stand alone, and return to it if it comes back."""
    for child in TaskStore(ctx).children(parent):
        await_parent(ctx, child, parent.uid)


def reunite(ctx: Context) -> None:
    store = TaskStore(ctx)
    orphans = ctx.db.execute("SELECT task FROM sync_orphans ORDER BY task").fetchall()
    for task in store.get_many(number for (number,) in orphans):
        parent = task.parent
        if not parent and (uid := kept(task, "ical").get("parent")):
            if not (found := store.with_uid(uid)) or found.removed_at:
                continue
            # Two sides can each put one task under the other.
            parent = None if store.is_within(found.id, task.id) else found.id
        _set(ctx, task, parent, None)
        ctx.db.execute("DELETE FROM sync_orphans WHERE task = ?", (task.id,))


def _set(ctx: Context, task: Task, parent: int | None, awaited: str | None) -> None:
    extras = with_others(task, kept(task, "ical") | {"parent": awaited})
    TaskStore(ctx).update(task, parent=parent, extras=extras)
