"""The runner: does what is due, once or for as long as it is left running."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fairweather.core.context import Wiring


class Runner:
    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring

    def run_once(self) -> None:
        """Run the chores, give reminders, run due watches and deliver."""


@contextmanager
def running_in_background(
    wiring: Wiring, on_notice: Callable[[str], None] | None = None
) -> Iterator[None]:
    yield
