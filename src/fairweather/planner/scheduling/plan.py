"""Decides each task's slot. Nothing here writes, or uses the network."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fairweather.core.clock import HOUR
from fairweather.core.errors import FairweatherError
from fairweather.planner.availability import busy_time
from fairweather.planner.availability.sittings import Sittings
from fairweather.planner.availability.spans import Interval, overlap
from fairweather.planner.scheduling.board import Job
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.needs import Need, Needs, pinned_start
from fairweather.planner.scheduling.order import Order
from fairweather.planner.scheduling.search import assign
from fairweather.planner.scheduling.splitting import sitting_lengths
from fairweather.tasks import moments
from fairweather.tasks.task import NO_PRIORITY, Slot, Task

PAUSE = 3 * HOUR


class Decision(NamedTuple):
    task: Task  # as it was before
    need: Need  # of its next sitting, once it has one
    spans: Sequence[Interval] = ()  # more than one if it is split
    pinned: bool = False
    was: Sequence[Interval] = ()
    done: Sequence[Interval] = ()  # sittings that are over
    follows: Task | None = None  # the last of those that it waits for
    is_held_up: bool = False  # by that task, which has no time yet

    @property
    def span(self) -> Interval | None:
        return self.spans[0] if self.spans else None

    @property
    def start(self) -> float | None:
        return self.spans[0][0] if self.spans else None

    @property
    def slot(self) -> Slot | None:
        return busy_time.slot_of(self.span) if self.span else None

    @property
    def changed(self) -> bool:
        """Going on to the next sitting is no change."""
        return [*self.done, *self.spans] != [*self.was]

    @property
    def lost(self) -> Interval | None:
        """The first time that it had, and has no longer."""
        return next((e for e in self.was if e not in self.spans and e not in self.done), None)


class Plan(NamedTuple):
    outlook: Prospects
    decisions: dict[int, Decision]
    unreadable: dict[int, FairweatherError]  # tasks from a file or a sync that we can't follow
    trouble: FairweatherError | None


def decide(
    outlook: Prospects, tasks: Sequence[Task], former: Mapping[int, Slot | None] | None = None
) -> Plan:
    """`former` gives tasks other slots to stay in, if they can, than those that they have."""
    draft = Draft(outlook, tasks, former or {})
    jobs = draft.jobs(pause=True)
    starts = assign(jobs, draft.taken)
    if len(starts) < len(jobs) and draft.missed:
        starts = max(starts, assign(draft.jobs(pause=False), draft.taken), key=len)
    decisions = draft.decisions(jobs, starts)
    outlook.slots = sorted(
        ((span, each.task) for each in decisions.values() for span in each.spans),
        key=lambda slot: slot[0],
    )
    return Plan(outlook, decisions, draft.unreadable, outlook.weather.trouble)


class Draft:
    """The tasks as jobs for the search: one for each sitting that is still free to move."""

    def __init__(
        self, outlook: Prospects, tasks: Sequence[Task], former: Mapping[int, Slot | None]
    ) -> None:
        self.outlook, self.former = outlook, former
        self.unreadable: dict[int, FairweatherError] = {}
        self.begun: dict[int, Decision] = {}  # with the time that is pinned or under way
        needs, sittings = Needs(outlook.ctx), Sittings(outlook.ctx)
        for task in tasks:
            try:
                self.begun[task.id] = self._begin(task, needs.of(task), sittings.of(task))
            except FairweatherError as error:
                self.unreadable[task.id] = error
        self.taken = [span for each in self.begun.values() for span in each.spans]
        for key, each in self.begun.items():
            if (span := self._under_way(each)) and not any(overlap(span, e) for e in self.taken):
                self.begun[key] = each._replace(spans=[span])
                self.taken.append(span)
        self.missed = {
            key for key, e in self.begun.items() if e.was and e.was[-1][1] <= outlook.now
        }
        self.order = Order(outlook.ctx, self.begun.keys())
        pins = {key: each.spans[0][0] for key, each in self.begun.items() if each.pinned}
        for key, end in self.order.pinned_after(pins).items():
            need = (each := self.begun[key]).need
            sooner = need._replace(closes=min(need.closes, end))
            if outlook.good_starts(sooner):  # or else the pin is told of as out of order
                self.begun[key] = each._replace(need=sooner)
        self.sittings = {key: self._sittings(each) for key, each in self.begun.items()}
        self.places: dict[int, range] = {}  # of each task's jobs, among all the jobs
        count = 0
        for key in sorted(self.begun, key=self._urgency):
            self.places[key] = range(count, count := count + len(self.sittings[key]))

    def jobs(self, pause: bool) -> list[Job]:
        return [job for key in self.places for job in self._jobs_of(key, pause)]

    def decisions(self, jobs: Sequence[Job], starts: Mapping[int, float]) -> dict[int, Decision]:
        made = {}
        for key, begun in self.begun.items():
            spans = [
                (starts[n], starts[n] + jobs[n].length) for n in self.places[key] if n in starts
            ]
            made[key] = begun._replace(spans=[*begun.spans, *spans]) if spans else begun
        ends = {key: each.spans[-1][1] for key, each in made.items() if each.spans}
        for key, each in made.items():
            opens, follows = self.order.opening(key, ends)
            need = (
                each.need._replace(length=each.span[1] - each.span[0]) if each.span else each.need
            )
            if follows and need.opens < opens < math.inf:
                need = need._replace(opens=opens)
            if follows or need is not each.need:
                made[key] = each._replace(need=need, follows=follows, is_held_up=opens == math.inf)
        return made

    def _begin(self, task: Task, need: Need, was: Sequence[Interval]) -> Decision:
        now, pin = self.outlook.now, pinned_start(task)
        if pin is not None and pin + need.length > now:
            return Decision(task, need, [(pin, pin + need.length)], True, was)
        done = [span for span in was[:-1] if span[1] <= now]  # the last is tried again
        left = need.length - sum(end - start for start, end in done)
        if not done or left <= 0:
            return Decision(task, need, was=was)
        return Decision(task, need._replace(length=left), was=was, done=done)

    def _old(self, decision: Decision) -> list[Interval]:
        if decision.task.id not in self.former or len(decision.was) > 1:
            return [span for span in decision.was if span not in decision.done]
        slot = self.former[decision.task.id]
        return [busy_time.span_of(slot)] if slot else []

    def _under_way(self, decision: Decision) -> Interval | None:
        old, need = self._old(decision), decision.need
        if decision.pinned or not old or old[0][0] >= self.outlook.now:
            return None
        start, length = old[0][0], min(old[0][1] - old[0][0], need.length)
        need = need._replace(length=length) if len(old) > 1 else need
        return (start, start + need.length) if self.outlook.still_suits(need, start) else None

    def _sittings(self, decision: Decision) -> list[tuple[Need, float | None]]:
        """Each with the start that it may keep."""
        outlook, old = self.outlook, self._old(decision)[len(decision.spans) :]
        left = decision.need.length - sum(end - start for start, end in decision.spans)
        if left <= 0:
            return []
        opens = max(decision.need.opens, self.order.floor(decision.task.id))
        need = decision.need._replace(length=left, opens=opens)
        lengths = [end - start for start, end in old]
        suit = (outlook.still_suits(need._replace(length=b - a), a) for a, b in old)
        if sum(lengths) != left or not all(suit):
            lengths = sitting_lengths(outlook, need) if opens < math.inf else [left]
        sittings = []
        for number, length in enumerate(lengths):
            each, held = need._replace(length=length), old[number][0] if number < len(old) else None
            sittings.append((each, held if held and outlook.still_suits(each, held) else None))
        return sittings

    def _jobs_of(self, key: int, pause: bool) -> list[Job]:
        decision, jobs = self.begun[key], list[Job]()
        opens = max((end for _, end in decision.spans), default=-math.inf)
        after: list[tuple[int, float]] = []
        for other, gap in self.order.planned_before(key):
            if self.places[other]:
                after.append((self.places[other][-1], gap))
            else:
                opens = max(opens, self.begun[other].spans[-1][1] + gap)
        for place, (need, held) in zip(self.places[key], self.sittings[key], strict=True):
            first = max(opens, self._retry_from(decision, need) if pause else need.opens)
            jobs.append(
                Job(
                    need.length,
                    self.outlook.good_at_any_date(need),
                    first,
                    need.closes,
                    held if held and held >= opens else None,
                    after,
                    self._tier(decision),
                    counts=place == self.places[key][-1],
                    indoors=need.indoors,
                )
            )
            after = [(place, 0)]
        return jobs

    def _retry_from(self, decision: Decision, need: Need) -> float:
        """A slot that passed undone is tried again on another day, or else some hours later."""
        if decision.task.id not in self.missed or not (starts := self.outlook.good_starts(need)):
            return need.opens
        (start, end), zone = decision.was[-1], self.outlook.ctx.clock.zone
        day_ends = moments.ends(self.outlook.local(start).date(), zone).timestamp()
        later = next((at for at in (day_ends, end + PAUSE) if at <= starts[-1]), starts[-1])
        return max(later, need.opens)

    def _tier(self, decision: Decision) -> int:
        """What has no later chance comes before what has, and within each, priority counts."""
        presses = self._due(decision.task) <= self.outlook.now + busy_time.HORIZON.total_seconds()
        return presses * NO_PRIORITY + NO_PRIORITY - decision.task.priority

    def _due(self, task: Task) -> float:
        zone = self.outlook.ctx.clock.zone
        return moments.ends(task.due, zone).timestamp() if task.due else math.inf

    def _urgency(self, key: int) -> tuple[float, ...]:
        """The tightest deadline. Among equals, a slot once given is kept."""
        task, is_held = self.begun[key].task, any(held for _, held in self.sittings[key])
        return self._due(task), not is_held, task.priority, key
