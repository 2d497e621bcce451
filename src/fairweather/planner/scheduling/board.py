"""Jobs laid out on a line of time. Sets of times are the bits of an integer, for speed."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from fairweather.planner.availability.spans import Interval

TIER_BITS = 16  # one job outweighs any number that fit from the tiers below


class Job(NamedTuple):
    """Times are timestamps. Jobs that are alike should share one list of starts."""

    length: float
    starts: Sequence[float]  # on whole minutes, in order
    opens: float = -math.inf
    closes: float = math.inf
    held: float | None = None  # where it is now, if that still suits it
    after: Sequence[tuple[int, float]] = ()  # jobs by position, each with the gap that follows it
    tier: int = 0  # a higher one is served first
    counts: bool = True  # false for a sitting that is of no use without the next
    indoors: bool = False


class Layout(NamedTuple):
    at: dict[int, int]
    busy: int
    value: int


class Board:
    """Time is cut into cells of one size. A job is only ever on it after all that it follows."""

    def __init__(self, jobs: Sequence[Job], taken: Sequence[Interval]) -> None:
        self.jobs = jobs
        lists = {id(job.starts): job.starts for job in jobs}
        times = {math.floor(job.held) for job in jobs if job.held is not None}
        times.update(*(map(int, each) for each in lists.values()))
        self._origin = min(times, default=0)
        sizes = {math.ceil(job.length) for job in jobs}
        self._cell = math.gcd(*(time - self._origin for time in times), *sizes) or 1
        self._end = max(times, default=0) + max(sizes, default=0)
        masks = {key: sum(1 << self._floor(at) for at in each) for key, each in lists.items()}
        self.size = [self._cells(job.length) for job in jobs]
        self.held = [None if job.held is None else self._floor(job.held) for job in jobs]
        self.allowed = [
            self._within(job, masks[id(job.starts)]) | (0 if held is None else 1 << held)
            for job, held in zip(jobs, self.held, strict=True)
        ]
        self.before = [[(each, self._cells(gap)) for each, gap in job.after] for job in jobs]
        self.behind: list[list[tuple[int, int]]] = [[] for _ in jobs]
        for job, earlier in enumerate(self.before):
            for other, gap in earlier:
                self.behind[other].append((job, gap))
        self.worth = [job.counts << TIER_BITS * job.tier for job in jobs]
        self.at: dict[int, int] = {}
        self.value = 0
        self.busy = 0
        for start, end in taken:
            if self._origin < end and start < self._end:
                first = self._floor(max(start, self._origin))
                self.busy |= (1 << self._cells(min(end, self._end) - self._origin)) - (1 << first)
        self._clear: dict[int, int] = {}
        for job in range(len(jobs)):  # so that nothing is ever tried where time was taken before
            self.allowed[job] &= self.clear_for(self.size[job])

    def starts(self) -> dict[int, float]:
        return {job: self._origin + cell * self._cell for job, cell in self.at.items()}

    def seconds(self, cells: int) -> int:
        return cells * self._cell

    def clear_for(self, size: int) -> int:
        """The starts from which that many cells are free."""
        if size not in self._clear:
            blocked = self.busy
            for step in _doublings(size):
                blocked |= blocked >> step
            self._clear[size] = ~blocked
        return self._clear[size]

    def in_order(self, job: int) -> int:
        """Its starts that keep the order with what is on the board."""
        starts = self.allowed[job]
        for other, gap in self.before[job]:
            if other not in self.at:
                return 0
            first = self.at[other] + self.size[other] + gap
            starts = starts >> first << first
        for other, gap in self.behind[job]:
            if other in self.at:
                starts &= (1 << max(self.at[other] - gap - self.size[job] + 1, 0)) - 1
        return starts

    def options(self, job: int) -> int:
        size = self.size[job]
        starts = self.allowed[job] & (self._clear.get(size) or self.clear_for(size))
        is_bound = starts and (self.before[job] or self.behind[job])
        return starts & self.in_order(job) if is_bound else starts

    def put(self, job: int, cell: int) -> None:
        self.at[job] = cell
        self._flip(job, cell)
        self.value += self.worth[job]

    def take(self, job: int) -> None:
        """Only to put it back at once. Otherwise, `lift` it."""
        self._flip(job, self.at.pop(job))
        self.value -= self.worth[job]

    def lift(self, jobs: Iterable[int]) -> list[int]:
        """Take them off with all that follows them, and say which came off."""
        lifted, left = [], list(jobs)
        while left:
            if (job := left.pop()) in self.at:
                self.take(job)
                lifted.append(job)
                left += (other for other, _ in self.behind[job])
        return lifted

    def in_the_way(self, job: int, cell: int) -> list[int]:
        end, size = cell + self.size[job], self.size
        return [other for other, at in self.at.items() if at < end and cell < at + size[other]]

    def saved(self) -> Layout:
        return Layout(dict(self.at), self.busy, self.value)

    def restore(self, layout: Layout) -> None:
        self.at, self.busy, self.value = dict(layout.at), layout.busy, layout.value
        self._clear = {}

    def _flip(self, job: int, cell: int) -> None:
        self.busy ^= (1 << self.size[job]) - 1 << cell
        self._clear = {}

    def _floor(self, time: float) -> int:
        return int(time - self._origin) // self._cell

    def _cells(self, length: float) -> int:
        return math.ceil(length / self._cell)

    def _within(self, job: Job, starts: int) -> int:
        latest = min(job.closes, self._end) - job.length
        if latest < max(job.opens, self._origin):
            return 0
        first = self._cells(max(job.opens, self._origin) - self._origin)
        return starts >> first << first & (1 << self._floor(latest) + 1) - 1


@cache
def _doublings(size: int) -> tuple[int, ...]:
    """Shifts that together smear a bit over that many."""
    return (*_doublings(size - size // 2), size // 2) if size > 1 else ()


def earliest(starts: int) -> int:
    return (starts & -starts).bit_length() - 1


def latest(starts: int) -> int:
    return starts.bit_length() - 1
