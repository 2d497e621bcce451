"""When a task may begin, given those that it waits for."""

import math
from collections.abc import Collection, Mapping
from datetime import datetime

from fairweather.core.context import Context
from fairweather.planner.availability import busy_time
from fairweather.tasks import moments
from fairweather.tasks.dependencies import waits
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task


class Order:
    """`planning` holds the ids of the tasks whose time is being decided."""

    def __init__(self, ctx: Context, planning: Collection[int]) -> None:
        self._ctx, self._planning = ctx, planning
        self._waits: dict[int, list[tuple[Task, float]]] = {}
        ours = [wait for wait in waits(ctx) if wait.task in planning]
        blockers = {t.id: t for t in TaskStore(ctx).get_many({wait.blocker for wait in ours})}
        for wait in ours:
            self._waits.setdefault(wait.task, []).append((blockers[wait.blocker], wait.gap * 60))

    def planned_before(self, task: int) -> list[tuple[int, float]]:
        """Those of its blockers that are being planned too, each with its gap."""
        return [(e.id, gap) for e, gap in self._waits.get(task, ()) if e.id in self._planning]

    def pinned_after(self, pins: Mapping[int, float]) -> dict[int, float]:
        """For each task that a pinned one waits for, when it should be over."""
        ends: dict[int, float] = {}
        for task, start in pins.items():
            for blocker, gap in self.planned_before(task):
                ends[blocker] = min(ends.get(blocker, math.inf), start - gap)
        return ends

    def floor(self, task: int) -> float:
        """The earliest that its other blockers allow."""
        others = (pair for pair in self._waits.get(task, ()) if pair[0].id not in self._planning)
        return max((self._end(each) + gap for each, gap in others), default=-math.inf)

    def opening(self, task: int, ends: Mapping[int, float]) -> tuple[float, Task | None]:
        """Once those being planned have these ends: when it may begin, and after which task."""
        found = (
            ((ends.get(e.id, math.inf) if e.id in self._planning else self._end(e)) + gap, e)
            for e, gap in self._waits.get(task, ())
        )
        opens, last = max(found, key=lambda pair: pair[0], default=(-math.inf, None))
        return (opens, last) if opens > self._ctx.clock.timestamp() else (-math.inf, None)

    def _end(self, task: Task) -> float:
        """An ordinary task is taken to be done when it is due. If it is late, nobody knows when."""
        if task.done_at:
            return task.done_at.timestamp()
        if not task.due or busy_time.wants_slot(task):
            return math.inf
        end = moments.ends(task.due, self._ctx.clock.zone).timestamp()
        end += busy_time.length_of(task) * isinstance(task.due, datetime)
        return math.ceil(end) if end > self._ctx.clock.timestamp() else math.inf
