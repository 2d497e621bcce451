"""A warning: told once for each spell of the weather that a watch waits for, and ahead of it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fairweather.core.calls import Call
from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import capital, counted, plain
from fairweather.language.conditions import Conditions, read_conditions
from fairweather.places.place import Place
from fairweather.watches.reports import Finding
from fairweather.watches.store import Condition, Watch
from fairweather.watches.subjects import TRAVEL, describe, places_of
from fairweather.weather.forecasts import forecasts_for
from fairweather.weather.matching import MISSING, episodes, hour_faults, thresholds
from fairweather.weather.model import Forecast, Hour
from fairweather.weather.units import Units, is_imperial, units_of
from fairweather.weather.wording import describe_spells, source_lines

# Looked at beyond the next check. From early evening it reaches to the end of the next day.
AHEAD = timedelta(hours=30)
# A spell has ended after this long without its weather. Three frosty nights are one spell, but
# rain that returns after a dry half-day is another.
LULL, LULL_IN_RAIN = timedelta(hours=24), timedelta(hours=12)
MOST_PLACES = 5
NOTABLE_WIND = 20  # km/h


class Match(NamedTuple):
    forecast: Forecast
    hours: list[Hour]


def read_condition(ctx: Context, words: str, call: Call) -> tuple[Condition, str]:
    """The condition to store, and a sentence on how it will be judged."""
    condition = Condition(" ".join(words.split()), is_imperial(ctx))
    meanings = thresholds(read_conditions(*condition), units_of(ctx))
    assumed = f" {capital('; '.join(meanings))}." if meanings else ""
    cities = len(places_of(ctx, call)) if call.action == TRAVEL else 1
    act = f"I'll check {cities} cities and tell" if cities > 1 else "I'll tell"
    return condition, f"{act} you about a day ahead, once for each spell of it.{assumed}"


def check(ctx: Context, watch: Watch) -> Finding:
    assert watch.condition
    conditions = read_conditions(*watch.condition)
    start, end = _period(ctx, watch)
    forecasts = _forecasts(ctx, watch, conditions, end)
    stale = all(forecast.stale for forecast in forecasts.values())
    matches = [_matching(forecast, conditions, start, end) for forecast in forecasts.values()]
    hours = sorted((hour for match in matches for hour in match.hours), key=lambda h: h.start)
    if not hours:
        _require_readings(forecasts, conditions, ctx.clock.now())
        return Finding("None is in sight.", False, watch.told, stale)
    lull = LULL_IN_RAIN if conditions.falling or conditions.min_rain else LULL
    news_from, told = _new_spell(hours, watch.told and from_stamp(watch.told), lull)
    if news_from:
        matches = [m._replace(hours=[h for h in m.hours if h.start >= news_from]) for m in matches]
    text = _wording(ctx, watch, [match for match in matches if match.hours])
    return Finding(text, news_from is not None, to_stamp(told), stale)


def _period(ctx: Context, watch: Watch) -> tuple[datetime, datetime]:
    now, schedule = ctx.clock.now().astimezone(UTC), watch.schedule
    end = (schedule.after(now) or now) + AHEAD
    if schedule.opens and schedule.until:
        return max(now, from_stamp(schedule.opens)), min(end, from_stamp(schedule.until))
    return now, end


def _forecasts(
    ctx: Context, watch: Watch, conditions: Conditions, end: datetime
) -> Mapping[Place, Forecast]:
    full = watch.call.action != TRAVEL or bool(conditions.spells)
    through = None if full else (end + timedelta(hours=14)).date()  # in any zone
    return forecasts_for(ctx, places_of(ctx, watch.call), full=full, through=through)


def _matching(forecast: Forecast, conditions: Conditions, start: datetime, end: datetime) -> Match:
    around = timedelta(hours=max((spell.hours for spell in conditions.spells), default=0))
    runs = episodes(forecast.hours(start - around, end + around), conditions)
    return Match(forecast, [h for run in runs for h in run if h.end > start and h.start <= end])


def _require_readings(
    forecasts: Mapping[Place, Forecast], conditions: Conditions, now: datetime
) -> None:
    """Silence must mean that none is coming, and not that there was no way to tell."""
    hours = (hour for each in forecasts.values() for hour in each.hours(now, now + AHEAD))
    if all(MISSING in hour_faults(hour, conditions) for hour in hours):
        raise FairweatherError("The forecast lacks the readings that this watch needs.")


def _new_spell(
    hours: Sequence[Hour], told: datetime | None, lull: timedelta
) -> tuple[datetime | None, datetime]:
    """When an untold spell starts, if one does, and how far the user will then have been told."""
    first = None
    for hour in hours:
        if told is None or hour.start - told >= lull:
            first = first or hour.start
        told = max(told or hour.end, hour.end)
    assert told
    return first, told


def _wording(ctx: Context, watch: Watch, matches: list[Match]) -> str:
    subject = describe(ctx, watch).removeprefix("when ")
    units, heading = units_of(ctx), f"{capital(subject)} ({watch.name}):"
    if watch.call.action != TRAVEL:
        lines = [f"{heading} {_when_and_how(matches[0], units)}."]
    else:
        best = sorted(matches, key=lambda match: -len(match.hours))[:MOST_PLACES]
        lines = [heading]
        lines += [f"{m.forecast.place.short_name}: {_when_and_how(m, units)}." for m in best]
        if more := len(matches) - len(best):
            lines.append(f"And {counted(more, 'other place')}.")
    return "\n".join([*lines, plain(source_lines(match.forecast for match in matches))])


def _when_and_how(match: Match, units: Units) -> str:
    """In the place's own time."""
    parts = [describe_spells(match.hours, match.forecast.now, None)]
    if degrees := [hour.temperature for hour in match.hours if hour.temperature is not None]:
        parts.append(units.temperatures(min(degrees), max(degrees)))
    if amount := sum(hour.precipitation or 0 for hour in match.hours):
        parts.append(f"{units.amount(amount)} in all")
    if (wind := max(hour.wind_speed or 0 for hour in match.hours)) >= NOTABLE_WIND:
        parts.append(f"wind up to {units.speed(wind)}")
    return ", ".join(parts)
