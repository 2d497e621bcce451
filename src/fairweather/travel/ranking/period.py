"""Which hours of each city are judged. Days and hours are the city's own."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.language.locale import calendar_of
from fairweather.language.time.values import Calendar, When, day_of
from fairweather.travel.ranking.figures import Figures, of_hour, of_summary
from fairweather.weather.model import DAYTIME, Forecast, days_from
from fairweather.weather.providers.catalog import FULL
from fairweather.weather.wording import short_day

SHORTEST_DAYTIME = 2  # hours left of today, below which it is not worth a visit
SHORTEST_MONTH = 28
ONE_DAY = timedelta(days=1)


class BeyondTheForecast(FairweatherError):
    """Only typical weather can be had."""


class Stay(NamedTuple):
    """The days judged in one city, with the figures of each."""

    dates: list[date]
    days: list[Figures]
    put_off: bool = False  # the day asked for is over there, so this is the next


class JudgedHours(NamedTuple):
    """With no `when`, it is each city's coming daytime."""

    words: str
    when: When | None
    calendar: Calendar

    @property
    def is_now(self) -> bool:
        return bool(self.when and self.when.is_now)

    @property
    def today(self) -> date:
        return self.calendar.now.date()

    @property
    def last_day(self) -> date:
        return _days(self.when, self.today)[1]

    @property
    def dates(self) -> list[date]:
        """Those still to come, for a year at most."""
        first, last = _days(self.when, self.today)
        first = max(first, self.today)
        return days_from(first, min(last, first + ONE_DAY * 364))

    @property
    def is_typical(self) -> bool:
        """Whether it is a whole month, or lies nearly all beyond any forecast."""
        first, last = _days(self.when, self.today)
        ahead = sum((day - self.today).days < FULL.days for day in self.dates)
        return (last - first).days >= SHORTEST_MONTH - 1 or ahead * 4 < len(self.dates)

    @property
    def in_the_year(self) -> str:
        """Such as "in March", "in June to August" or "around 25 Dec"."""
        first, last = _days(self.when, self.today)
        if first == last:
            return f"around {first.day} {first:%b}"
        if first.day == 1 == (last + ONE_DAY).day:
            return f"in {' to '.join(dict.fromkeys(f'{day:%B}' for day in (first, last)))}"
        return f"from {first.day} {first:%b} to {last.day} {last:%b}"

    @property
    def last_needed(self) -> date:
        """A day more, for cities where it is already tomorrow or the day is over."""
        return self.last_day + ONE_DAY

    def horizon(self, forecasts: Collection[Forecast]) -> date:
        """The last day that these forecasts share. Raises if the period starts after it.

        One that ends far sooner than the rest does not shorten the period: its city is skipped.
        """
        ends = sorted(forecast.last_day for forecast in forecasts)
        horizon = min(end for end in ends if end >= ends[len(ends) // 2] - ONE_DAY)
        if self.dates[0] > horizon:
            raise BeyondTheForecast(
                f"'{self.words}' is beyond the forecast, which ends on"
                f" {short_day(horizon, self.today)}."
            )
        return horizon

    def stay(self, forecast: Forecast, horizon: date) -> Stay | None:
        """None if the forecast has a gap in these hours."""
        if self.is_now:
            now = of_hour(forecast.current)
            return Stay([forecast.today], [now]) if now else None
        when = self._as_read_in(forecast)
        first, last = _days(when, forecast.today)
        opens, closes = _hours(when)
        shortest = timedelta(hours=SHORTEST_DAYTIME if (opens, closes) == DAYTIME else 0)
        is_over = forecast.now >= forecast.at(forecast.today, closes) - shortest
        first = max(first, forecast.today + ONE_DAY * is_over)
        this_hour = forecast.now.replace(minute=0, second=0, microsecond=0)
        dates = days_from(first, max(first, min(last, horizon)))
        days = [
            of_summary(
                forecast.between(max(forecast.at(day, opens), this_hour), forecast.at(day, closes))
            )
            for day in dates
        ]
        known = [day for day in days if day]
        return Stay(dates, known, first > last) if len(known) == len(days) else None

    def describe(self, stay: Stay, today_there: date) -> str:
        """Such as "right now", "tomorrow 12:00 to 18:00" or "Sat 16 Jan to Sun 17 Jan"."""
        if self.is_now:
            return "right now"
        ends = dict.fromkeys((stay.dates[0], stay.dates[-1]))
        days = " to ".join(short_day(day, today_there) for day in ends)
        hours = _hours(self.when)
        if hours == DAYTIME or (self.when and _is_instant(self.when)):
            return days
        return f"{days} {hours[0] % 24:02}:00 to {hours[1] % 24:02}:00"

    def _as_read_in(self, forecast: Forecast) -> When | None:
        """Tomorrow is the city's own, but Saturday is not put off a week for being over there."""
        if self.when is None:
            return None
        if _is_instant(self.when):
            start, end = (
                each.astimezone(forecast.place.zone) if isinstance(each, datetime) else each
                for each in self.when[:2]
            )
            return self.when._replace(start=start, end=end)
        if forecast.today == self.today:
            return self.when
        there = _read(self.words, self.calendar._replace(now=forecast.now))
        apart = _days(there, forecast.today)[0] - _days(self.when, self.today)[0]
        return there if there and apart == forecast.today - self.today else self.when


def read_period(ctx: Context, words: str | None) -> JudgedHours:
    """Raises, before any weather is fetched, if it is no day or is past."""
    words, calendar = (words or "").strip(), calendar_of(ctx)
    when = _read(words, calendar) if words else None
    if words and (when is None or when.repeat):
        raise NotUnderstood(
            f"I can't read '{words}' as a day or days. Try 'right now', 'Saturday' or 'in March'."
        )
    period = JudgedHours(words, when, calendar)
    if period.last_day < period.today:
        raise FairweatherError(f"'{words}' is in the past. Ask about today or later.")
    return period


def _read(words: str, calendar: Calendar) -> When | None:
    from fairweather.language.time.find import read_time

    return read_time(words, calendar, purpose="weather")


def _days(when: When | None, today: date) -> tuple[date, date]:
    if when is None:
        return today, today
    first = day_of(when.start or today)
    if when.hours and when.hours[1] > 24 and isinstance(when.end, datetime):
        return first, first  # a night ends on the next day, but is one night
    return first, day_of(when.end or first)


def _hours(when: When | None) -> tuple[int, int]:
    if when and when.hours:
        return when.hours
    if not when or not when.time_stated or not isinstance(when.start, datetime):
        return DAYTIME
    if not isinstance(when.end, datetime):
        return when.start.hour, when.start.hour + 1
    if when.end.date() != when.start.date():
        return DAYTIME
    return when.start.hour, max(when.start.hour + 1, when.end.hour + bool(when.end.minute))


def _is_instant(when: When) -> bool:
    return isinstance(when.start, datetime) and when.start.tzinfo is not None
