"""Phrases about weather that several replies share."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta

from fairweather.core.clock import HOUR
from fairweather.core.layout import shape_of
from fairweather.core.replies import Line, Span, Style, counted, line, listed
from fairweather.language.time.wording import describe_day, short_date
from fairweather.weather.model import SIMULATED, SKIES, Forecast, Hour, Summary
from fairweather.weather.providers.catalog import PROVIDERS
from fairweather.weather.units import Units

SIMULATED_NOTE = "This weather is simulated for the demo. It is not a forecast."
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
UV_LEVELS = ((3, "low"), (6, "moderate"), (8, "high"), (11, "very high"), (99, "extreme"))
MOST_SPELLS = 3

Spell = tuple[datetime, datetime]


def source_lines(forecasts: Iterable[Forecast], *, also: Sequence[str] = ()) -> list[Line]:
    """The end of every reply that shows weather: warnings, then credit to these and `also`."""
    shown = list(forecasts)
    sources = {forecast.source for forecast in shown}
    if SIMULATED in sources:
        return [line(Span(SIMULATED_NOTE, "warn"))]
    warnings = list(dict.fromkeys(remark for forecast in shown for remark in forecast.remarks))
    if ages := [f.now.timestamp() - f.fetched_at for f in shown if f.stale]:
        which = "this forecast is" if len(ages) == len(shown) else "some forecasts are"
        warnings.append(f"No weather service is answering, so {which} {_age(max(ages))} old.")
    credited = [*(each.credit for each in PROVIDERS if each.name in sources), *also]
    credited = list(dict.fromkeys([*credited, *(name for f in shown for name in f.credits)]))
    credit = [line(Span(f"Data: {listed(credited)}", "faint"))] if credited else []
    return [*(line(Span(warning, "warn")) for warning in warnings), *credit]


def day_summary(forecast: Forecast, day: date, units: Units) -> list[Line]:
    """A day in a line, with a second for when rain or snow is still to come. Names no source."""
    name, summary = forecast.place.short_name, forecast.day(day)
    if not summary or summary.high is None or day > forecast.last_day:
        return [line(f"{name}: there is no forecast for {describe_day(day, forecast.today)}.")]
    current = forecast.current if day == forecast.today else None
    now = f"{units.temperature(current.temperature)} now; " if current else ""
    ahead = forecast.hours(max(forecast.now, forecast.at(day)), forecast.at(day, 24))
    return [
        line(Span(f"{name}: ", "strong"), f"{now}{overview(summary, units)}."),
        *wet_lines(ahead, forecast.now, day),
    ]


def wet_lines(hours: Sequence[Hour], now: datetime, day: date) -> list[Line]:
    """A line on when rain or snow falls in these hours of a day, if any does."""
    if not (wet := [hour for hour in hours if hour.wet]):
        return []
    what = "Snow" if all(hour.snowy for hour in wet) else "Rain"
    return [line(Span(f"{what} {describe_spells(wet, now, day)}.", "rain"))]


def overview(summary: Summary, units: Units) -> str:
    """Such as "light rain (2.5 mm), 3 to 9°C, wind up to 20 km/h"."""
    fall = units.amount(summary.precipitation) if summary.precipitation else None
    if fall and summary.condition in (*SKIES, "fog"):
        fall += " of snow" if summary.snow == summary.precipitation else " of rain"
    parts = [
        f"{summary.condition or 'wet'} ({fall})" if fall else summary.condition,
        None if summary.high is None else units.temperatures(summary.low, summary.high),
        None if summary.wind_max is None else f"wind up to {units.speed(summary.wind_max)}",
    ]
    return ", ".join(filter(None, parts)) or "no readings"


def spells_of(hours: Iterable[Hour]) -> list[Spell]:
    """Runs of consecutive hours."""
    spells: list[Spell] = []
    for hour in hours:
        joins = spells and spells[-1][1] == hour.start
        spells.append((spells.pop()[0] if joins else hour.start, hour.end))
    return spells


def describe_spells(hours: Sequence[Hour], now: datetime, day: date | None) -> str:
    """Such as "from 14:00 to 17:00". Days are named unless the question was about one, `day`."""
    spells = spells_of(hours)
    if len(spells) <= MOST_SPELLS:
        phrases = [_describe_spell(spell, now, day) for spell in spells]
        return listed(phrases)
    if day:
        return f"on and off {_describe_spell((spells[0][0], spells[-1][1]), now, day)}"
    days = list(dict.fromkeys(hour.start.date() for hour in hours))
    if len(days) > 4:
        return f"on {len(days)} days, starting {short_day(days[0], now.date())}"
    return listed([on_day(days[0], now.date()), *(short_day(d, now.date()) for d in days[1:])])


def _describe_spell(spell: Spell, now: datetime, day: date | None) -> str:
    (start, end), today = spell, now.date()
    hours = (end - start).total_seconds() / HOUR
    midnight = (end.hour, end.minute) == (0, 0)
    if hours > 25 and not day:
        opens = "now" if start <= now < end else f"{clock(start)} {on_day(start.date(), today)}"
        return f"from {opens} to {spell_end(end, today)}"
    until = "midnight" if midnight else clock(end)
    if not day and not midnight and end.date() != start.date():
        until += f" {on_day(end.date(), today)}"
    if start <= now < end:
        return f"from now until {until}"
    when = "" if day else f"{on_day(start.date(), today)} "
    if start.hour == end.hour == 0 and 23 <= hours <= 25:
        return f"{when}all day"
    return f"{when}from {clock(start)} to {until}"


def spell_end(end: datetime, today: date) -> str:
    """Such as "16:00", "04:00 tomorrow" or "the end of Fri 15 Jan"."""
    if (end.hour, end.minute) == (0, 0):
        return f"the end of {short_day((end - timedelta(hours=1)).date(), today)}"
    return clock(end) if end.date() == today else f"{clock(end)} {on_day(end.date(), today)}"


def short_day(day: date, today: date) -> str:
    """As `describe_day`, without the year for a day that is near enough to be plain."""
    return short_date(day) if 1 < abs((day - today).days) < 150 else describe_day(day, today)


def on_day(day: date, today: date) -> str:
    words = short_day(day, today)
    return words if words.islower() else f"on {words}"


def clock(moment: datetime) -> str:
    return f"{moment:%H:%M}"


def in_own_clock(lines: Sequence[Line], units: Units) -> list[Line]:
    """With times as the user reads them. Only for our own words: a title may hold a time too."""

    def reworded(span: Span) -> Span:
        times = r"\b([01]\d|2[0-3]):[0-5]\d\b"
        text = re.sub(times, lambda found: units.clock(time.fromisoformat(found[0])), span.text)
        return span._replace(text=text)

    if not units.twelve_hour:
        return list(lines)
    return [each if shape_of(each) else tuple(map(reworded, each)) for each in lines]


def compass(degrees: float) -> str:
    return COMPASS[round(degrees / 45) % 8]


def uv_level(index: float) -> str:
    return f"{round(index)} ({next(name for below, name in UV_LEVELS if round(index) < below)})"


def temperature_style(celsius: float | None) -> Style:
    return "" if celsius is None or 5 <= celsius < 22 else "cold" if celsius < 5 else "warm"


def _age(seconds: float) -> str:
    if seconds < 5400:
        return counted(max(1, round(seconds / 60)), "minute")
    hours = round(seconds / HOUR)
    return counted(hours, "hour") if hours < 48 else counted(round(hours / 24), "day")
