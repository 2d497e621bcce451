"""The runner: does what is due, once or for as long as it is left running.

Any number may run at a time. They take turns, to save work, but what is recorded never depends on
that: each notice has a unique key, and commits with the state that says it was given.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Event, Thread

from fairweather.core import notices
from fairweather.core.clock import DAY
from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.memory import Memory
from fairweather.core.notices import Notice
from fairweather.core.pool import Pool, attempt, outcome_of
from fairweather.core.storage.daily_backups import back_up_daily
from fairweather.core.storage.locks import lock
from fairweather.notices import heartbeat, inbox
from fairweather.notices.delivery import deliver
from fairweather.notices.messages import MANY, bundle
from fairweather.notices.reminders import give_reminders
from fairweather.watches.attention import turn_to
from fairweather.watches.runs import run_watches

TICK = 5  # seconds between looks at what is due; chores wait for the next minute
WAIT_FOR_A_TURN = 30  # seconds; the holder may have been suspended
WAIT_AT_EXIT = 3
REMINDERS_WAIT = 1  # seconds, at most, for a step that is slow
FAULTS_KEY, FAULTS_KEPT_FOR = "faults of the last pass", DAY

Listener = Callable[[str], None]


class Runner:
    def __init__(
        self, wiring: Wiring, on_notices: Callable[[list[Notice]], None] | None = None
    ) -> None:
        """`on_notices` hears of the notices from now on, whichever runner records them."""
        self.wiring = wiring
        self._pool, self._interim_pool = Pool(wiring), Pool(wiring)
        self._on_notices = on_notices
        self._heard: int | None = None
        attempt(wiring, self._announce)

    def run_once(self, *, chores: bool = True) -> list[str]:
        """One pass. No step stops another; the result is a sentence for each that failed."""
        faults = attempt(self.wiring, partial(self._take_turn, chores=chores))
        attempt(self.wiring, self._announce)
        return [str(faults)] if isinstance(faults, FairweatherError) else faults

    def run_until(
        self, stopped: Event, kind: heartbeat.Kind, on_fault: Listener | None = None
    ) -> None:
        """The clock is read afresh at each tick, so sleep and a change of time need no care."""
        minute, known = None, set[str]()
        try:
            while not stopped.is_set():
                last, minute = minute, self.wiring.clock.timestamp() // 60
                if minute != last:
                    self.wiring.clock.follow_system_zone()
                    attempt(self.wiring, partial(heartbeat.beat, kind=kind))
                faults = self.run_once(chores=minute != last)
                for fault in faults:
                    if on_fault and fault not in known:
                        on_fault(fault)
                known = set(faults) if minute != last else known.union(faults)
                stopped.wait(TICK - self.wiring.clock.timestamp() % TICK)
        finally:
            attempt(self.wiring, partial(heartbeat.stop, kind=kind))

    def _take_turn(self, ctx: Context, chores: bool) -> list[str]:
        ctx.db  # noqa: B018 (a database that won't open is one fault, not one for each step)
        send = partial(deliver, pool=self._pool)
        with ExitStack() as turn:
            # Chores come first, since a sync or the planner may make a reminder needless.
            with self._reminding_meanwhile():
                turn.enter_context(lock(ctx.folders, "turn", WAIT_FOR_A_TURN))
                faults = self._do_chores() if chores else {}
            faults["Reminders"] = outcome_of(ctx, give_reminders)
            outcome_of(ctx, send)
            with self._reminding_meanwhile():
                faults["Watches"] = outcome_of(ctx, partial(run_watches, pool=self._pool))
            faults["Delivery"] = outcome_of(ctx, send)
        sentences = [f"{name}: {fault}" for name, fault in faults.items() if fault]
        if chores and sentences != (ctx.cache.get(FAULTS_KEY) or []):
            ctx.cache.put(FAULTS_KEY, sentences, FAULTS_KEPT_FOR)
        return sentences

    @contextmanager
    def _reminding_meanwhile(self) -> Iterator[None]:
        """Keep reminders going while the block waits for a service.

        A fault here is left unsaid, as the pass takes the same steps and reports it.
        """
        ended = Event()
        steps = (
            partial(give_reminders, interim=True),
            self._announce,
            partial(deliver, pool=self._interim_pool),
        )

        def remind() -> None:
            while not ended.wait(REMINDERS_WAIT):
                for step in steps:
                    attempt(self.wiring, step)

        thread = Thread(target=remind, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def _do_chores(self) -> dict[str, FairweatherError | None]:
        jobs: dict[str, Callable[[Context], None]] = {"Housekeeping": _keep_house}
        for chore in self.wiring.chores:
            jobs[f"The chore {chore.__name__}"] = chore
        return self._pool.run(jobs, workers=1)

    def _announce(self, ctx: Context) -> None:
        if not self._on_notices:
            return
        if self._heard is None:
            self._heard = notices.newest(ctx)
        if new := notices.where(ctx, "id > ? ORDER BY id", self._heard):
            self._heard = new[-1].id
            self._on_notices(new)


@contextmanager
def running_in_background(
    wiring: Wiring, on_notice: Listener | None = None, memory: Memory | None = None
) -> Iterator[None]:
    """Run on a thread for as long as the page, or the conversation with this memory, is open."""
    stopped, runner = Event(), Runner(wiring, on_notice and partial(_pass_on, on_notice, memory))
    attempt(wiring, partial(heartbeat.beat, kind="session"))
    thread = Thread(target=runner.run_until, args=(stopped, "session"), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(WAIT_AT_EXIT)


def _pass_on(listener: Listener, memory: Memory | None, new: list[Notice]) -> None:
    if memory:
        turn_to(memory, new)
    texts = [notice.text for notice in new]
    for text in [bundle(texts)] if len(texts) > MANY else texts:
        listener(text)


def _keep_house(ctx: Context) -> None:
    back_up_daily(ctx)
    inbox.forget_old(ctx)
