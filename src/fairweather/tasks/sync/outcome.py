"""What one sync did, and what the user should hear of it."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from fairweather.core import notices
from fairweather.core.context import Context
from fairweather.core.replies import Line, Span, counted, line
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted

KINDS = ("added", "changed", "removed")
MOST_TOLD = 10


class Outcome:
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
        self.held = 0

    def conflict(self, task: Task, version: str, what: str) -> None:
        self._tell(self.conflicts, f"conflict {task.name} {version}", f"{quoted(task)} {what}")

    def remark(self, text: str) -> None:
        self._tell(self.remarks, f"{self._ctx.clock.stamp()} {text}", text)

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
        for told in (self.remarks, self.conflicts, self.unsynced):
            lines += [line(Span(text, "warn")) for text in told[:MOST_TOLD]]
            if len(told) > MOST_TOLD:
                lines.append(line(f"And {counted(len(told) - MOST_TOLD, 'other')}."))
        return lines
