"""Subtasks may arrive before their parents. Until then the parent's UID waits in the extras."""

from fairweather.core.context import Context
from fairweather.tasks.formats.exports import kept
from fairweather.tasks.formats.importing import is_within
from fairweather.tasks.store import KEPT, TaskStore
from fairweather.tasks.sync.copies import with_others
from fairweather.tasks.task import Task


def await_parent(ctx: Context, task: Task, parent_uid: str | None) -> None:
    _set(ctx, task, None, parent_uid)
    if parent_uid:
        ctx.db.execute("INSERT OR IGNORE INTO sync_orphans VALUES (?)", (task.id,))


def release_children(ctx: Context, parent: Task) -> None:
    """Those that outlive it stand alone, and return to it if it comes back."""
    for child in TaskStore(ctx).where(f"parent = ? AND {KEPT}", parent.id):
        await_parent(ctx, child, parent.uid)


def reunite(ctx: Context) -> None:
    store = TaskStore(ctx)
    for task in store.where("id IN (SELECT task FROM sync_orphans)"):
        parent = task.parent
        if not parent and (uid := kept(task, "ical").get("parent")):
            if not (found := store.where(f"uid = ? AND {KEPT}", uid)):
                continue
            # Two sides can each put one task under the other.
            parent = None if is_within(ctx, found[0].id, task.id) else found[0].id
        _set(ctx, task, parent, None)
        ctx.db.execute("DELETE FROM sync_orphans WHERE task = ?", (task.id,))


def _set(ctx: Context, task: Task, parent: int | None, awaited: str | None) -> None:
    extras = with_others(task, kept(task, "ical") | {"parent": awaited})
    TaskStore(ctx).update(task, parent=parent, extras=extras)
