"""How far a long job has got, on standard error."""

import sys
import time


class Progress:
    """Silent for a short job. In a terminal it is one line, redrawn."""

    def __init__(self) -> None:
        self._redraws = sys.stderr.isatty()
        self._next = time.monotonic() + 1
        self._shown = False

    def __call__(self, stage: str, share: float) -> None:
        if (now := time.monotonic()) >= self._next:
            self._next, self._shown = now + (0.2 if self._redraws else 2), True
            print(
                f"{stage:<8}{share:4.0%}",
                end="\r" if self._redraws else "\n",
                file=sys.stderr,
                flush=True,
            )

    def clear(self) -> None:
        if self._shown and self._redraws:
            print(" " * 12, end="\r", file=sys.stderr, flush=True)
