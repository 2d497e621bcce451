"""Reads the date and duration words that task actions are given."""

from datetime import date, timedelta

from fairweather.core.context import Context
from fairweather.core.errors import NotUnderstood
from fairweather.language.customs import calendar_of
from fairweather.language.time.values import Purpose, When
from fairweather.tasks import moments
from fairweather.tasks.moments import Moment


def read_when(ctx: Context, words: str, purpose: Purpose = "task") -> When:
    from fairweather.language.time.find import read_time

    if when := read_time(words, calendar_of(ctx), purpose=purpose):
        return when
    raise NotUnderstood(f"I can't read '{words}' as a date. Try 'friday', '3 May' or 'in 2 hours'.")


def read_when_for(ctx: Context, words: str, due: Moment | None) -> When:
    """A repeat that names no day, such as "monthly", starts from the day that the task is due."""
    from fairweather.language.time.find import read_time

    when, zone = read_when(ctx, words), ctx.clock.zone
    if not (when.repeat and due) or when.day_stated:
        return when
    that_day = moments.begins(moments.local_day(due, zone), zone)
    calendar = calendar_of(ctx)
    return read_time(words, calendar._replace(now=max(that_day, calendar.now))) or when


def read_days(ctx: Context, words: str) -> tuple[date | None, date]:
    """The first and last day meant, which may be past. "By Friday" has no first day."""
    when, zone = read_when(ctx, words, "weather"), ctx.clock.zone
    first = moments.local_day(when.start or ctx.clock.today(), zone)
    last = moments.local_day(when.end or first, zone)
    return None if when.deadline else first, last


def read_length(words: str) -> timedelta:
    from fairweather.language.time.durations import read_duration

    if (length := read_duration(words)) is not None:
        return length
    raise NotUnderstood(
        f"I can't read '{words}' as a length of time. Try '30 minutes' or '2 days'."
    )


def read_length_from(day: date, words: str, direction: int) -> timedelta:
    """Whole months and years go by the calendar: a month from 15 January is 15 February."""
    from calendar import monthrange

    length = read_length(words)
    for unit, months_in_one in (("month", 1), ("year", 12)):
        count, rest = divmod(length, read_length(f"1 {unit}"))
        if unit in words.lower() and not rest:
            year, month = divmod(
                day.year * 12 + day.month - 1 + count * months_in_one * direction, 12
            )
            if date.min.year <= year <= date.max.year:
                last = monthrange(year, month + 1)[1]
                return day.replace(year, month + 1, min(day.day, last)) - day
    return length * direction


def read_minutes(words: str) -> int:
    return round(read_length(words) / timedelta(minutes=1))
