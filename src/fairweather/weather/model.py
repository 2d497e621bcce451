"""One forecast for every provider: °C, km/h, mm and %, true instants, and None for missing."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any, Literal, NamedTuple

from fairweather.core.clock import HOUR
from fairweather.measures.table import Scale
from fairweather.places.place import Place
from fairweather.weather.severity import dangerous_hours
from fairweather.weather.sun import is_daylight, local_time

SIMULATED = "simulated"  # the source of the demo's weather
DAYTIME = (9, 18)
WET = 0.1  # mm in a provider's period; less is a trace
ENOUGH = 0.75  # the share of a period's readings needed to sum it up
EUROPE = (  # how its time zones begin
    *("Europe/", "Arctic/", "Asia/Nicosia", "Asia/Famagusta"),
    *(f"Atlantic/{isle}" for isle in ("Azores", "Canary", "Faroe", "Madeira", "Reykjavik")),
)

# What amounts and cloud cover can't tell. It names the sky only where cloud cover is missing.
Sky = Literal["clear", "mostly clear", "partly cloudy", "overcast"]
Kind = Literal["fog", "rain", "sleet", "snow", "freezing rain", "thunderstorm"] | Sky
SKIES: dict[Kind, int] = {"clear": 20, "mostly clear": 50, "partly cloudy": 80, "overcast": 101}
SEVERE: tuple[Kind, ...] = ("thunderstorm", "freezing rain")
FROZEN: tuple[Kind, ...] = ("snow", "sleet")
FALLING: tuple[Kind, ...] = (*FROZEN, "rain", *SEVERE)


class _Reading:
    """Lets code that is about one measure write `hour.uv`. A measure needs none to be used."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, hour: "Hour", owner: type) -> float | None:
        return hour.readings.get(self._name)


class _HourFields(NamedTuple):
    start: datetime
    end: datetime
    daylight: bool  # the sun is up halfway through
    readings: Mapping[str, float | None] = {}  # by the measure's name
    kind: Kind | None = None
    step: int | None = None  # 3 or 6 where a provider's longer period was spread over its hours
    scale: Scale | None = None  # that its indexes are on
    hazards: tuple[str, ...] = ()  # of severity.KINDS


class Hour(_HourFields):
    """The hour from `start`. Amounts fall within it; the other readings are those at its start.

    Times are the place's, with a fixed offset, so they add and compare as instants.
    """

    __slots__ = ()
    temperature = _Reading()
    feels_like = _Reading()
    humidity = _Reading()
    cloud = _Reading()
    precipitation = _Reading()
    precipitation_chance = _Reading()
    wind_speed = _Reading()
    wind_gusts = _Reading()
    wind_direction = _Reading()
    uv = _Reading()

    @property
    def wet(self) -> bool | None:
        """Whether rain or snow falls. None if that is not known."""
        amount = self.readings.get("precipitation")
        return None if amount is None else is_wet(amount, self.step)

    @property
    def snowy(self) -> bool:
        return self.kind in FROZEN

    @property
    def condition(self) -> str | None:
        """Such as "partly cloudy" or "heavy rain"."""
        return _condition(self.kind, self.precipitation, self.cloud)


class Summary(NamedTuple):
    """The known hours of a period. A figure is None if too many of its readings are missing."""

    start: datetime
    end: datetime
    complete: bool  # False if the data starts or ends well inside the period asked for
    low: float | None = None
    high: float | None = None
    temperature: float | None = None  # the mean, as are the next four
    feels_like: float | None = None
    humidity: float | None = None
    cloud: float | None = None
    wind_speed: float | None = None
    wind_max: float | None = None
    wind_gusts: float | None = None
    precipitation: float | None = None  # the total; None if any hour's is missing
    precipitation_chance: float | None = None  # the highest
    snow: float | None = None  # the part of the total that is snow or sleet
    uv: float | None = None  # the highest
    condition: str | None = None

    @property
    def day(self) -> date:
        return self.start.date()


class Series(NamedTuple):
    """Consecutive hours from the timestamp `start`, as a list for each measure present.

    "kind" and "step" are columns too.
    """

    start: int
    columns: Mapping[str, Sequence[Any]]

    @property
    def length(self) -> int:
        return max(map(len, self.columns.values()), default=0)

    def has_temperatures_from(self, timestamp: float) -> bool:
        """Whether this is a usable forecast at that time."""
        index = int((timestamp - self.start) // HOUR)
        ahead = self.columns.get("temperature", ())[max(index, 0) :]
        return index >= -6 and any(value is not None for value in ahead)

    def after(self, earlier: "Series") -> "Series":
        """This series, with the hours before it taken from another."""
        before = max(0, (self.start - earlier.start) // HOUR)
        columns = {
            name: [
                *[*earlier.columns.get(name, ()), *[None] * before][:before],
                *self.columns.get(name, [None] * self.length),
            ]
            for name in {*self.columns, *earlier.columns}
        }
        return Series(self.start - before * HOUR, columns)

    def beside(self, other: "Series") -> "Series":
        """This series, with another's columns for the same hours."""
        shift, length = (self.start - other.start) // HOUR, self.length
        added = {
            name: [
                column[i] if 0 <= i < len(column) else None for i in range(shift, shift + length)
            ]
            for name, column in other.columns.items()
        }
        return Series(self.start, {**self.columns, **added})


class Forecast:
    """Hours and days are those of the place, and are built only when asked for."""

    def __init__(
        self,
        place: Place,
        source: str,
        series: Series,
        *,
        fetched_at: float,
        now: float,
        latest: Mapping[str, Any] | None = None,
        stale: bool = False,
        remarks: Sequence[str] = (),
    ) -> None:
        self.place = place
        self.source = source  # "Open-Meteo", "MET Norway", "OpenWeatherMap" or "simulated"
        self.fetched_at = fetched_at
        self.stale = stale  # no provider answered, so this is the last forecast that one gave
        self.remarks = remarks  # what the user should hear, such as a refused key
        self.now = local_time(int(now), place.zone)
        self.today = self.now.date()
        self.series = series
        self.scale = scale_of(place)
        self.credits: list[str] = []  # for readings that are not the source's own
        self._latest = latest
        self._dangers: tuple[Series, dict[int, tuple[str, ...]]] | None = None

    def add(self, series: Series) -> None:
        self.series = self.series.beside(series)
        vars(self).pop("current", None)

    @cached_property
    def current(self) -> Hour | None:
        """Conditions now. Its precipitation is a rate, in mm an hour."""
        hour = self.hour_at(self.now)
        if not self._latest or self.stale:
            return hour if hour and hour.temperature is not None else None
        daylight = is_daylight(self.place, self.now.timestamp())
        hour, latest = hour or Hour(self.now, self.now, daylight), dict(self._latest)
        kind = latest.pop("kind", hour.kind)
        readings = {**hour.readings, **latest}
        return Hour(hour.start, hour.end, daylight, readings, kind, None, self.scale, hour.hazards)

    def hours(self, start: datetime | None = None, end: datetime | None = None) -> list[Hour]:
        """The known hours that overlap the period, past ones too; by default all of them."""
        first = 0 if start is None else self._index(start.timestamp())
        last = self.series.length if end is None else self._index(end.timestamp() + HOUR - 1)
        zone, origin = self.place.zone, self.series.start
        edges = [local_time(origin + i * HOUR, zone) for i in range(first, last + 1)]
        names = [name for name in self.series.columns if name not in ("kind", "step")]
        rows = zip(
            *(self._column(name, first, last) for name in ("kind", "step", *names)), strict=True
        )
        hours, dangers = [], self._dangerous_hours()
        for i, (kind, step, *values) in enumerate(rows):
            daylight = is_daylight(self.place, origin + (first + i + 0.5) * HOUR)
            readings = dict(zip(names, values, strict=True))
            rest = kind, step, self.scale, dangers.get(first + i, ())
            hours.append(Hour(edges[i], edges[i + 1], daylight, readings, *rest))
        return hours

    def _dangerous_hours(self) -> dict[int, tuple[str, ...]]:
        if not self._dangers or self._dangers[0] is not self.series:
            self._dangers = self.series, dangerous_hours(self.series.columns)
        return self._dangers[1]

    def hour_at(self, moment: datetime) -> Hour | None:
        second = local_time(int(moment.timestamp()), self.place.zone)
        return next(iter(self.hours(second, second + timedelta(seconds=1))), None)

    def at(self, day: date, hour: float = 0) -> datetime:
        """That wall-clock hour of the place's day; 24 and above are in the next day."""
        return wall_clock(self.place, day, hour)

    def day(self, day: date) -> Summary | None:
        return self.between(self.at(day), self.at(day, 24))

    @cached_property
    def first_day(self) -> date:
        """The first day that is covered from its start, or today."""
        return min(self.today, local_time(self.series.start + 22 * HOUR, self.place.zone).date())

    @cached_property
    def last_day(self) -> date:
        """The last day that is covered until the evening, or today."""
        end = self.series.start + self.series.length * HOUR
        return max(self.today, local_time(end - DAYTIME[1] * HOUR, self.place.zone).date())

    def between(self, start: datetime, end: datetime) -> Summary | None:
        """Sums up the hours that start in the period. None if it has none."""
        first, last = (self._index(each.timestamp() + HOUR - 1) for each in (start, end))
        if first >= last:
            return None
        zone, origin = self.place.zone, self.series.start
        asked = (end.timestamp() - start.timestamp()) / HOUR
        return _summary(
            local_time(origin + first * HOUR, zone),
            local_time(origin + last * HOUR, zone),
            asked - (last - first) <= max(0.99, min(asked / 12, 2)),
            lambda name: self._column(name, first, last),
        )

    def _index(self, timestamp: float) -> int:
        return max(0, min(self.series.length, int((timestamp - self.series.start) // HOUR)))

    def _column(self, name: str, first: int, last: int) -> Sequence[Any]:
        column = self.series.columns.get(name)
        return column[first:last] if column else [None] * (last - first)


def scale_of(place: Place) -> Scale:
    return "European" if place.timezone.startswith(EUROPE) else "US"


def wall_clock(place: Place, day: date, hour: float = 0) -> datetime:
    moment = datetime.combine(day, time(), place.zone) + timedelta(hours=hour)
    return local_time(moment.timestamp(), place.zone)


def days_from(first: date, last: date) -> list[date]:
    return [first + timedelta(days=n) for n in range((last - first).days + 1)]


def is_wet(amount: float, step: int | None) -> bool:
    return round(amount * (step or 1), 2) >= WET


def _condition(kind: Kind | None, rate: float | None, cloud: float | None) -> str | None:
    if kind in ("rain", "snow") and rate:
        return f"light {kind}" if rate < 1 else f"heavy {kind}" if rate >= 5 else kind
    if kind or cloud is None:
        return kind
    return next(name for name, limit in SKIES.items() if cloud < limit)


def _summary(
    start: datetime, end: datetime, complete: bool, column: Callable[[str], Sequence[Any]]
) -> Summary:
    def known(name: str) -> list[float]:
        values = [value for value in column(name) if value is not None]
        return values if len(values) >= ENOUGH * len(kinds) else []

    def mean(name: str) -> float | None:
        return round(sum(values) / len(values), 1) if (values := known(name)) else None

    amounts, kinds = column("precipitation"), column("kind")
    temperatures = known("temperature")
    total = snow = None
    if None not in amounts:
        total = round(sum(amounts), 1)
        frozen = (mm for mm, kind in zip(amounts, kinds, strict=True) if kind in FROZEN)
        snow = round(sum(frozen), 1)
    return Summary(
        start,
        end,
        complete,
        min(temperatures, default=None),
        max(temperatures, default=None),
        *(mean("temperature"), mean("feels_like"), mean("humidity"), mean("cloud")),
        mean("wind_speed"),
        max(known("wind_speed"), default=None),
        max(known("wind_gusts"), default=None),
        total,
        max(known("precipitation_chance"), default=None),
        snow,
        max(known("uv"), default=None),
        _prevailing(kinds, amounts, mean("cloud")),
    )


def _prevailing(kinds: Sequence[Any], amounts: Sequence[Any], cloud: float | None) -> str | None:
    """What falls, if enough does to matter, and else the sky. One foggy dawn is not a foggy day."""
    rates = [mm or 0 for mm, kind in zip(amounts, kinds, strict=True) if kind in FALLING]
    if worst := next((kind for kind in SEVERE if kind in kinds), None):
        return worst
    if rates and (sum(rates) >= 0.5 or len(rates) * 4 >= len(kinds)):
        commonest = max(FALLING, key=kinds.count)
        return _condition(commonest, sum(rates) / len(rates), cloud)
    if kinds.count("fog") * 3 >= len(kinds):
        return "fog"
    skies = [kind for kind in kinds if kind in SKIES]
    return _condition(None, None, cloud) or max(skies, key=skies.count, default=None)
