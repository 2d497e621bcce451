"""What every reader shares: dropping implausible values, and spreading periods over hours."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.model import FALLING, SKIES, Kind, Series, is_wet
from fairweather.weather.providers.catalog import Extent
from fairweather.weather.providers.limits import Budget
from fairweather.weather.units import KMH_IN_MS

FRESH_FOR = 15 * 60
LONGEST_SERIES = 20 * 24 * HOUR
LONGEST_GAP = 6 * HOUR  # readings further apart than this say nothing of the hours between
POOL = 4
TOO_COLD_FOR_RAIN = -4  # °C; Open-Meteo has called a trace at -14 drizzle

PLAUSIBLE = {name: row.plausible for name, row in MEASURES.items()} | {
    "daily_precipitation": (0, 2000)
}
OVER_A_PERIOD = (
    "precipitation",
    "precipitation_chance",
)  # these come in a Period, not at an instant


class Request(NamedTuple):
    service: Service
    extent: Extent
    budget: Budget
    earlier: Callable[[Place], "Report | None"]  # what this provider last sent, however old


class Report(NamedTuple):
    """One provider's forecast for one place. `latest` holds readings newer than the hour's."""

    series: Series
    latest: Mapping[str, Any] | None = None
    fresh_for: float = FRESH_FOR
    modified: str | None = None  # for If-Modified-Since


class Accumulation(NamedTuple):
    """What falls in the `hours` from `start`."""

    start: int
    hours: int
    amount: float | None
    kind: Kind | None
    chance: float | None = None


Fetched = dict[Place, Report | ServiceError]


@contextmanager
def reading(ctx: Context, service: Service) -> Iterator[None]:
    """A reply of the wrong shape is the service's failure; one that is read clears its record."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise ctx.http.failed(service, "sent a reply that could not be read") from None
    ctx.http.succeeded(service)


def plausible(
    name: str, values: Sequence[Any], scale: float = 1, shift: float = 0
) -> list[float | None]:
    """The values in the model's units, with None for any that is not a believable number."""
    lowest, highest = ((bound - shift) / scale for bound in PLAUSIBLE[name])
    kept = [v if type(v) in (int, float) and lowest <= v <= highest else None for v in values]
    if (scale, shift) == (1, 0):
        return kept
    return [None if value is None else round(value * scale + shift, 2) for value in kept]


def one(name: str, value: Any, scale: float = 1, shift: float = 0) -> float | None:
    return plausible(name, [value], scale, shift)[0]


def from_si(name: str, value: Any) -> float | None:
    """As `one`, from a provider that gives speeds in metres a second."""
    return one(name, value, KMH_IN_MS if MEASURES[name].unit == "km/h" else 1)


def settle_kind(
    said: Kind | None, wet: bool | None, temperature: float | None, cloud: float | None
) -> Kind | None:
    """Make the provider's word for the weather agree with its figures."""
    snow_below = TOO_COLD_FOR_RAIN if said == "rain" else 0
    if wet and (said == "rain" or said not in FALLING):
        return "snow" if temperature is not None and temperature < snow_below else "rain"
    if wet is False and said in FALLING and said != "thunderstorm":
        return None
    return None if said in SKIES and cloud is not None else said


def spread(
    points: Mapping[int, Mapping[str, float | None]], periods: Sequence[Accumulation]
) -> Series:
    """Hours from readings at instants and amounts over periods. Where those overlap, the first."""
    start = min(points) // HOUR * HOUR
    end = max(period.start + period.hours * HOUR for period in periods) if periods else start
    if max(max(points), end) - start > LONGEST_SERIES:
        raise ValueError("the times are too far apart")
    hours = range(start, max(end, max(points) // HOUR * HOUR), HOUR)
    names = {name for point in points.values() for name in point}
    columns: dict[str, list[Any]] = {name: _between(points, name, hours) for name in names}
    covering: dict[int, Accumulation] = {}
    for period in periods:
        for n in range(period.hours):
            covering.setdefault(period.start + n * HOUR, period)
    for i, hour in enumerate(hours):
        _, step, amount, said, chance = covering.get(hour, Accumulation(hour, 1, None, None))
        rate = None if amount is None else round(amount / step, 4)
        wet = None if rate is None else is_wet(rate, step)
        kind = settle_kind(said, wet, columns["temperature"][i], columns["cloud"][i])
        row = {"precipitation": rate, "precipitation_chance": chance, "kind": kind, "step": step}
        for name, value in row.items():
            columns.setdefault(name, []).append(value)
    return Series(start, without_empty(columns))


def without_empty(columns: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    return {name: each for name, each in columns.items() if each.count(None) < len(each)}


def _between(
    points: Mapping[int, Mapping[str, float | None]], name: str, hours: range
) -> list[float | None]:
    """Straight lines between neighbouring readings, and none across a missing one."""
    times = sorted(at for at in points if name in points[at])
    values = {at: points[at][name] for at in times}
    values.setdefault(times[0] // HOUR * HOUR, values[times[0]])
    for before, after in pairwise(times):
        first, last = values[before], values[after]
        if first is None or last is None or after - before > LONGEST_GAP:
            continue
        change = 0 if MEASURES[name].unit == "°" else last - first
        for at in range((before // HOUR + 1) * HOUR, after, HOUR):
            values[at] = round(first + change * (at - before) / (after - before), 1)
    return [values.get(hour) for hour in hours]


def one_by_one(places: Sequence[Place], fetch: Callable[[Place], Report]) -> Fetched:
    """For providers without batches. The first goes alone, so a sick one is asked only once."""

    def attempt(place: Place) -> Report | ServiceError:
        try:
            return fetch(place)
        except ServiceError as error:
            return error

    outcomes = [attempt(places[0])]
    if places[1:]:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(POOL) as pool:
            outcomes += pool.map(attempt, places[1:])
    return dict(zip(places, outcomes, strict=True))
