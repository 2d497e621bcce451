"""Days as a table that fits 80 columns. A long range is shown by weeks or by months."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from fairweather.core.layout import Bar, table
from fairweather.core.replies import Line, Span
from fairweather.language.time.wording import month_of, short_date
from fairweather.weather.model import Summary
from fairweather.weather.units import MISSING, Units, percent
from fairweather.weather.wording import temperature_style

MOST_DAYS, MOST_TYPICAL_DAYS, MOST_DAYS_BY_WEEK = 17, 10, 100
LABEL, BAR = 13, 14


class Stretch(NamedTuple):
    label: str
    figures: Summary


def day_table(
    days: Sequence[Summary], units: Units, today: date, *, typical: bool = False, topic: str = ""
) -> list[Line]:
    rows = _rows(days, today, MOST_TYPICAL_DAYS if typical else MOST_DAYS)
    temperatures = [t for _, day in rows for t in (day.low, day.high) if t is not None]
    scale = min(temperatures, default=0), max(temperatures, default=0)
    columns = _columns(days, units, today, typical, topic)
    heading = [f"{'':{LABEL}}", *([] if typical else [f"{'':14}"]), " Low ", " " * BAR, " High"]
    heading += [title.rjust(width) for title, width, _ in columns]

    def cells(label: str, day: Summary) -> Iterator[Span | Bar]:
        low, high = (units.temperature(each, bare=True) for each in (day.low, day.high))
        yield Span(f"{label:{LABEL}}", "strong" if label == "Today" else "")
        if not typical:
            yield Span(f"{day.condition or MISSING:14}")
        yield Span(f"{low:>4} ", temperature_style(day.low))
        yield _bar(day, *scale)
        yield Span(f" {high:>4}", temperature_style(day.high))
        for n, (_, width, text) in enumerate(columns):
            yield Span(text(day).rjust(width), "rain" if n == 0 and day.precipitation else "")

    figures = range(1 if typical else 2, len(heading))
    return table(([*cells(*row)] for row in rows), heading, figures, BAR)


def _columns(
    days: Sequence[Summary], units: Units, today: date, typical: bool, topic: str
) -> list[tuple[str, int, Callable[[Summary], str]]]:
    def amount(day: Summary) -> str:
        return "dry" if day.precipitation == 0 else units.amount(day.precipitation)

    def chance(day: Summary) -> str:
        return percent(day.precipitation_chance) if day.day >= today else ""

    if typical:
        return [("Rain", 10, amount), ("Wet days", 10, chance)]
    third: list[tuple[str, int, Callable[[Summary], str]]] = []
    if topic == "humidity":
        third = [("Humid.", 8, lambda day: percent(day.humidity))]
    elif topic == "uv":
        third = [("UV", 8, lambda day: MISSING if day.uv is None else str(round(day.uv)))]
    elif any(day.precipitation_chance is not None and day.day >= today for day in days):
        third = [("Chance", 8, chance)]
    return [("Rain", 10, amount), *third, ("Wind", 10, lambda day: units.speed(day.wind_max))]


def _bar(day: Summary, lowest: float, highest: float) -> Span | Bar:
    """The day's range, against that of the whole table."""
    if day.low is None or day.high is None:
        return Span(" " * BAR)
    start, end = ((t - lowest) / (highest - lowest or 1) for t in (day.low, day.high))
    return Bar(start, end, temperature_style(day.high) or "good")


def _rows(days: Sequence[Summary], today: date, most_days: int) -> list[Stretch]:
    if len(days) <= most_days:
        return [
            Stretch("Today" if each.day == today else short_date(each.day), each) for each in days
        ]
    if len(days) <= MOST_DAYS_BY_WEEK:
        weeks = (days[n : n + 7] for n in range(0, len(days), 7))
        return [Stretch(_week_name(week[0].day, week[-1].day), _merged(week)) for week in weeks]
    months = (list(run) for _, run in groupby(days, lambda summary: summary.day.month))
    return [Stretch(f"{month_of(m[0].day)} {m[0].day.year}", _merged(m)) for m in months]


def _week_name(first: date, last: date) -> str:
    month = "" if first.month == last.month else f" {month_of(first)}"
    return short_date(first) if first == last else f"{first.day}{month}–{last.day} {month_of(last)}"


def _merged(days: Sequence[Summary]) -> Summary:
    """Mean lows and highs, the total rain, and the commonest conditions."""

    def known(name: str) -> list[float]:
        return [value for day in days if (value := getattr(day, name)) is not None]

    means = ("low", "high", "humidity", "uv", "precipitation_chance")
    figures = {name: sum(values) / len(values) for name in means if (values := known(name))}
    amounts, conditions = known("precipitation"), [day.condition for day in days]
    return Summary(
        days[0].start,
        days[-1].end,
        True,
        precipitation=sum(amounts) if len(amounts) == len(days) else None,
        wind_max=max(known("wind_max"), default=None),
        condition=max(conditions, key=conditions.count),
        **figures,
    )
