"""A watch's findings when the user asks for them, which its schedule takes no notice of."""

from fairweather.core import layout
from fairweather.core.clock import from_stamp
from fairweather.core.context import Context
from fairweather.core.dispatch import perform
from fairweather.core.replies import Line, Result, Span, line, plain
from fairweather.core.storage.database import transaction
from fairweather.language.time.wording import describe_moment
from fairweather.watches import reports, store
from fairweather.watches.actions import to_data
from fairweather.watches.manifest import WatchSelection
from fairweather.watches.memory import WATCHES_TOUCHED
from fairweather.watches.selection import select
from fairweather.watches.store import Watch
from fairweather.watches.subjects import describe


def run_now(ctx: Context, args: WatchSelection) -> Result:
    return _shown(ctx, [_run(ctx, watch) for watch in select(ctx, args)])


def last_report(ctx: Context, args: WatchSelection) -> Result:
    found = []
    for watch in select(ctx, args):
        run = watch.run
        if run.last_run and run.last_result:
            when = describe_moment(from_stamp(run.last_run), ctx.clock.now())
            lines = layout.from_text(run.last_layout, run.last_result)
            found.append((watch, [_heading(ctx, watch, f"last run {when}"), *lines]))
        else:
            advice = f"Watch {watch.name} has no report yet. Say 'run {watch.name} now' for one."
            found.append((watch, [line(advice)]))
    return _shown(ctx, found)


def _run(ctx: Context, watch: Watch) -> tuple[Watch, list[Line]]:
    """It becomes the last report, but what is owed and what has been told stay as they were."""
    if watch.condition:
        from fairweather.watches.weather_warnings import check

        lines = check(ctx, watch._replace(run=watch.run._replace(told=None))).lines
    else:
        lines = perform(ctx, reports.call_for(watch)).lines
    if not ctx.read_only:
        kept = layout.by_permanent_id(lines)
        run = watch.owed(ctx.clock.now())._replace(
            last_run=ctx.clock.stamp(), last_result=plain(kept), last_layout=layout.to_text(kept)
        )
        with transaction(ctx.db):
            store.save_run(ctx, watch, run)
    return store.get(ctx, watch.id) or watch, [_heading(ctx, watch, "run now"), *lines]


def _heading(ctx: Context, watch: Watch, when: str) -> Line:
    return line(f"Watch {watch.name}: ", Span(describe(ctx, watch), "strong"), f" ({when})")


def _shown(ctx: Context, found: list[tuple[Watch, list[Line]]]) -> Result:
    ctx.memory[WATCHES_TOUCHED] = [watch.id for watch, _ in found]
    lines = [each for _, report in found for each in (line(), *report)]
    return Result({"watches": [to_data(ctx, watch) for watch, _ in found]}, lines[1:])
