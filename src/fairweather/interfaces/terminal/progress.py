"""How far a long job has got, on standard error."""

import sys
import time
from collections.abc import Callable

QUIET, REDRAWN_EVERY, LOGGED_EVERY = 2, 0.2, 10  # seconds


class Progress:
    """Silent for a short job. In a terminal it is one line, redrawn and then cleared."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._redraws = sys.stderr.isatty()
        self._next: float | None = None
        self._width = 0

    def __call__(self, stage: str, share: float) -> None:
        """A stage that goes from nothing to everything in one step is never shown."""
        now = self._now()
        if share >= 1:
            self.clear()
        self._next = self._next or now + QUIET
        if now < self._next or not 0.01 <= share < 0.99:
            return
        self._next = now + (REDRAWN_EVERY if self._redraws else LOGGED_EVERY)
        text = f"{stage}... {share:.0%}"
        if self._redraws:
            self._width = max(self._width, len(text))
            self._draw(text)
        else:
            print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            self._draw("")
            self._width = 0

    def _draw(self, text: str) -> None:
        print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)


def say_waiting(text: str) -> None:
    """Only to a person who is looking."""
    if sys.stderr.isatty():
        print(text, file=sys.stderr, flush=True)
