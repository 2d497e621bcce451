"""Lengths of time as people say them, and calendar arithmetic with them."""

from datetime import date, timedelta
from typing import NamedTuple

from fairweather.language.lexicon import UNIT_LETTERS, UNITS
from fairweather.language.scanner import WORKDAY, WORKDAYS, Scanner, digits
from fairweather.recurrence.months import add_months

_AMOUNTS = {
    **dict.fromkeys(("a", "an", "another", "a single", "a full", "a whole"), 1.0),
    **dict.fromkeys(("a couple of", "a couple", "couple of", "couple", "a pair of"), 2.0),
    **dict.fromkeys(("a few", "few", "several"), 3.0),
    "a dozen": 12.0,
}
_AMOUNT_PHRASES = "|".join(_AMOUNTS)


class Length(NamedTuple):
    months: int = 0
    days: int = 0
    seconds: int = 0
    workdays: int = 0

    def approximately(self) -> timedelta:
        years, months = divmod(self.months, 12)
        return timedelta(365 * years + 30 * months + self.days + self.workdays, self.seconds)


def _is_unit_letter(s: Scanner, at: int) -> bool:
    """As in "10m" and "2 h". With a space, "3 m" is more likely metres."""
    return s[at - 1][-1].isdigit() and (s.glued(at) or s[at] == "h")


def _amount(s: Scanner, at: int) -> tuple[float, int] | None:
    at += s[at] == "another" and s.number(at + 1) is not None
    if end := s.take(at, "a quarter|quarter"):  # of an hour, or else of a year
        if hour := s.take(end, "of an|of a") or (end if s[end] in ("hour", "h") else 0):
            return 0.25, hour
        return (1.0, at + 1) if s[at] == "a" else None
    found = None if s[at] in ("-", "−", "minus", "negative") else s.quantity(at)
    if not found or found[0] < 0:
        end = s.take(at, _AMOUNT_PHRASES)
        return (_AMOUNTS[s.phrase(at, end)], end) if end else None
    amount, end = found
    if s[at - 1] in ("in", "next") and s[end] in ("-", "to", "or") and (upper := s.number(end + 1)):
        # "In 2-3 days" takes the earlier, and "the next 2-3 days" covers both.
        return amount if s[at - 1] == "in" else upper[0], upper[1]
    return amount, s.skip(end, "more|full|whole")


def _is_minutes(s: Scanner, number: int, end: int) -> bool:
    return 5 < number < 60 and number % 5 == 0 and s.ends_phrase(end)


def _term(s: Scanner, at: int) -> tuple[Length, int] | None:
    """One amount with its unit: "3 days", "an hour and a half", "2h"."""
    if not (found := _amount(s, at)):
        return None
    amount, at = found
    if end := s.take(at, WORKDAY) or s.take(at, WORKDAYS):
        return Length(workdays=int(amount)), end
    at += s[at] in ("working", "business", "calendar") and s.time_unit(at + 1) is not None
    unit = s.time_unit(at) or (UNIT_LETTERS.get(s[at]) if _is_unit_letter(s, at) else None)
    if not unit:
        return None
    end = s.skip(at + 1, "and a half")
    if end > at + 1 and s.time_unit(end):  # "a day and a half hour"
        end = at + 1
    months, days, seconds = (size * (amount + 0.5 * (end > at + 1)) for size in UNITS[unit])
    days += int(months % 1 * 30)
    if unit == "hour" and s.glued(end) and digits(s[end]) and s[end + 1] not in ("m", "minute"):
        seconds, end = seconds + 60 * int(s[end]), s.skip(end + 1, "minutes")  # "1h30"
    elif unit == "hour" and (rest := s.number(end)) and _is_minutes(s, *rest):  # "an hour ten"
        seconds, end = seconds + 60 * rest[0], rest[1]
    return Length(int(months), int(days), round(seconds + days % 1 * 86400)), end


def read_length(s: Scanner, at: int) -> tuple[Length, int] | None:
    """Terms of falling size: "1 hour and 20 minutes", "2 weeks, 3 days"."""
    if not (found := _term(s, at)):
        return None
    total, end = found
    last = total
    for _ in range(4):
        found = _term(s, s.skip(end, ",", "and"))
        if not found or found[0].approximately() >= last.approximately():
            break
        last, end = found
        total = Length(*(a + b for a, b in zip(total, last, strict=True)))
    return total, end


def shift(day: date, length: Length, sign: int = 1) -> date:
    day = add_months(day, sign * length.months) + timedelta(sign * length.days)
    for _ in range(length.workdays):
        day += timedelta(sign)
        while day.weekday() > 4:
            day += timedelta(sign)
    return day + sign * timedelta(length.seconds // 86400)


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def coming(weekday: int, day: date) -> date:
    """The first such weekday on or after `day`."""
    return day + timedelta((weekday - day.weekday()) % 7)
