"""What one sync did, and what the user should hear of it."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from fairweather.core import notices
from fairweather.core.context import Context
from fairweather.core.replies import Line, Span, counted, line, listed
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted

KINDS = ("added", "changed", "removed")
MOST_TOLD = 10


def named(tasks: list[Task], most: int | None = None) -> str:
    names = [f"{quoted(task)} ({task.name})" for task in tasks[:most]]
    rest = len(tasks) - len(names)
    return listed([*names, counted(rest, "other")] if rest else names)


class SyncReport:
    def __init__(self, ctx: Context, progress: Callable[[str, float], None]) -> None:
        """`progress` hears the stage and the share of it that is done. It may raise, to stop."""
        self._ctx = ctx
        self.progress = progress
        self.list_name = ""
        self.here: Counter[str] = Counter()
        self.there: Counter[str] = Counter()
        self.conflicts: list[str] = []
        self.remarks: list[str] = []
        self.unsynced: list[str] = []
        self.removed: list[Task] = []
        self.held = 0
        self._vanished = ""

    def conflict(self, task: Task, version: str, what: str) -> None:
        self._tell(self.conflicts, f"conflict {task.name} {version}", f"{quoted(task)} {what}")

    def remark(self, text: str) -> None:
        self._tell(self.remarks, f"{self._ctx.clock.stamp()} {text}", text)

    def removed_here(self, tasks: list[Task]) -> None:
        """Every one is named, and in the inbox too: a restored server can look like a deletion."""
        self.here["removed"] += len(tasks)
        self.removed += tasks
        key = f"sync removed {self._ctx.journal.last_change()}"
        notices.post(self._ctx, key, f"Sync: {_removal(tasks)}", title="Sync")

    def vanished(self, text: str) -> None:
        """It speaks of all the tasks that are held, so it replaces what was said of them before."""
        if text != self._vanished:
            self.remarks = [each for each in self.remarks if each != self._vanished]
            self._vanished = text
            self.remark(text)

    def failed(self, text: str) -> None:
        """It will be tried at each sync, and the runner says so only once."""
        if text not in self.unsynced:
            self._tell(self.unsynced, text, text)

    def _tell(self, told: list[str], key: str, text: str) -> None:
        """Nobody watches the runner, so its news goes to the inbox with the change itself."""
        told.append(text)
        if self._ctx.origin == "runner" and len(told) <= MOST_TOLD + 1:
            shown = text if len(told) <= MOST_TOLD else "There were more like these."
            notices.post(self._ctx, f"sync {key}", f"Sync: {shown}", title="Sync")

    def to_data(self) -> dict[str, Any]:
        return {
            "list": self.list_name,
            "received": {kind: self.here[kind] for kind in KINDS},
            "sent": {kind: self.there[kind] for kind in KINDS},
            "removed": [{"id": task.name, "title": task.title} for task in self.removed],
            "conflicts": self.conflicts,
            "remarks": self.remarks,
            "unsynced": self.unsynced,
            "held": self.held,
        }

    def lines(self) -> list[Line]:
        """The counts and the news, with no word on whether the sync reached its end."""
        lines = []
        for side, counts in (("Here", self.here), ("On the server", self.there)):
            if done := [f"{counts[kind]:,} {kind}" for kind in KINDS if counts[kind]]:
                lines.append(line(f"{side}: {', '.join(done)}."))
        if self.removed:
            lines.append(line(Span(_removal(self.removed), "warn")))
        for told in (self.remarks, self.conflicts, self.unsynced):
            lines += [line(Span(text, "warn")) for text in told[:MOST_TOLD]]
            if len(told) > MOST_TOLD:
                lines.append(line(f"And {counted(len(told) - MOST_TOLD, 'other')}."))
        return lines


def _removal(tasks: list[Task]) -> str:
    if len(tasks) == 1:
        return (
            f"{named(tasks)} was deleted on the server, so it is removed here. To have it again,"
            f" say 'bring back {tasks[0].name}'."
        )
    return (
        f"{counted(len(tasks), 'task')} were deleted on the server, so they are removed here. To"
        f" have one again, say 'bring back {tasks[0].name}'. They are {named(tasks)}."
    )
