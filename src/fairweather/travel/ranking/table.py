"""A ranking as a table that fits 80 columns."""

from collections.abc import Callable, Iterator, Sequence

from fairweather.core import layout
from fairweather.core.replies import Line, Span, Style
from fairweather.places.place import Place
from fairweather.travel.destinations.reach import Reach
from fairweather.travel.ranking import wording
from fairweather.travel.ranking.order import RankedCity
from fairweather.travel.ranking.scoring import label
from fairweather.weather.units import MISSING, Units
from fairweather.weather.wording import temperature_style

WIDTH, POSITION = 80, 5
SHORT_COUNTRIES = {"GB": "UK", "AE": "UAE"}  # others are cut to two letters if need be
SKY = "Sky"  # the one column of words

Column = tuple[str, Callable[[RankedCity], Span]]


def table(rows: Sequence[tuple[int, RankedCity]], units: Units, reach: Reach | None) -> list[Line]:
    """Each entry comes with its position in the ranking."""
    entries = [entry for _, entry in rows]
    columns = [
        _padded(heading, [*map(cell, entries)]) for heading, cell in _columns(entries, units, reach)
    ]
    room = WIDTH - POSITION - sum(max(len(cell.text) for cell in column) for column in columns)
    names = [_fitted(entry.place, room) for entry in entries]
    width = max(map(len, [*names, "Place"]))
    headings, *figures = zip(*columns, strict=True)
    cells = [
        (Span(f"{at:>3}  ", "faint"), Span(name.ljust(width), "strong" if at == 1 else ""), *rest)
        for (at, _), name, rest in zip(rows, names, figures, strict=True)
    ]
    heading = [" " * POSITION, "Place".ljust(width), *(each.text for each in headings)]
    on_the_right = [at for at, text in enumerate(heading) if at != 1 and text.strip() != SKY]
    return layout.table(cells, heading, on_the_right)


def score_style(score: float) -> Style:
    return "good" if score >= 70 else "bad" if label(score) == "poor" else ""


def _columns(entries: Sequence[RankedCity], units: Units, reach: Reach | None) -> Iterator[Column]:
    first = entries[0]
    yield "Score", lambda e: Span(str(round(e.score.value)), score_style(e.score.value))
    if reach:
        yield "Away", lambda e: _away(e, reach)
    if first.snow_depth is not None:
        yield "Snow", lambda e: Span(wording.depth(e.snow_depth or 0, units))
    yield "Temp", lambda e: _temperatures(e, units)
    if first.typical:
        yield (
            "Rain",
            lambda e: Span(wording.month_of_rain(e.typical.rain if e.typical else 0, units)),
        )
        yield "Wet days", lambda e: _whole(e.typical and e.typical.wet_days)
        if not reach:
            yield "Sun/day", lambda e: _whole(e.typical and e.typical.sun_hours, " h")
        return
    if not (reach and first.snow_depth is not None):
        several = any(len(entry.stay.days) > 1 for entry in entries)
        yield "Rain/day" if several else "Rain", lambda e: _amount(e.weather.precipitation, units)
    if not reach:
        yield "Wind", lambda e: Span(units.speed(e.weather.wind_speed))
    yield SKY, lambda e: Span(e.weather.condition)


def _padded(heading: str, cells: list[Span]) -> list[Span]:
    column = [Span(heading), *cells]
    width = 0 if heading == SKY else max(len(cell.text) for cell in column)
    return [cell._replace(text=f"  {cell.text:>{width}}") for cell in column]


def _away(entry: RankedCity, reach: Reach) -> Span:
    if not (journey := entry.journey):
        return Span(MISSING)
    distance = reach.distance(journey.km).replace("miles", "mi")
    return Span(f"{distance}, {wording.hours_of(journey)}" if journey.hours else distance)


def _temperatures(entry: RankedCity, units: Units) -> Span:
    day = entry.weather
    return Span(units.temperatures(day.low, day.high), temperature_style(day.temperature))


def _whole(figure: object, unit: str = "") -> Span:
    return Span(f"{figure:.0f}{unit}" if isinstance(figure, float) else MISSING)


def _amount(mm: float, units: Units) -> Span:
    return Span(units.amount(round(mm) if mm >= 10 else mm), "rain") if mm else Span("dry")


def _fitted(place: Place, room: int) -> str:
    """The country is shortened first, and then the city."""
    if len(name := wording.city_name(place)) <= room and place.country not in SHORT_COUNTRIES:
        return name
    country = SHORT_COUNTRIES.get(place.country, place.country)
    ending = f", {country}" if country else ""
    room -= len(ending)
    name = place.short_name if len(place.short_name) <= room else place.name
    return (name if len(name) <= room else f"{name[: room - 1]}…") + ending
