"""Questions that the planner answers without a task: "when can I run for an hour"."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from fairweather.core.calls import Call
from fairweather.core.clock import DAY, HOUR
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import Choice, Question
from fairweather.core.replies import Line, Result, Span, capital, line, listed
from fairweather.language.conditions.find import read_conditions
from fairweather.places.memory import LAST_PLACES
from fairweather.places.place import Place
from fairweather.places.resolve import default_place, resolve
from fairweather.planner import outdoor_work
from fairweather.planner.availability import busy_time
from fairweather.planner.availability.spans import Interval, stretches
from fairweather.planner.manifest import ActivityQuestion, Outing, Window
from fairweather.planner.replies import wording
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.needs import Need, for_user
from fairweather.planner.scheduling.plan import Plan
from fairweather.planner.scheduling.replanning import replan
from fairweather.planner.scheduling.shortfall import shortfall, unfree_starts
from fairweather.tasks import moments
from fairweather.tasks.dates import read_length, read_when
from fairweather.tasks.finding import queries
from fairweather.tasks.finding.selection import show_rows
from fairweather.tasks.manifest import SlotData
from fairweather.tasks.memory import TOUCHED
from fairweather.tasks.store import OPEN, TaskStore
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted, row
from fairweather.weather.matching import thresholds
from fairweather.weather.units import units_of
from fairweather.weather.wording import source_lines

MOST_WINDOWS = 4
MOST_TASKS = 8

WithPlace = TypeVar("WithPlace", Outing, ActivityQuestion)


def look_up(ctx: Context, args: WithPlace) -> WithPlace:
    words = args.get("place")
    return args | {"place": resolve(ctx, words).place.ref} if words else args


def when(ctx: Context, args: ActivityQuestion) -> Result:
    activity = args.get("activity", "").strip()
    weather = args.get("weather") or outdoor_work.usual_weather(activity)
    plan, need = _ask(ctx, args, weather, args.get("duration"))
    same = (d.task for d in plan.decisions.values() if d.task.title.lower() == activity.lower())
    task = next(same, None)
    own = task.id if task else None  # its slot is no obstacle to itself
    outlook, good = plan.outlook, plan.outlook.clear_starts(need, own)
    unfree = list(unfree_starts(outlook, need, own))
    if good:
        best = wording.with_weather(outlook, need, good[0])
        lines = [line("The next good time is ", Span(best, "good"), ".")]
        lines += [line("Good stretches in your free hours:")]
        lines += _window_lines(outlook, need, stretches(good, need.length))
        if sooner := [start for start in unfree if start + need.length <= good[0]]:
            first = wording.period(outlook, stretches(sooner, need.length)[0])
            lines.append(line(f"Sooner, but outside your free hours: {first}."))
    else:
        lines = [line(Span(wording.no_slot(outlook, need, shortfall(outlook, need, own)), "warn"))]
    if task and (span := plan.decisions[task.id].span):
        ctx.memory[TOUCHED] = [task.id]
        lines.append(line(f"{quoted(task)} is planned for {wording.period(outlook, span)}."))
    meanings = thresholds(read_conditions(weather, units_of(ctx).imperial), units_of(ctx))
    lines.append(line(Span(f"Looked for: {'; '.join([weather, *meanings])}.", "faint")))
    offer = _as_a_task(args, activity, weather) if activity and good and not task else None
    return Result(_data(outlook, need, good, unfree), [*lines, *_credit(outlook)], offer)


def outside(ctx: Context, args: Outing) -> Result:
    plan, need = _ask(ctx, {"when": "today"} | args, outdoor_work.DRY, None)
    outlook, good = plan.outlook, plan.outlook.clear_starts(need)
    assert need.place
    spells = stretches(_in_good_weather(outlook, need), need.length)
    days = (max(need.opens, outlook.now), need.closes - 1)
    named = " to ".join(dict.fromkeys(wording.day_name(outlook, each) for each in days))
    where = f"{need.place.short_name}, {named}"
    if spells:
        lines = [line(Span(f"{where}: ", "strong"), "good for being outside")]
        lines += _window_lines(outlook, need, spells)
        lines += [] if good else [line(Span("None of that is in your free time.", "faint"))]
    else:
        lines = [line(Span(f"{where}: ", "strong"), _stay_in(outlook, need))]
    suited = _suited(ctx, plan, need)
    if suited:
        show_rows(ctx, [task for task, _ in suited])
        ctx.memory[TOUCHED] = [task.id for task, _ in suited]
        lines += [line(), line("The weather suits these:")]
    for number, (task, spans) in enumerate(suited, 1):
        hours = listed([_hours(outlook, need, span) for span in spans[:2]])
        lines.append(
            row(
                ctx, str(number), task._replace(weather=None), more=[Span(f"suits {hours}", "rain")]
            )
        )
    if spells and not suited:
        lines.append(line(Span("For ideas, say 'things to do here'.", "faint")))
    data = _data(outlook, need, good, list(unfree_starts(outlook, need, None)))
    tasks = [task.to_data(ctx.clock) for task, _ in suited]
    return Result(data | {"tasks": tasks}, [*lines, *_credit(outlook)])


def _ask(ctx: Context, args: Outing, weather: str, duration: str | None) -> tuple[Plan, Need]:
    """The question as a need, and the present plan, whose slots are taken."""
    conditions = for_user(ctx, read_conditions(weather, units_of(ctx).imperial))
    length = read_length(duration).total_seconds() if duration else busy_time.USUAL_MINUTES * 60
    if not 0 < length <= DAY:
        raise FairweatherError("I can find a slot of up to 24 hours.")
    opens, closes, own_hours = _window(ctx, args.get("when"), length)
    day = datetime.fromtimestamp(max(opens, ctx.clock.timestamp()), ctx.clock.zone).date()
    place = Place.from_ref(args.get("place", "")) or default_place(ctx, day)
    plan = replan(ctx, also=[place], measures=conditions.measures).plan
    need = Need(conditions, place, length, opens, closes, own_hours)
    if not plan.outlook.forecast(need):
        raise plan.trouble or FairweatherError(f"There is no forecast for {place.full_name}.")
    if not plan.outlook.diary.is_known:
        raise FairweatherError(" ".join(plan.outlook.diary.troubles))
    if opens >= plan.outlook.reach(need):
        raise FairweatherError(f"The forecast doesn't reach '{args.get('when')}' yet.")
    ctx.memory[LAST_PLACES] = [place.ref]
    return plan, need


def _window(ctx: Context, words: str | None, length: float) -> tuple[float, float, bool]:
    if not words:
        return -math.inf, math.inf, False
    said, zone = read_when(ctx, words, "weather"), ctx.clock.zone
    first = ctx.clock.today() if said.is_now or not said.start else said.start
    opens, closes = moments.begins(first, zone), moments.ends(said.end or first, zone)
    if said.hours and not said.end:
        midnight = moments.begins(opens.date(), zone)
        opens, closes = (midnight + timedelta(hours=hour) for hour in said.hours)
    start, end = opens.timestamp(), math.ceil(closes.timestamp())
    timed = isinstance(first, datetime) and not said.deadline and end - start <= DAY
    if timed and end == start:
        end += math.ceil(length)
    if end <= ctx.clock.timestamp():
        raise FairweatherError(f"'{capital(words)}' has passed.")
    return -math.inf if said.deadline else start, end, timed


def _in_good_weather(outlook: Prospects, need: Need) -> list[float]:
    """Starts that the weather and the light suit, whether the user is free or not."""
    return [
        start
        for start in outlook.starts(need)
        if not outlook.faults(need, start)
        and not any(each.kind == "light" for each in outlook.obstacles(need, start))
    ]


def _stay_in(outlook: Prospects, need: Need) -> str:
    later = _in_good_weather(
        outlook, need._replace(opens=need.closes, closes=math.inf, own_hours=False)
    )
    spell = wording.period(outlook, stretches(later, need.length)[0]) if later else None
    then = f"The next is {spell}." if spell else "The forecast shows none after that either."
    return f"no good hour of daylight{' is left' * (need.opens < outlook.now)}. {then}"


def _suited(ctx: Context, plan: Plan, outing: Need) -> list[tuple[Task, list[Interval]]]:
    """Tasks that wait for weather here, then those that only sound as if they should."""
    outlook = plan.outlook
    needs = [
        (each.task._replace(planned=each.slot), each.need)
        for each in plan.decisions.values()
        if not each.need.indoors
    ]
    for task in _outdoor_sounding(ctx):
        conditions = for_user(ctx, read_conditions(outdoor_work.usual_weather(task.title)))
        begins = task.start or (task.due if task.repeat else None)
        opens = moments.begins(begins, ctx.clock.zone).timestamp() if begins else -math.inf
        needs.append((task, Need(conditions, None, busy_time.length_of(task), opens)))
    suited = []
    for task, need in needs:
        then = need._replace(
            opens=max(need.opens, outing.opens), closes=outing.closes, own_hours=False
        )
        is_here = (need.place or outlook.home) == outing.place
        if is_here and (starts := _in_good_weather(outlook, then)):
            suited.append((task, stretches(starts, need.length)))
        if len(suited) == MOST_TASKS:
            break
    return suited


def _outdoor_sounding(ctx: Context) -> list[Task]:
    starting = " OR ".join(f'title: ^"{verb}"' for verb in sorted(outdoor_work.VERBS))
    tasks = TaskStore(ctx).where(
        f"{OPEN} AND weather IS NULL AND id IN (SELECT rowid FROM task_words WHERE task_words"
        f" MATCH ?) ORDER BY {queries.DUE_KEY}, id LIMIT 200",
        starting,
    )
    return [task for task in tasks if outdoor_work.outdoor_activity(task.title)]


def _hours(outlook: Prospects, need: Need, span: Interval) -> str:
    one_day = need.closes - max(need.opens, outlook.now) <= DAY + HOUR
    return wording.times(outlook, span) if one_day else wording.period(outlook, span)


def _window_lines(outlook: Prospects, need: Need, spans: Sequence[Interval]) -> list[Line]:
    names = [_hours(outlook, need, span) for span in spans[:MOST_WINDOWS]]
    width = max(map(len, names))
    return [
        line(
            "  ", Span(name.rjust(width), "good"), "  ", wording.weather_during(outlook, need, span)
        )
        for name, span in zip(names, spans, strict=False)
    ]


def _as_a_task(args: ActivityQuestion, activity: str, weather: str) -> Question:
    details = {name: args.get(name) for name in ("when", "place", "duration")}
    add = Call("tasks.add", {"title": activity, "weather": weather}).with_args(details)
    return Question(
        f"Add '{activity}' as a task that follows the forecast?", (Choice("Yes", (add,)),)
    )


def _credit(outlook: Prospects) -> list[Line]:
    return [*outlook.diary.warnings(), *source_lines(outlook.forecasts.values())]


def _data(
    outlook: Prospects, need: Need, good: Sequence[float], unfree: Sequence[float]
) -> dict[str, object]:
    def slot(span: Interval) -> SlotData:
        return {
            "start": outlook.local(span[0]).isoformat(),
            "end": outlook.local(span[1]).isoformat(),
        }

    spans = [(span, True) for span in stretches(good, need.length)]
    spans += [(span, False) for span in stretches(unfree, need.length)]
    windows: list[Window] = [
        {**slot(span), "weather": wording.weather_during(outlook, need, span), "free": free}
        for span, free in sorted(spans)
    ]
    assert need.place
    planned = slot((good[0], good[0] + need.length)) if good else None
    return {"place": need.place.to_data(), "windows": windows, "planned": planned}
