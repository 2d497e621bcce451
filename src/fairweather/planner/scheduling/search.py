"""Shares out time among jobs that compete for it, so that as many as possible get some.

Each job stays where it is or takes its earliest clear start. If some are left over, a local search
takes a few jobs off and puts them back in another order, again and again. It is seeded and counts
its steps, so the same jobs always get the same answer.
"""

from collections.abc import Iterable, Sequence
from random import Random

from fairweather.core.clock import HOUR
from fairweather.planner.availability.spans import Interval
from fairweather.planner.scheduling.board import Board, Job, earliest, latest

STEPS = 9000  # tries at putting one job somewhere
GENTLE_ROUNDS = 20  # the first keep nothing but a gain, and so move the fewest jobs
MOST_LEFT_OVER = 40  # the search looks at the most urgent of them
WORTH_A_SWAP = 6 * HOUR  # gained by an outdoor job, for an indoor one to make way


def assign(jobs: Sequence[Job], taken: Sequence[Interval] = ()) -> dict[int, float]:
    """Starts, by the position of the job. Give the most urgent first."""
    board = Board(jobs, taken)
    order = _in_sequence(board)
    for job in order:
        if (held := board.held[job]) is not None and board.options(job) >> held & 1:
            board.put(job, held)
    for job in order:
        if job not in board.at and not jobs[job].indoors and _place(board, job):
            _take_the_good_weather(board, job)
    _fill(board, order)
    if left_over := _left_over(board, order):
        before = board.saved()
        _search(board, left_over)
        if board.value > before[2]:
            _settle(board, order, before[0])
        _give_way_to_the_urgent(board, order)
        _drop_lone_sittings(board, order)
    return board.starts()


def _in_sequence(board: Board) -> list[int]:
    """By urgency, but each after those that it follows. Those that can never fit are left out."""
    seen, order = set[int](), dict[int, None]()
    for first in range(len(board.jobs)):
        trail = [first]
        while trail:
            job = trail[-1]
            seen.add(job)
            if unseen := [other for other, _ in board.before[job] if other not in seen]:
                trail.append(unseen[0])
            elif board.allowed[trail.pop()] and all(e in order for e, _ in board.before[job]):
                order[job] = None
    return list(order)


def _place(board: Board, job: int) -> bool:
    if options := board.options(job):
        held = board.held[job]
        board.put(job, held if held is not None and options >> held & 1 else earliest(options))
    return bool(options)


def _fill(board: Board, jobs: Iterable[int]) -> None:
    for job in jobs:
        if job not in board.at:
            _place(board, job)


def _left_over(board: Board, order: Sequence[int]) -> list[int]:
    return [job for job in order if job not in board.at][:MOST_LEFT_OVER]


def _take_the_good_weather(board: Board, job: int) -> None:
    """Indoor jobs make way for it, if they can go where it could not."""
    before, size = board.saved(), board.size[job]
    indoors = [e for e in board.at if board.jobs[e].indoors and not board.behind[e]]
    if not indoors or board.held[job] == board.at[job]:
        return
    board.lift([job, *indoors])
    cell = earliest(board.options(job) or 1 << before[0][job])
    board.restore(before)
    if board.seconds(before[0][job] - cell) < WORTH_A_SWAP:
        return
    moving = board.lift(board.in_the_way(job, cell))
    board.take(job)
    board.put(job, cell)
    good = 0
    for step in range(size):
        good |= board.allowed[job] << step
    for other in moving:
        if not (poor := board.options(other) & ~good):
            board.restore(before)
            return
        board.put(other, earliest(poor))


def _search(board: Board, left_over: list[int]) -> None:
    """Leaves the best layout found on the board."""
    rng, best = Random(0), board.saved()
    current, steps, rounds = best, 0, 0
    everyone = [*board.at, *left_over]
    most = sum(board.worth[job] for job in everyone)
    while steps < STEPS and best[2] < most:
        waiting = [job for job in everyone if job not in board.at]
        _disturb(board, rng, rng.choice(waiting), gently=rounds < GENTLE_ROUNDS)
        steps += len(board.at) // 4 + _refill(board, rng, everyone)
        rounds += 1
        if board.value > best[2]:
            best = current = board.saved()
        elif board.value >= current[2] and rounds > GENTLE_ROUNDS:
            current = board.saved()
        else:
            board.restore(current)
    board.restore(best)


def _disturb(board: Board, rng: Random, job: int, gently: bool) -> None:
    """Force a job in somewhere, or clear some time that it could use."""
    while missing := [other for other, _ in board.before[job] if other not in board.at]:
        job = missing[0]
    if not (starts := board.in_order(job)):
        board.lift(other for other, _ in board.before[job])
        return
    skipped = rng.randint(0, latest(starts))
    cell = earliest(starts >> skipped) + skipped
    if not gently and board.at:
        nearest = sorted(board.at, key=lambda other: abs(board.at[other] - cell))
        board.lift([*nearest[: rng.randint(0, 3)], *rng.choices(nearest, k=rng.randint(0, 2))])
    if gently or rng.random() < 0.6:
        board.lift(board.in_the_way(job, cell))
        gap_opens = (board.busy & (1 << cell) - 1).bit_length()
        if options := board.options(job) >> gap_opens:
            board.put(job, cell if rng.random() < 0.3 else earliest(options) + gap_opens)


def _refill(board: Board, rng: Random, everyone: Sequence[int]) -> int:
    """Short and tight jobs tend to go first, each hard against one end. Returns the steps taken."""
    steps, chance = 0, rng.random
    waiting = [job for job in everyone if job not in board.at]
    queue = [job for job in waiting if board.options(job)]
    by_size = chance() < 0.5
    queue.sort(
        key=lambda job: (
            board.jobs[job].tier,
            -(board.size[job] if by_size else board.allowed[job].bit_count()) * (0.5 + chance()),
        )
    )
    while queue:
        steps += 1
        if (job := queue.pop()) not in board.at and (options := board.options(job)):
            is_early = board.behind[job] or chance() < 0.5
            board.put(job, earliest(options) if is_early else latest(options))
            queue += (other for other, _ in board.behind[job])
    return steps + len(waiting) // 2 + 1


def _settle(board: Board, order: Sequence[int], was: dict[int, int]) -> None:
    """Undo the moves that gained nothing, and bring the other jobs as early as they can come."""

    def at_home() -> int:
        return sum(board.at.get(job) == cell for job, cell in was.items())

    for job in [*order, *order]:
        if job not in board.at or board.at[job] == was.get(job):
            continue
        before, stayed, rank = board.saved(), at_home(), order.index
        board.take(job)
        if job in was and board.in_order(job) >> was[job] & 1:
            moving = board.lift(board.in_the_way(job, was[job]))
            if board.in_order(job):
                board.put(job, was[job])
            _fill(board, sorted(moving, key=rank))
            if board.at.keys() == before[0].keys() and at_home() > stayed:
                continue
            board.restore(before)
            board.take(job)
        board.put(job, earliest(board.options(job)))


def _give_way_to_the_urgent(board: Board, order: Sequence[int]) -> None:
    """Where only one of two jobs fits, it is the more urgent."""
    for job in _left_over(board, order):
        if job in board.at or _place(board, job) or not board.in_order(job):
            continue
        before = board.saved()
        for other in sorted((each for each in board.at if each > job), reverse=True):
            moving = board.lift([other])
            if _place(board, job):
                _fill(board, moving)
                if board.value >= before[2]:
                    break
            board.restore(before)


def _drop_lone_sittings(board: Board, order: Sequence[int]) -> None:
    for job in reversed(order):
        is_alone = not any(other in board.at for other, _ in board.behind[job])
        if job in board.at and not board.jobs[job].counts and is_alone:
            board.take(job)
    _fill(board, (job for job in order if board.jobs[job].counts))
