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

STEPS = 7000  # tries at putting one job somewhere
GENTLE_ROUNDS = 20  # the first keep nothing but a gain, and so move the fewest jobs
MOST_LEFT_OVER = 40  # the search looks at the most urgent of them
NEAR, FAR = 6, 3  # a round lifts fewer jobs than these from around one time, and from anywhere
LEAN = 1.5  # how strongly it prefers layouts that leave more time free
STEP_BACK = 0.07  # the chance that it goes on from a layout with one job fewer than the best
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
        if board.value > before.value:
            _settle(board, order, before.at)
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
    cell = earliest(board.options(job) or 1 << before.at[job])
    board.restore(before)
    if board.seconds(before.at[job] - cell) < WORTH_A_SWAP:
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
    wanted = [job for job in everyone if board.worth[job]]
    most = sum(board.worth[job] for job in wanted)
    usual_size = sum(board.size[job] for job in everyone) / len(everyone)
    while steps < STEPS and best.value < most:
        job = rng.choice([each for each in wanted if each not in board.at])
        _disturb(board, rng, job, gently=rounds < GENTLE_ROUNDS)
        steps += len(board.at) // 4 + _refill(board, rng, everyone)
        rounds += 1
        # Among equal layouts, one that leaves more time free is nearer to taking another job.
        fuller = board.busy.bit_count() - current.busy.bit_count()
        is_level = board.value == current.value and fuller <= rng.expovariate(LEAN / usual_size)
        is_a_step_back = best.value - board.worth[job] <= board.value and rng.random() < STEP_BACK
        if board.value > best.value:
            best = current = board.saved()
        elif rounds > GENTLE_ROUNDS and (board.value > current.value or is_level or is_a_step_back):
            current = board.saved()
        else:
            board.restore(current)
    board.restore(best)


def _disturb(board: Board, rng: Random, job: int, gently: bool) -> None:
    """Force a job in somewhere, after those that it follows, or clear time that it could use."""
    chain, chance = [job], rng.random
    while board.before[chain[-1]]:
        earlier = [other for other, _ in board.before[chain[-1]]]
        missing = [other for other in earlier if other not in board.at]
        if not missing and board.in_order(chain[-1]) and chance() < 0.6:
            break
        chain.append(rng.choice(missing or earlier))
    board.lift(chain)
    forces = gently or len(chain) > 1 or chance() < 0.7
    for each in reversed(chain):
        if not (starts := board.in_order(each)):
            return
        first, last = earliest(starts), latest(starts)
        skipped = first + int((last - first + 1) * chance() * (1 if each == job else chance()))
        cell = earliest(starts >> skipped) + skipped
        if not gently and each == chain[-1] and (placed := [*board.at]):
            placed.sort(key=lambda other: abs(board.at[other] - cell))
            board.lift(
                [*placed[: int(chance() * NEAR)], *rng.choices(placed, k=int(chance() * FAR))]
            )
        if forces:
            board.lift(board.in_the_way(each, cell))
            gap_opens = (board.busy & (1 << cell) - 1).bit_length()
            if options := board.options(each) >> gap_opens:
                board.put(each, cell if chance() < 0.3 else earliest(options) + gap_opens)


def _refill(board: Board, rng: Random, everyone: Sequence[int]) -> int:
    """Short and tight jobs tend to go first, each hard against one end. Returns the steps taken."""
    chance, at, jobs = rng.random, board.at, board.jobs
    waiting = [job for job in everyone if job not in at]
    by_size = chance() < 0.5
    ranked = sorted(
        (
            jobs[job].tier,
            -(board.size[job] if by_size else options.bit_count()) * (0.5 + chance()),
            job,
        )
        for job in waiting
        if (options := board.options(job))
    )
    queue, steps = [job for _, _, job in ranked], len(waiting) // 2 + 1
    while queue:
        steps += 1
        if (job := queue.pop()) in at:
            continue
        if options := board.options(job):
            is_early = board.behind[job] or chance() < 0.5
            board.put(job, earliest(options) if is_early else latest(options))
            queue += [other for other, _ in board.behind[job]]
        else:  # its earlier sittings would only be in the way
            while (earlier := board.before[job]) and not board.worth[job := earlier[0][0]]:
                board.lift([job])
    return steps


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
            if board.at.keys() == before.at.keys() and at_home() > stayed:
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
                if board.value >= before.value:
                    break
            board.restore(before)


def _drop_lone_sittings(board: Board, order: Sequence[int]) -> None:
    for job in reversed(order):
        is_alone = not any(other in board.at for other, _ in board.behind[job])
        if job in board.at and not board.jobs[job].counts and is_alone:
            board.take(job)
    _fill(board, (job for job in order if board.jobs[job].counts))
