"""The body of a weather reply, in the form that suits its period."""

from collections.abc import Sequence
from datetime import date, timedelta

from fairweather.core.replies import Line, Span, capital, line
from fairweather.language.time.wording import short_date
from fairweather.places.place import Place
from fairweather.weather.manifest import AirData
from fairweather.weather.model import Hour, Summary
from fairweather.weather.outlook import Outlook
from fairweather.weather.replies.chart import hourly_chart
from fairweather.weather.replies.table import day_table
from fairweather.weather.sun import sun_on
from fairweather.weather.units import Units, percent
from fairweather.weather.wording import (
    clock,
    compass,
    overview,
    temperature_style,
    uv_level,
    wet_lines,
)

BLANK = line()
TYPICAL = "Typical weather for the month, not a forecast:"


def present_lines(outlook: Outlook, units: Units, air: AirData | None) -> list[Line]:
    """Conditions now, today in a line or two, and the next 24 hours."""
    forecast = outlook.forecast
    current, today = forecast.current, forecast.day(forecast.today)
    lines = hour_lines(f"Now ({clock(forecast.now)})", current, units, air) if current else []
    if today:
        rest = forecast.hours(forecast.now, today.end)
        lines += [
            _overview_line("today", today, outlook, units),
            *wet_lines(rest, forecast.now, forecast.today),
        ]
    lines.append(_details([sun_times(forecast.place, forecast.today)]))
    ahead = forecast.hours(forecast.now, forecast.now + timedelta(hours=24))[:24]
    return [*lines, BLANK, *hourly_chart(ahead, units)] if ahead else lines


def period_lines(outlook: Outlook, units: Units, topic: str | None) -> list[Line]:
    period, forecast, known = outlook.period, outlook.forecast, outlook.known
    hours = outlook.hours(period.windows) if period.shape != "days" else []
    lines: list[Line] = []
    if period.shape in ("now", "moment") and hours:
        lines = hour_lines(capital(period.label).removeprefix("On "), hours[0], units)
    elif period.shape == "days" and known:
        lines = day_table(known, units, forecast.today, topic=topic or "")
        times = {(clock(start), clock(end)) for start, end in period.windows}
        if len(times) == 1 and (each := times.pop()) != ("00:00", "00:00"):
            lines.insert(0, line(f"Each day from {each[0]} to {each[1]}:"))
    elif known:
        day = period.days[0]
        lines = [
            _overview_line(period.label, known[0], outlook, units),
            *([] if topic else wet_lines(hours, forecast.now, day)),
            _day_details(known[0], forecast.place, period.shape == "day"),
            BLANK,
            *hourly_chart(hours, units, topic),
        ]
    if outlook.typical:
        table = day_table(outlook.typical, units, forecast.today, typical=True)
        lines += [*[BLANK] * bool(lines), line(Span(TYPICAL, "warn")), *table]
    return lines


def rough_lines(outlook: Outlook) -> list[Line]:
    """A warning when the times given for rain are only those of a provider's long steps."""
    hours = outlook.hours(outlook.period.windows)
    step = max((hour.step or 1 for hour in hours if hour.wet), default=1)
    text = (
        f"{outlook.forecast.source} gives this rain in {step}-hour steps, so its times are rough."
    )
    return [line(Span(text, "faint"))] if step > 1 else []


def hour_lines(label: str, hour: Hour, units: Units, air: AirData | None = None) -> list[Line]:
    temperature, felt = units.temperature(hour.temperature), units.temperature(hour.feels_like)
    feels = hour.feels_like is not None and felt != temperature
    wind = f"wind {units.speed(hour.wind_speed)}"
    if hour.wind_direction is not None:
        wind += f" {compass(hour.wind_direction)}"
    if (hour.wind_gusts or 0) >= (hour.wind_speed or 0) + 15:
        wind += f", gusts {units.speed(hour.wind_gusts, bare=True)}"
    return [
        line(
            Span(f"{label}: ", "strong"),
            Span(temperature, temperature_style(hour.temperature) or "strong"),
            f", feels like {felt}" if feels else "",
            f", {hour.condition}" if hour.condition else "",
            f" ({units.amount(hour.precipitation)} an hour)" if hour.wet else "",
        ),
        _details(
            [
                None if hour.wind_speed is None else wind,
                None if hour.humidity is None else f"humidity {percent(hour.humidity)}",
                f"UV {uv_level(hour.uv)}" if hour.uv and hour.uv > 0.5 else None,
                f"air {air['level']}" if air else None,
            ]
        ),
    ]


def sun_times(place: Place, day: date) -> str:
    sun = sun_on(place, day)
    if not (sun.sunrise and sun.sunset):
        return f"the sun does not {'set' if sun.always_up else 'rise'}"
    hours, minutes = divmod((sun.sunset - sun.sunrise) // timedelta(minutes=1), 60)
    length = f"{hours} h {minutes:02} min of daylight"
    return f"sunrise {clock(sun.sunrise)}, sunset {clock(sun.sunset)} ({length})"


def _overview_line(label: str, summary: Summary, outlook: Outlook, units: Units) -> Line:
    if outlook.period.shape == "day" and label in ("tomorrow", "yesterday"):
        label += f", {short_date(summary.day)}"
    if not summary.complete:
        late = summary.start > outlook.period.start or outlook.period.shape == "now"
        label += f" (from {clock(summary.start)})" if late else f" (until {clock(summary.end)})"
    title = capital(label.removeprefix("on "))
    return line(Span(f"{title}: ", "strong"), overview(summary, units))


def _day_details(summary: Summary, place: Place, whole_day: bool) -> Line:
    return _details(
        [
            sun_times(place, summary.day).partition(" (")[0] if whole_day else None,
            None if summary.humidity is None else f"humidity {percent(summary.humidity)}",
            f"UV up to {uv_level(summary.uv)}" if summary.uv and summary.uv > 0.5 else None,
        ]
    )


def _details(parts: Sequence[str | None]) -> Line:
    return line(" · ".join(capital(part) for part in parts if part))
