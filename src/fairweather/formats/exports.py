"""What every writer is given, and its tally of what the format could not hold."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from datetime import date, datetime
from functools import cached_property
from typing import Any

from fairweather.core.context import Context
from fairweather.formats import repeats, values
from fairweather.recurrence.rules import parse_rule
from fairweather.tasks import dependencies, moments
from fairweather.tasks.fields import FIELDS
from fairweather.tasks.moments import Moment
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Recurrence, Task

MOVED_REPEAT = "the usual day of a repeat that was moved"


def kept(task: Task, format_name: str) -> dict[str, Any]:
    """What an import from that format kept for the way back."""
    found: dict[str, Any] = (task.extras or {}).get(format_name, {})
    return found


class Export:
    def __init__(self, ctx: Context, sections: Mapping[str, Any]) -> None:
        self.sections = sections  # a backup's other parts
        self.ctx = ctx
        self.zone = ctx.clock.zone
        self.losses: Counter[str] = Counter()  # what was lost, and from how many tasks
        self.uids: dict[int, str] = {}
        self.children: dict[int, list[int]] = {}
        self.store = TaskStore(ctx)
        for task in self.store.outlines():
            if not task.removed_at:
                self.uids[task.id] = task.uid
                if task.parent:
                    self.children.setdefault(task.parent, []).append(task.id)
        self.with_history = self.store.ids_with_occurrences()

    def tasks(self) -> Iterator[Task]:
        return self.store.all()

    def parent_uid(self, task: Task) -> str | None:
        return self.uids.get(task.parent or 0)

    def blockers(self, task: Task) -> list[Task]:
        """For a format with no place for the gap after each."""
        if any((task.blockers or {}).values()):
            self.lose("the gap after a dependency")
        return [blocker for blocker, _ in dependencies.blockers_of(self.ctx, task)]

    @cached_property
    def blocker_uids(self) -> set[str]:
        return {uid for task in self.store.with_blockers() for uid in task.blockers or ()}

    def lose(self, what: str) -> None:
        self.losses[what] += 1

    def lose_fields(self, task: Task, format_name: str, *held: str) -> None:
        """Count the task's optional fields, but for those that the format holds."""
        for name, field in FIELDS.items():
            if field.lost_as and name not in held and getattr(task, name):
                self.lose(field.lost_as)
        if task.id in self.with_history:
            self.lose("the history of repeats")
        if task.extras and task.extras.keys() - {format_name}:
            self.lose("fields kept from other formats")

    def plain(self, text: str) -> str:
        """Without the characters that a terminal would act on."""
        if text.isprintable():
            return text
        text, removed = values.CONTROLS.subn("", text.replace("\r\n", "\n").replace("\r", "\n"))
        if removed:
            self.lose("control characters")
        return text

    def word(self, name: str, unfit: str) -> str:
        """A project or tag, with "_" wherever the pattern finds what the format can't take."""
        word = re.sub(unfit, "_", name)
        if word != name:
            self.lose("spaces and signs in tags or projects, which became '_'")
        return word

    def step(
        self, task: Task, frequencies: Container[str], holds_until: bool = False
    ) -> tuple[int, str] | None:
        """Its repeat, for a format that can say only "every so many days, weeks or months"."""
        if not task.repeat or not task.due:
            return None
        step = repeats.plain_step(task.repeat, task.repeat.moved_from or task.due)
        if not step or step[1] not in frequencies:
            self.lose("repeats of this kind")
            return None
        self.lose_series(task.repeat, task.due, holds_until)
        return step

    def lose_series(self, repeat: Recurrence, due: Moment, holds_until: bool = False) -> None:
        rule = parse_rule(repeat.rule)
        if rule.times or (rule.until and not holds_until):
            self.lose("the end of a repeat")
        if repeats.has_shifted(repeat, due):
            self.lose(MOVED_REPEAT)

    def days(self, task: Task) -> tuple[date | None, date | None]:
        """Its start and due, for a format that has no times."""
        if isinstance(task.start, datetime) or isinstance(task.due, datetime):
            self.lose("times of day")
        return self.day(task.start), self.day(task.due)

    def day(self, moment: Moment | None) -> date | None:
        return moment and moments.local_day(moment, self.zone)
