"""The one source of typical weather, so that a ranking and a single place always agree."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.replies import Line, Span, line
from fairweather.places.place import Place
from fairweather.weather.climate import recorded, stations
from fairweather.weather.climate.months import ARCHIVE, DAYS_IN, Climate
from fairweather.weather.model import Summary, days_from, wall_clock

IN_THE_DEMO = "This is the demo: where there is no station, the weather is simulated."


class Climates(NamedTuple):
    found: dict[Place, Climate]  # in the order asked
    trouble: ServiceError | None  # why the others have none


def climates_of(ctx: Context, places: Sequence[Place], months: Sequence[int]) -> Climates:
    """For consecutive months."""
    known, trouble = stations.measured(places), None

    def lacking() -> list[Place]:
        kept = {p: recorded.kept(ctx, p, months) for p in places if p not in known}
        known.update({place: climate for place, climate in kept.items() if climate})
        return [place for place in places if place not in known]

    if wanted := lacking():
        try:
            recorded.fetch(ctx, wanted, months)
        except ServiceError as error:
            trouble = error
        trouble = (
            (trouble or ServiceError(ARCHIVE, "has no usable readings")) if lacking() else None
        )
    return Climates({place: known[place] for place in places if place in known}, trouble)


def climate_of(ctx: Context, place: Place, months: Sequence[int]) -> Climate:
    found, trouble = climates_of(ctx, [place], months)
    if trouble:
        raise trouble
    return found[place]


def typical_lines(ctx: Context, climates: Sequence[Climate]) -> list[Line]:
    """Ends a reply that shows these. The station is named if there is only one."""
    if not climates:
        return []
    sources = dict.fromkeys(each.source if climates[1:] else each.credit for each in climates)
    credit = line(Span(f"Typical weather, not a forecast. Data: {'; '.join(sources)}", "faint"))
    return [credit, line(Span(IN_THE_DEMO, "warn"))] if ctx.demo else [credit]


def months_of(days: Sequence[date]) -> list[int]:
    return list(dict.fromkeys(day.month for day in days))


def typical_days(
    ctx: Context, place: Place, first: date, last: date
) -> tuple[list[Summary], Climate]:
    """Each day as its month's average. Its `precipitation_chance` is the share of wet days."""
    days = days_from(first, last)
    climate = climate_of(ctx, place, months_of(days))
    return [
        Summary(
            wall_clock(place, day),
            wall_clock(place, day, 24),
            True,
            month.low,
            month.high,
            precipitation=round(month.rain / length, 1),
            precipitation_chance=month.wet_days and min(100, round(100 * month.wet_days / length)),
        )
        for day in days
        for month, length in [(climate.months[day.month], DAYS_IN[day.month])]
    ], climate
