"""The one way that an action runs: check, look up, journal, commit, then tell those who follow."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Result, Span, line, plain
from fairweather.core.shapes import check
from fairweather.core.storage.daily_backups import back_up_daily


class Step(NamedTuple):
    call: Call
    result: Result


class Outcome(NamedTuple):
    """The steps that took effect. If one failed, the error and the calls around it that did not."""

    steps: list[Step]
    error: FairweatherError | None = None
    before: tuple[Call, ...] = ()
    failed: Call | None = None
    after: tuple[Call, ...] = ()


def perform(ctx: Context, call: Call) -> Result:
    """Run one call, raising its error."""
    outcome = perform_all(ctx, [call])
    if outcome.error:
        raise outcome.error
    return outcome.steps[0].result


def perform_all(ctx: Context, calls: Sequence[Call]) -> Outcome:
    """Run a request's calls in order. Neighbouring writes commit together or not at all."""
    steps: list[Step] = []
    progress = _Progress()
    try:
        for batch in _batches(ctx, calls):
            steps += _perform_batch(ctx, batch, progress)
    except FairweatherError as error:
        at = len(steps) + progress.index
        return Outcome(steps, error, (*calls[len(steps) : at],), calls[at], (*calls[at + 1 :],))
    finally:
        ctx.memory.acted_at = ctx.clock.stamp()
    return Outcome(steps)


def look_up(ctx: Context, call: Call) -> Call:
    """The call checked, and with its places looked up, so that it means the same later."""
    handler = ctx.registry.handler(call.action)
    call = ctx.registry.action(call.action).read_call(call)
    check(handler.takes, call.args)
    return call._replace(args=dict(handler.look_up(ctx, call.args))) if handler.look_up else call


def writes(ctx: Context, call: Call) -> bool:
    return ctx.registry.action(call.action).effect != "read"


class _Progress:
    index = 0  # of the call being worked on, within its batch


def _batches(ctx: Context, calls: Sequence[Call]) -> Iterator[list[Call]]:
    def joins_neighbours(call: Call) -> bool:
        return writes(ctx, call) and not ctx.registry.action(call.action).commits_alone

    for joined, run in groupby(calls, joins_neighbours):
        batch = list(run)
        yield from [batch] if joined else ([call] for call in batch)


def _perform_batch(ctx: Context, batch: list[Call], progress: _Progress) -> list[Step]:
    writing = writes(ctx, batch[0])
    if writing and ctx.read_only:
        raise FairweatherError("That would change something, and this connection is read-only.")
    ready = []
    for progress.index, call in enumerate(batch):
        ready.append(look_up(ctx, call))
    steps = _commit(ctx, ready, progress) if writing else [run_handler(ctx, ready[0])]
    progress.index = 0
    return [_follow_up(ctx, step) for step in steps] if writing else steps


def _commit(ctx: Context, calls: list[Call], progress: _Progress) -> list[Step]:
    back_up_daily(ctx)
    remembered, steps = dict(vars(ctx.memory)), []
    try:
        with ctx.journal.writing():
            for progress.index, call in enumerate(calls):
                steps.append(step := run_handler(ctx, call))
                ctx.journal.describe(plain(step.result.lines))
    except BaseException:
        ctx.memory.__dict__ = remembered  # an id that was rolled back will be given out again
        raise
    return steps


def run_handler(ctx: Context, call: Call) -> Step:
    """Only that, for a call that has been looked up. A write needs a transaction around it."""
    ctx.confirmed = call.confirmed
    try:
        return Step(call, ctx.registry.handler(call.action).run(ctx, call.args))
    except OverflowError as error:
        raise FairweatherError("That date or number is too large for me.") from error


def _follow_up(ctx: Context, step: Step) -> Step:
    """The write stands whatever happens here, so a failure is a remark and not an error."""
    result = step.result
    for hook in ctx.wiring.after_write:
        try:
            result = hook(ctx, step.call, result)
        except FairweatherError as error:
            result = result._replace(lines=[*result.lines, line(Span(str(error), "warn"))])
    return Step(step.call, result)
