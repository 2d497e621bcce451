"""Format 1 stored only the words of a task's weather condition."""

from fairweather.core.context import Context
from fairweather.tasks.fields import from_column, to_columns, with_meaning


def store_conditions(ctx: Context) -> None:
    """In the journal too, so that undo puts back a meaning along with its words."""
    tasks = ctx.db.execute("SELECT id, weather FROM tasks WHERE weather IS NOT NULL").fetchall()
    for task, weather in tasks:
        ctx.db.execute("UPDATE tasks SET condition = ? WHERE id = ?", (_meaning(weather), task))
    changes = ctx.db.execute(
        "SELECT request, row, old, new FROM changes WHERE entity = 'tasks' AND field = 'weather'"
        " AND request IN (SELECT id FROM requests WHERE state IN ('done', 'undone')) ORDER BY id"
    )
    for request, task, old, new in changes.fetchall():
        ctx.db.execute(
            "INSERT INTO changes (request, entity, row, field, old, new)"
            " VALUES (?, 'tasks', ?, 'condition', ?, ?)",
            (request, task, _meaning(old), _meaning(new)),
        )


def _meaning(weather: str | None) -> object:
    return to_columns(with_meaning({"weather": from_column("weather", weather)}))["condition"]
