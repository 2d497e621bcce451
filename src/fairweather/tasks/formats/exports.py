"""What every writer is given, and its tally of what the format could not hold."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from fairweather.core.context import Context
from fairweather.tasks import moments
from fairweather.tasks.moments import Moment
from fairweather.tasks.store import KEPT, TaskStore
from fairweather.tasks.task import Task

FIELD_WORDS = {
    "notes": "notes",
    "weather": "weather conditions",
    "duration": "durations",
    "remind_before": "early reminders",
    "snoozed_until": "snoozes",
    "planned": "planned slots",
    "slot_wishes": "slots that you kept or turned down",
}


def kept(task: Task, format_name: str) -> dict[str, Any]:
    """What an import from that format kept for the way back."""
    found: dict[str, Any] = (task.extras or {}).get(format_name, {})
    return found


class Export:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.zone = ctx.clock.zone
        self.losses: Counter[str] = Counter()  # what was lost, and from how many tasks
        self.uids: dict[int, str] = {}
        self.children: dict[int, list[int]] = {}
        query = f"SELECT id, uid, parent FROM tasks WHERE {KEPT} ORDER BY id"
        for number, uid, parent in ctx.db.execute(query):
            self.uids[number] = uid
            if parent:
                self.children.setdefault(parent, []).append(number)

    def tasks(self) -> Iterator[Task]:
        return TaskStore(self.ctx).each(f"{KEPT} ORDER BY id")

    def parent_uid(self, task: Task) -> str | None:
        return self.uids.get(task.parent or 0)

    def lose(self, what: str) -> None:
        self.losses[what] += 1

    def lose_fields(self, task: Task, format_name: str, *held: str) -> None:
        """Count the task's optional fields, but for those that the format holds."""
        for field, words in FIELD_WORDS.items():
            if field not in held and getattr(task, field):
                self.lose(words)
        if task.extras and task.extras.keys() - {format_name}:
            self.lose("fields kept from other formats")

    def days(self, task: Task) -> tuple[date | None, date | None]:
        """Its start and due, for a format that has no times."""
        if isinstance(task.start, datetime) or isinstance(task.due, datetime):
            self.lose("times of day")
        return self.day(task.start), self.day(task.due)

    def day(self, moment: Moment | None) -> date | None:
        return moment and moments.local_day(moment, self.zone)
