"""Runs jobs on a few threads, so that one that fails or hangs holds up no other."""

import time
from collections.abc import Callable, Mapping
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.storage.database import storage_errors

T = TypeVar("T")
WORKERS = 4
PATIENCE = 60.0  # seconds for one job


class Pool:
    """Threads exist only while there is work.

    Python can't end a thread, so a job that overruns is left behind, and is not started again
    until it has ended. That is also why these are daemon threads and not a ThreadPoolExecutor,
    which would keep the process from exiting.
    """

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._overrun: dict[str, Thread] = {}

    def run(
        self, jobs: Mapping[str, Callable[[Context], T]], workers: int = WORKERS
    ) -> dict[str, T | FairweatherError]:
        """Each job's value, or its failure, by name. Each job gets a context of its own."""
        self._overrun = {name: each for name, each in self._overrun.items() if each.is_alive()}
        too_slow = FairweatherError(f"It did not finish within {PATIENCE:g} seconds.")
        outcomes: dict[str, T | FairweatherError] = dict.fromkeys(jobs, too_slow)
        waiting = [name for name in reversed(list(jobs)) if name not in self._overrun]
        running: dict[str, tuple[float, Thread]] = {}
        finished: SimpleQueue[tuple[str, T | FairweatherError]] = SimpleQueue()

        def work(name: str) -> None:
            finished.put((name, attempt(self._wiring, jobs[name])))

        while waiting or running:
            while waiting and len(running) < workers:
                thread = Thread(target=work, args=(name := waiting.pop(),), daemon=True)
                running[name] = time.monotonic() + PATIENCE, thread
                thread.start()
            oldest, (deadline, _) = next(iter(running.items()))
            try:
                name, outcome = finished.get(timeout=max(0, deadline - time.monotonic()))
            except Empty:
                self._overrun[oldest] = running.pop(oldest)[1]
            else:
                outcomes[name] = outcome
                running.pop(name, None)
        return outcomes


def attempt(wiring: Wiring, job: Callable[[Context], T]) -> T | FairweatherError:
    with Context(wiring, "runner") as ctx:
        return outcome_of(ctx, job)


def outcome_of(ctx: Context, job: Callable[[Context], T]) -> T | FairweatherError:
    try:
        with storage_errors(ctx.folders.database_file):
            return job(ctx)
    except FairweatherError as error:
        return error
    except (Exception, SystemExit) as error:
        if ctx.wiring.environ.get("FAIRWEATHER_DEBUG"):
            import traceback

            traceback.print_exc()
        # Only its kind: a library's message may hold an address with a key in it.
        return FairweatherError(f"It stopped with an unexpected {type(error).__name__}.")
