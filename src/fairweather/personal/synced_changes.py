"""What came by sync to the tasks that an undo would remove, and so would go with them."""

from collections.abc import Iterator

from fairweather.core.context import Context
from fairweather.core.replies import listed, one_line

LONGEST_NOTE = 80
# What nobody typed is no loss.
UNTYPED = ("planned", "slot_wishes", "snoozed_until", "removed_at")
AFTER = (
    "FROM changes JOIN requests ON requests.id = request JOIN tasks ON tasks.id = row"
    " WHERE request > ? AND origin = 'sync' AND entity = 'tasks' AND removed_at IS NULL"
)


def synced_since(ctx: Context, request: int, task_ids: set[int]) -> list[str]:
    """A sentence for each of these tasks that a sync has changed since that request."""
    gains: dict[int, dict[str, None]] = {}
    for task_id, gain in _gains(ctx, request) if task_ids else ():
        if task_id in task_ids:
            gains.setdefault(task_id, {})[gain] = None
    return [
        f"{_quoted(ctx, task_id)} has {listed([*gained])} from another device or app."
        for task_id, gained in gains.items()
    ]


def _gains(ctx: Context, request: int) -> Iterator[tuple[int, str]]:
    query = f"SELECT row, field, old, new, parent {AFTER} ORDER BY changes.id"
    for task_id, field, old, new, parent in ctx.db.execute(query, (request,)).fetchall():
        if field == "notes" and (added := one_line(new.removeprefix(old))):
            shown = added[:LONGEST_NOTE] + "…" * (len(added) > LONGEST_NOTE)
            yield task_id, f"the note '{shown}'"
        elif field == "parent" and parent and parent == new:
            yield parent, f"the subtask {_quoted(ctx, task_id)}"
        elif field not in UNTYPED:
            yield task_id, "edits"


def _quoted(ctx: Context, task_id: int) -> str:
    (title,) = ctx.db.execute("SELECT title FROM tasks WHERE id = ?", (task_id,)).fetchone()
    return f"'{title}'"
