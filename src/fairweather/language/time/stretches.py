"""Ranges from a time on one day to a time on another: "from 5pm Friday until Sunday at 9am"."""

from fairweather.language.scanner import THROUGH
from fairweather.language.time.clocks import Clock, read_clock
from fairweather.language.time.days import read_point
from fairweather.language.time.ranges import joined
from fairweather.language.time.reader import WEAK, Days, Reader, one_day


def _day(r: Reader, at: int) -> tuple[Days, int] | None:
    found = (one_day(r.today), at + 1) if r[at] == "tonight" else read_point(r, at)
    return found if found and found[0].first == found[0].last else None


def _moment(r: Reader, at: int) -> tuple[Days | None, Clock, int] | None:
    """A time of day, with the day that stands before or after it."""
    day = _day(r, at)
    clock = read_clock(r, r.skip(day[1], ",", "at|@")) if day else None
    if day and clock and clock[0].sure > WEAK:
        return day[0], *clock
    if not (clock := read_clock(r, at)) or clock[0].sure == WEAK:
        return None
    day = _day(r, r.skip(clock[1], ",", "on"))
    return (day[0], clock[0], day[1]) if day else (None, *clock)


def read_stretch(r: Reader, at: int) -> tuple[Days, Clock, Clock, int] | None:
    """The days, the opening and closing times, and the position after them."""
    if not (opening := _moment(r, r.skip(at, "from|between"))) or not opening[0]:
        return None
    joint = r.take(opening[2], "and" if r[at] == "between" else THROUGH)
    if not joint or not (closing := _moment(r, joint)):
        return None
    days = joined(opening[0], closing[0]) if closing[0] else opening[0]
    return (days, opening[1], closing[1], closing[2]) if days else None
