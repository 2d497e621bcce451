"""The sittings of jobs that were split. Like slots, they are the planner's and not journalled."""

from collections.abc import Sequence

from fairweather.core.context import Context
from fairweather.planner.availability.busy_time import span_of
from fairweather.planner.availability.spans import Interval
from fairweather.tasks.task import Task


class Sittings:
    def __init__(self, ctx: Context) -> None:
        self._db = ctx.db
        self._stored: dict[int, list[Interval]] = {}
        for task, start, end in ctx.db.execute("SELECT * FROM sittings ORDER BY task, starts_at"):
            self._stored.setdefault(task, []).append((start, end))

    def of(self, task: Task) -> list[Interval]:
        """All of the task's time. Sittings lapse if its slot was changed without them."""
        stored = self._stored.get(task.id, [])
        if not task.planned:
            return []
        return stored if span_of(task.planned) in stored else [span_of(task.planned)]

    def save(self, task: int, spans: Sequence[Interval]) -> None:
        wanted = list(spans) if len(spans) > 1 else []
        if wanted != self._stored.get(task, []):
            self._db.execute("DELETE FROM sittings WHERE task = ?", (task,))
            rows = [(task, *span) for span in wanted]
            self._db.executemany("INSERT INTO sittings VALUES (?, ?, ?)", rows)
