"""Shares out time among jobs that compete for it. Times are timestamps."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fairweather.planner.availability.spans import Interval, overlap

# Enough to try every order of about ten jobs that all want the same hours.
STEPS_FOR_ONE = 60_000
STEPS_IN_ALL = 300_000


class Job(NamedTuple):
    id: int
    length: float
    starts: Callable[[], Sequence[float]]  # in order; asked for only if the job has to move
    held: float | None = None  # where it is now, if that still suits it

    def span(self, start: float) -> Interval:
        return start, start + self.length


def assign(jobs: Sequence[Job]) -> dict[int, float]:
    """A start for each job that can have one beside the jobs before it, which are more urgent.

    A job stays where it is, or takes the earliest clear start. Others move only to make room.
    """
    board = _Board()
    for job in jobs:
        if job.held is not None and board.is_clear(job.span(job.held), board.placed):
            board.placed[job] = job.held
    for rank, job in enumerate(jobs):
        if job not in board.placed:
            board.place(job, [each for each in jobs[:rank] if each in board.placed])
    return {job.id: start for job, start in board.placed.items()}


class _Board:
    def __init__(self) -> None:
        self.placed: dict[Job, float] = {}
        self.steps = STEPS_IN_ALL

    def is_clear(self, span: Interval, others: Iterable[Job]) -> bool:
        return not any(overlap(span, other.span(self.placed[other])) for other in others)

    def place(self, job: Job, ahead: list[Job]) -> None:
        for others in (self.placed, ahead):
            if free := self._clear_starts(job, others):
                self._put({job: free[0]})
                return
        starts = job.starts()
        rivals = [each for each in ahead if _blocks(each.span(self.placed[each]), job, starts)]
        for movable in (*([rival] for rival in rivals), ahead) if rivals else ():
            if self.steps > 0 and self._rearrange(job, movable, ahead):
                return

    def _clear_starts(self, job: Job, others: Iterable[Job]) -> list[float]:
        starts = list(job.starts())
        for other in others:
            del starts[_blocked(other.span(self.placed[other]), job, starts)]
        return starts

    def _put(self, moves: dict[Job, float]) -> None:
        """Less urgent jobs that are in the way lose their place, and look again in their turn."""
        spans = [job.span(start) for job, start in moves.items()]
        self.placed = moves | {
            job: start
            for job, start in self.placed.items()
            if job not in moves and not any(overlap(job.span(start), span) for span in spans)
        }

    def _rearrange(self, job: Job, movable: list[Job], ahead: list[Job]) -> bool:
        fixed = [each for each in ahead if each not in movable]
        options = {each: self._clear_starts(each, fixed) for each in (job, *movable)}
        self.steps -= len(ahead) * len(options)
        for each in movable:  # a held place may lie between the usual starts
            options[each] = sorted({*options[each], self.placed[each]})
        moves = self._in_some_order(_competing(job, options))
        if moves is None:
            return False
        for each in moves.keys() - {job}:
            old = each.span(self.placed[each])
            if not any(overlap(old, o.span(start)) for o, start in moves.items() if o != each):
                moves[each] = old[0]
        self._put(moves)
        return True

    def _in_some_order(self, options: dict[Job, list[float]]) -> dict[Job, float] | None:
        """If the jobs fit at all, they fit in some order with each as early as it can be."""
        if not all(options.values()):
            return None
        jobs = sorted(options, key=lambda job: options[job][-1])
        lists = [options[job] for job in jobs]
        floor = max(0, self.steps - STEPS_FOR_ONE)
        failed_from: dict[tuple[int, ...], float] = {}
        trail: list[tuple[tuple[int, ...], float, dict[int, float]]]
        trail = [(tuple(range(len(jobs))), 0, {})]
        while trail and self.steps > floor:
            left, now, chosen = trail.pop()
            if not left:
                return {jobs[index]: start for index, start in chosen.items()}
            if failed_from.get(left, float("inf")) <= now or lists[left[0]][-1] < now:
                continue
            failed_from[left] = now
            self.steps -= len(left)
            for index in reversed(left):
                start = lists[index][bisect_left(lists[index], now)]
                rest = tuple(each for each in left if each != index)
                trail.append((rest, start + jobs[index].length, chosen | {index: start}))
        return None


def _blocked(span: Interval, job: Job, starts: Sequence[float]) -> slice:
    """Those of the job's starts at which it would overlap the span."""
    first = bisect_left(starts, True, key=lambda start: start + job.length > span[0])
    return slice(first, bisect_left(starts, span[1]))


def _blocks(span: Interval, job: Job, starts: Sequence[float]) -> bool:
    blocked = _blocked(span, job, starts)
    return bool(blocked.start < blocked.stop)


def _competing(job: Job, options: dict[Job, list[float]]) -> dict[Job, list[float]]:
    """Leave out the jobs whose whole range is apart from this job's and its rivals'."""
    ranges = {each: (at[0], at[-1] + each.length) for each, at in options.items() if at}
    if job not in ranges:
        return {job: []}
    group, reach = {job}, ranges[job]
    while more := [each for each in ranges if each not in group and overlap(ranges[each], reach)]:
        group.update(more)
        reach = min(ranges[each][0] for each in group), max(ranges[each][1] for each in group)
    return {each: starts for each, starts in options.items() if each in group}
