"""The weather.get action."""

from contextlib import suppress
from datetime import timedelta
from typing import cast

from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.replies import Line, Result, Span, line, plain
from fairweather.language.conditions.find import read_conditions
from fairweather.measures.conditions import Conditions
from fairweather.places.memory import LAST_PLACES
from fairweather.places.place import Place
from fairweather.places.resolve import resolve, rival_line
from fairweather.weather.manifest import LocatedQuestion, Weather, WeatherQuestion
from fairweather.weather.memory import TEMPERATURES
from fairweather.weather.model import SIMULATED, Summary
from fairweather.weather.outlook import Outlook, outlook_for
from fairweather.weather.period import Period
from fairweather.weather.providers.catalog import OPEN_METEO
from fairweather.weather.providers.limits import Budget
from fairweather.weather.replies import air
from fairweather.weather.replies.data import day_data, outlook_data
from fairweather.weather.replies.display import (
    BLANK,
    hour_lines,
    period_lines,
    present_lines,
    rough_lines,
)
from fairweather.weather.replies.table import day_table
from fairweather.weather.sources.forecasts import NoWeather
from fairweather.weather.sources.further_measures import add_measure
from fairweather.weather.subject import now_in, place_and_period
from fairweather.weather.sun import sun_on
from fairweather.weather.units import Units, units_of
from fairweather.weather.wording import source_lines

DAYS_AT_A_GLANCE = 3
AIR_PATIENCE = 1.5  # seconds, when nobody asked about the air


def look_up(ctx: Context, args: WeatherQuestion) -> LocatedQuestion:
    """No place stays no place, so that a watch follows the user's trips and moves."""
    words = args.get("place", "").strip()
    if not words or Place.from_ref(words):
        return cast(LocatedQuestion, args)
    resolved = resolve(ctx, words)
    located = cast(LocatedQuestion, args | {"place": resolved.place.ref})
    if rivals := rival_line(resolved):
        located["rivals"] = plain([rivals])
    return located


def get(ctx: Context, args: LocatedQuestion) -> Result:
    topic = args.get("topic")
    place, period = place_and_period(ctx, args)
    if topic == "sunrise" or topic == "sunset":
        opening, body, data, ending = _about_sun(ctx, args, place, period)
    else:
        opening, body, data, ending = _about_weather(ctx, args, place, period)
    ctx.memory[LAST_PLACES] = [place.ref]
    rivals = [] if ctx.origin == "runner" else [args.get("rivals")]
    return Result(
        data,
        [
            *([line(Span(opening, "strong")), BLANK] if opening else []),
            line(Span(place.full_name, "accent")),
            *body,
            BLANK,
            *(line(Span(text, "faint")) for text in rivals if text),
            *ending,
        ],
    )


Parts = tuple[str | None, list[Line], Weather, list[Line]]  # the answer, body, data and credit


def _about_sun(ctx: Context, args: WeatherQuestion, place: Place, period: Period) -> Parts:
    """The times are calculated, so they come even when the day's weather can't be had."""
    from fairweather.weather.replies.sun_reply import sun_answer, sun_lines

    now, event = now_in(ctx, place), args["topic"]
    opening, body = (
        sun_answer(event, place, period.days[0], now),
        sun_lines(place, period, now.date()),
    )
    note = line(Span("The times are calculated for a level horizon.", "faint"))
    try:
        outlook = outlook_for(ctx, place, period, False, Budget())
    except NoWeather:
        data: Weather = {
            "place": place.to_data(),
            "source": "calculated",
            "stale": False,
            "fetched_at": now.isoformat(),
            "basis": "forecast",
            "days": [day_data(place, Summary(*window, False)) for window in period.windows],
        }
        return opening, body, data, [note]
    moment = getattr(sun_on(place, period.days[0]), event)
    hour = outlook.forecast.hour_at(moment) if moment and len(period.days) == 1 else None
    if hour and hour.temperature is not None:
        body += hour_lines(f"At {event}", hour, units_of(ctx, args.get("units")))[:1]
    return opening, body, outlook_data(outlook), [note, *_credit(outlook)]


def _about_weather(ctx: Context, args: WeatherQuestion, place: Place, period: Period) -> Parts:
    topic, units, budget = args.get("topic"), units_of(ctx, args.get("units")), Budget()
    looks_back = args.get("past", False) or topic == "rainfall"
    # The one provider that has the past is also the only one that has UV.
    needs_past = topic == "uv" or (looks_back and period.start < now_in(ctx, place))
    words = args.get("condition", "").strip()
    stated = read_conditions(words, units.imperial) if words else None
    outlook = outlook_for(ctx, place, period, needs_past, budget, stated.measures if stated else ())
    if topic == "air":
        add_measure(ctx, [outlook.forecast], "air", budget)
    data, is_question = outlook_data(outlook), bool(topic or stated)
    at_a_glance = not is_question and (period.shape == "now" or not args.get("when", "").strip())
    opening = None
    if topic == "air":
        opening = _about_air(outlook, data)
    elif is_question:
        opening = _about_topic(ctx, args, stated, outlook, units, data)
    if at_a_glance:
        body = _at_a_glance(ctx, outlook, units, data, budget)
    else:
        body = period_lines(outlook, units, topic)
    _remember_temperatures(ctx, data, period)
    gaps = [line(Span(gap, "warn")) for gap in outlook.gaps]
    return opening, body, data, [*rough_lines(outlook), *gaps, *_credit(outlook)]


def _credit(outlook: Outlook) -> list[Line]:
    also = [OPEN_METEO.credit] * outlook.used_archive
    if outlook.climate:
        also.append(outlook.climate.credit)
    is_forecast = outlook.forecast.series.length or outlook.forecast.source == SIMULATED
    return source_lines([outlook.forecast] if is_forecast else [], also=also)


def _at_a_glance(
    ctx: Context, outlook: Outlook, units: Units, data: Weather, budget: Budget
) -> list[Line]:
    forecast, quality = outlook.forecast, None
    if forecast.source in (OPEN_METEO.name, SIMULATED) and not forecast.stale:
        short = Budget(min(AIR_PATIENCE, budget.left))
        with suppress(ServiceError):
            add_measure(ctx, [forecast], "air", short)
        quality = air.worst_air(forecast, [forecast.hour_at(forecast.now)])
    if quality:
        data["air"] = quality
    lines = present_lines(outlook, units, quality)
    coming = (forecast.today + timedelta(days=n + 1) for n in range(DAYS_AT_A_GLANCE))
    days = [
        summary for day in coming if day <= forecast.last_day and (summary := forecast.day(day))
    ]
    if outlook.period.shape == "now" or not days:
        return lines
    data["days"] += [day_data(forecast.place, summary) for summary in days]
    return [*lines, BLANK, *day_table(days, units, forecast.today)]


def _about_air(outlook: Outlook, data: Weather) -> str:
    period, forecast = outlook.period, outlook.forecast
    start = forecast.now if period.start < forecast.now < period.end else period.start
    quality = air.worst_air(forecast, [forecast.hour_at(start), *forecast.hours(start, period.end)])
    reach = f" It is forecast for {air.DAYS} days only."
    if not quality:
        return f"I have no air quality {period.label}.{reach}"
    data["air"] = quality
    worst = "" if period.shape in ("now", "moment") else " at worst"
    figure = f"{quality['index']:.0f} on the {quality['scale']} index"
    cut_short = (period.days[-1] - forecast.today).days >= air.DAYS
    return f"Air quality {period.label}: {quality['level']}{worst} ({figure}).{reach * cut_short}"


def _about_topic(
    ctx: Context,
    args: WeatherQuestion,
    conditions: Conditions | None,
    outlook: Outlook,
    units: Units,
    data: Weather,
) -> str:
    from fairweather.weather.replies.answers import answer
    from fairweather.weather.replies.question import Asked
    from fairweather.weather.replies.verdicts import Topic, stated

    period, now, windows = outlook.period, outlook.forecast.now, outlook.period.windows
    topic: str | Topic = args.get("topic", "")
    if conditions:
        topic = stated(" ".join(args["condition"].split()), conditions)
    if period.start < now < period.end:
        if args.get("past"):
            windows = period.within(period.start, now)
        elif topic not in ("rainfall", "temperature"):
            windows = period.within(now, period.end)
    hot, cold = (ctx.learned.get("comfort", limit) for limit in ("warmest", "coldest"))
    yes_or_no = args.get("yes_or_no", False)
    found = answer(
        topic, Asked(outlook, windows, outlook.hours(windows), units, yes_or_no, hot, cold)
    )
    if yes_or_no:
        data["answer"] = found.yes
    return found.text


def _remember_temperatures(ctx: Context, data: Weather, period: Period) -> None:
    shown = [hour["temperature"] for hour in data.get("hours", [])]
    if period.shape == "days" or not shown:
        shown = [reading for day in data["days"] for reading in (day["low"], day["high"])]
    known = [reading for reading in shown if reading is not None]
    ctx.memory[TEMPERATURES] = [min(known), max(known)] if known else []
