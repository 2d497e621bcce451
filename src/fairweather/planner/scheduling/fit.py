"""The weather and the user's time together: what, if anything, is wrong with a given start."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, timedelta
from functools import cache, cached_property
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.measures.conditions import Conditions
from fairweather.places.place import Place
from fairweather.places.trips import Trip, trips
from fairweather.planner.availability import busy_time, one_offs
from fairweather.planner.availability.free_hours import DEFAULT, Week, read_week
from fairweather.planner.availability.spans import Interval, joined, overlap
from fairweather.planner.calendars.diary import Diary
from fairweather.planner.manifest import FREE_HOURS
from fairweather.planner.scheduling.needs import Need
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted
from fairweather.weather.matching import MISSING, Fault, has_readings_for, span_faults
from fairweather.weather.model import Forecast, Hour, days_from
from fairweather.weather.sun import is_daylight

GRID = 900  # slots start on the quarter hour, or as soon as the user is free
NEARBY_KM = 60


class Obstacle(NamedTuple):
    """Something other than the weather that rules a start out."""

    kind: Literal["window", "rejected", "trip", "light", "hours", "taken"]
    text: str


class Claim(NamedTuple):
    """Time that is spoken for by something that the planner can't move."""

    span: Interval
    text: str


NOT_FREE = Obstacle("hours", "outside your free hours")
DARK = Obstacle("light", "dark")


def free_week(ctx: Context) -> Week:
    text = ctx.settings.get(FREE_HOURS)
    return read_week(text) if text else DEFAULT


class Prospects:
    """Made from forecasts already fetched, so it may be used inside a transaction."""

    def __init__(
        self, ctx: Context, home: Place | None, forecasts: Mapping[Place, Forecast], diary: Diary
    ) -> None:
        self.ctx = ctx
        self.home = home
        self.forecasts = forecasts
        self.diary = diary
        self.one_offs = one_offs.coming(ctx)
        self.now = ctx.clock.timestamp()
        self.week = free_week(ctx)
        self.trips = [trip for trip in trips(ctx) if trip.last_day >= ctx.clock.today()]
        self.slots: dict[int, tuple[Interval, Task]] = {}  # those given out, by task
        self._hours: dict[Place, list[Hour]] = {}
        self._free: dict[Place | None, list[Interval]] = {}
        self._ends: dict[tuple[Place | None, Conditions], float] = {}
        self._good: dict[Need, list[float]] = {}
        self._free_starts: dict[Need, list[float]] = {}
        self._is_daylight = cache(is_daylight)

    @cached_property
    def claims(self) -> list[Claim]:
        timed = busy_time.appointments(self.ctx)
        return [
            *(Claim(e.span, f"you are {e.state}") for e in self.one_offs if e.state != "free"),
            *(Claim(e[:2], f"taken by '{e.title}'") for e in self.diary.events if e.busy),
            *(Claim(span, f"taken by {quoted(task)}") for span, task in timed),
        ]

    def forecast(self, need: Need) -> Forecast | None:
        place = need.place or self.home
        return self.forecasts.get(place) if place else None

    def hours(self, need: Need) -> list[Hour]:
        if (forecast := self.forecast(need)) is None:
            return []
        if forecast.place not in self._hours:
            hours = forecast.hours()
            while hours and hours[-1].temperature is None and hours[-1].precipitation is None:
                hours.pop()
            self._hours[forecast.place] = hours
        return self._hours[forecast.place]

    def reach(self, need: Need) -> float:
        """The latest end of a slot that the forecast can judge."""
        hours = self.hours(need)
        after = [spell.hours for spell in need.conditions.spells if spell.side == "after"]
        key = (need.place, need.conditions)
        if key not in self._ends:  # some measures, such as air quality, end before the others
            known = (h for h in reversed(hours) if has_readings_for(h, need.conditions))
            self._ends[key] = next((hour.end.timestamp() for hour in known), -math.inf)
        end = hours[-1].end.timestamp() if hours else -math.inf
        return min(self._ends[key], end - max(after, default=0) * HOUR)

    def faults(self, need: Need, start: float) -> list[Fault]:
        return span_faults(self.hours(need), start, start + need.length, need.conditions)

    def obstacles(self, need: Need, start: float) -> Iterator[Obstacle]:
        """Other weather tasks' slots are not among them: see `rivals`."""
        span = (start, start + need.length)
        if start < need.opens or span[1] > need.closes:
            yield Obstacle("window", "too early" if start < need.opens else "after the deadline")
        if not self.is_free(need, span):
            yield NOT_FREE
        if any(overlap(span, each) for each in need.rejected):
            yield Obstacle("rejected", "you ruled it out")
        yield from self._absence(need, span)
        yield from self._wrong_light(need, span)
        yield from (Obstacle("taken", e.text) for e in self.claims if overlap(span, e.span))

    def rivals(self, need: Need, start: float, task: int | None = None) -> Iterator[Obstacle]:
        others = (slot for owner, slot in self.slots.items() if owner != task)
        return _taken((start, start + need.length), others)

    def is_free(self, need: Need, span: Interval) -> bool:
        periods = self.free(need)
        begun = bisect_right(periods, (span[0], math.inf))
        return need.own_hours or (begun > 0 and span[1] <= periods[begun - 1][1])

    def starts(self, need: Need) -> list[float]:
        """Every start worth judging, from now to the deadline or the forecast's end."""
        first, last = max(self.now, need.opens), min(need.closes, self.reach(need)) - need.length
        if first > last:
            return []
        edges = [need.opens, *(start for start, _ in self.free(need))]
        edges += [span[1] for span, _ in self.claims]
        grid = range(math.ceil(first / GRID) * GRID, math.floor(last) + 1, GRID)
        return sorted({*grid, *(edge for edge in edges if first <= edge <= last)})

    def free_starts(self, need: Need) -> list[float]:
        if need not in self._free_starts:
            free = (at for at in self.starts(need) if self.is_free(need, (at, at + need.length)))
            self._free_starts[need] = list(free)
        return self._free_starts[need]

    def open_starts(self, need: Need) -> Iterator[float]:
        """Those at which only the weather or another slot could stand in the way."""
        return (at for at in self.free_starts(need) if not any(self.obstacles(need, at)))

    def good_starts(self, need: Need) -> list[float]:
        if need not in self._good:
            self._good[need] = [at for at in self.open_starts(need) if not self.faults(need, at)]
        return self._good[need]

    def clear_starts(self, need: Need, task: int | None = None) -> list[float]:
        """Good starts that no other task's slot is in the way of."""
        return [at for at in self.good_starts(need) if not any(self.rivals(need, at, task))]

    def still_suits(self, need: Need, start: float) -> bool:
        """A slot that is under way, or that no forecast at hand reaches, is left in peace."""
        if start + need.length <= self.now or any(self.obstacles(need, start)):
            return False
        faults = set(self.faults(need, start))
        unjudged = faults == {MISSING} and start + need.length > self.reach(need)
        return not faults or unjudged or start < self.now

    def free(self, need: Need) -> list[Interval]:
        """Free periods, joined across midnight. On a trip they follow the clocks there."""
        if need.place not in self._free:
            today = self.ctx.clock.today()
            periods = [each.span for each in self.one_offs if each.state == "free"]
            for day in days_from(today - timedelta(days=1), today + busy_time.HORIZON):
                periods += self.week.on(day, self._zone(need, day))
            self._free[need.place] = joined(periods)
        return self._free[need.place]

    def local(self, timestamp: float) -> datetime:
        return datetime.fromtimestamp(timestamp, self.ctx.clock.zone)

    def _trip_on(self, day: date) -> Trip | None:
        return next((t for t in reversed(self.trips) if t.first_day <= day <= t.last_day), None)

    def _zone(self, need: Need, day: date) -> ZoneInfo:
        trip = self._trip_on(day)
        return trip.place.zone if trip and _near(need.place, trip.place) else self.ctx.clock.zone

    def _absence(self, need: Need, span: Interval) -> Iterator[Obstacle]:
        """A trip blocks what is elsewhere, and what is at its far end waits for it."""
        if not self.trips:
            return
        visited = any(_near(need.place, trip.place) for trip in self.trips)
        for day in days_from(self.local(span[0]).date(), self.local(span[1] - 1).date()):
            trip = self._trip_on(day)
            if trip and not _near(need.place, trip.place):
                yield Obstacle("trip", f"you are in {trip.place.short_name}")
            elif not trip and visited and need.place and not _near(self.home, need.place):
                yield Obstacle("trip", f"you are not in {need.place.short_name}")

    def _wrong_light(self, need: Need, span: Interval) -> Iterator[Obstacle]:
        place, wanted = need.place or self.home, need.conditions.light
        if not place or not (wanted or self._keeps_to_daylight(need, place)):
            return
        if not self._in_light(place, span, wanted != "night"):
            yield Obstacle("light", "not dark") if wanted == "night" else DARK

    def _keeps_to_daylight(self, need: Need, place: Place) -> bool:
        """Hours that the user named, such as "tonight", stand even if they are all dark."""
        if self.week.after_dark or not need.own_hours:
            return not self.week.after_dark
        starts = range(int(need.opens), int(need.closes - need.length) + 1, GRID)
        return any(self._in_light(place, (start, start + need.length), True) for start in starts)

    def _in_light(self, place: Place, span: Interval, daylight: bool) -> bool:
        moments = (span[1], *range(int(span[0]), int(span[1]), HOUR))
        return all(self._is_daylight(place, moment) == daylight for moment in moments)


def _near(one: Place | None, other: Place) -> bool:
    return one is not None and one.km_from(other) <= NEARBY_KM


def _taken(span: Interval, claims: Iterable[tuple[Interval, Task]]) -> Iterator[Obstacle]:
    clashing = (task for other, task in claims if overlap(span, other))
    return (Obstacle("taken", f"taken by {quoted(task)}") for task in clashing)
