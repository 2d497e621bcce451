"""Answers "why then?": hour by hour, whether a task could be done, and if not, why."""

from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Line, Result, Span, line, listed, plain
from fairweather.places.resolve import home
from fairweather.planner.availability.spans import overlap, stretches
from fairweather.planner.manifest import JudgedHour
from fairweather.planner.replies import wording
from fairweather.planner.replies.confirming import account_of
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.plan import Decision
from fairweather.planner.scheduling.replanning import replan
from fairweather.planner.scheduling.shortfall import hindrances
from fairweather.planner.wishes import chosen_task
from fairweather.tasks.manifest import Selection
from fairweather.tasks.wording import quoted
from fairweather.weather.matching import worst
from fairweather.weather.units import units_of
from fairweather.weather.wording import source_lines

WEEK = 7 * DAY


def explain(ctx: Context, args: Selection) -> Result:
    task = chosen_task(ctx, args, "explain")
    plan = replan(ctx, also=[] if task.weather else [home(ctx)], including=[task.id]).plan
    if task.id not in plan.decisions:
        raise plan.unreadable.get(task.id) or FairweatherError(f"{quoted(task)} has just changed.")
    outlook, decision = plan.outlook, plan.decisions[task.id]
    forecast = outlook.forecast(decision.need)
    if not forecast:
        raise plan.trouble or FairweatherError(f"There is no forecast for {quoted(task)}.")
    account, offer = account_of(plan, decision)
    until = max(outlook.now + WEEK, (decision.start or 0) + DAY)
    lines = [
        line(Span(task.title, "strong"), "  ", Span((task.weather or {}).get("words", ""), "rain")),
        *account,
        *_day_lines(outlook, decision, until),
        line(Span(wording.assumptions(ctx, task, decision.need), "faint")),
        line(Span(wording.free_hours(outlook, decision.need), "faint")),
        *source_lines([forecast]),
    ]
    data = {
        "tasks": [task._replace(planned=decision.slot).to_data(ctx.clock)],
        "place": forecast.place.to_data(),
        "account": plain(account),
        "hours": list(_verdicts(outlook, decision, until)),
    }
    return Result(data, list(filter(None, lines)), offer)


def _verdicts(outlook: Prospects, decision: Decision, until: float) -> Iterator[JudgedHour]:
    """The weather is blamed first. An hour is cut where it starts or stops suiting."""
    need, units = decision.need, units_of(outlook.ctx)
    good = stretches(outlook.clear_starts(need, decision.task.id), need.length)
    edges = sorted({edge for span in good for edge in span})
    hours = ((hour.start.timestamp(), hour.end.timestamp()) for hour in outlook.hours(need))
    cut = (pairwise([a, *(edge for edge in edges if a < edge < b), b]) for a, b in hours)
    for start, end in chain.from_iterable(cut):
        if end <= outlook.now or start >= until:
            continue
        suits = any(overlap((start, end), span) for span in good)
        faults = [] if suits else outlook.faults(need._replace(length=end - start), start)
        reason = cause = None
        if faults:
            reason, cause = worst(faults).describe(units), worst(faults).label
        elif not suits:
            reason = cause = _obstacle(outlook, decision, start, end)
        yield {
            "start": outlook.local(start).isoformat(),
            "end": outlook.local(end).isoformat(),
            "suits": suits,
            "weather_suits": not faults,
            "reason": reason,
            "cause": cause,
        }


def _obstacle(outlook: Prospects, decision: Decision, start: float, end: float) -> str:
    one_hour = decision.need._replace(length=min(end - start, decision.need.length))
    return wording.objection(outlook, one_hour, start, decision.task.id) or "too short a gap"


def _day_lines(outlook: Prospects, decision: Decision, until: float) -> Iterator[Line]:
    need, task = decision.need, decision.task.id
    starts = (start for start in outlook.starts(need) if start < until)
    for name, of_day in groupby(starts, lambda start: wording.day_name(outlook, start)):
        first, *rest = of_day
        last = rest[-1] if rest else first
        good = [start for start in outlook.clear_starts(need, task) if first <= start <= last]
        if good:
            spans = [wording.times(outlook, span) for span in stretches(good, need.length)]
            verdict = Span(f"good {listed(spans[:3])}", "good")
        else:
            reasons = hindrances(outlook, need, task, after=first, before=last + 1)
            verdict = Span(f"no: {'; '.join(reasons or ['not free for long enough'])}", "faint")
        yield line(f"  {name:<12}", verdict)
