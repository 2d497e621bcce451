"""Times of day in settings, where no day or task says whether an hour is am or pm."""

import re
from datetime import time

from fairweather.language.scanner import THROUGH, Scanner, digits
from fairweather.language.time.clocks import DAY_MINUTES, NOON, plain_clock, read_clock
from fairweather.language.time.reader import Impossible

Readings = list[int]  # the minutes after midnight that a time may mean, earliest first
_OFF = ("off", "none", "no", "false", "never")


def scan(text: str) -> Scanner:
    """Quotes and slashes in a setting are only punctuation: "Sat/Sun", "9-12/2-5"."""
    text = re.sub('["“”]', " ", text).replace("/", " / ")
    text = re.sub(r"(-\d\d?) (?=\d\d?-)", r"\1, ", text)  # "9-11 14-16" holds no 11:14
    s = Scanner(re.sub(r"(?<=\d[:.])(?=\d(?!\d))", "0", text))  # 7:5
    s.whole = True
    return s


def readings_at(s: Scanner, at: int, *, opens: bool = False) -> tuple[Readings, int] | None:
    """Where it `opens` a range, "ten to seven" is ten o'clock."""
    try:
        found = (opens and plain_clock(s, at)) or read_clock(s, at)
    except Impossible:
        return None
    if not found:
        return None
    clock, end = found
    if clock.exact:
        return [clock.minutes], end
    early = clock.minutes % NOON
    return [early, early + NOON] if clock.minutes != NOON else [NOON, DAY_MINUTES], end


def range_at(s: Scanner, at: int) -> tuple[Readings, Readings, int] | None:
    """Read "9 to 5" or "between 10pm and 7". "10:00-11:30" and "6-20" are on the 24-hour clock."""
    start = s.skip(at, "from|between")
    joints = f"and|{THROUGH}" if s[at] == "between" else THROUGH
    for opens in (True, False):
        opening = readings_at(s, start, opens=opens)
        joint = s.take(opening[1], joints) if opening else 0
        if opening and joint and (closing := readings_at(s, joint, opens=True)):
            ends = opening[0], closing[0]
            is_padded = all(s[each][2:3] in (":", ".") for each in (start, joint))
            if is_padded or (_hour(s, start) >= 6 and _hour(s, joint) > 12):
                ends = _as_written(s, start, opening[0]), _as_written(s, joint, closing[0])
            return *ends, closing[1]
    return None


def _hour(s: Scanner, at: int) -> int:
    return digits(s[at].replace(".", ":").partition(":")[0]) or 0


def _as_written(s: Scanner, at: int, readings: Readings) -> Readings:
    return [each for each in readings if each // 60 == _hour(s, at)] or readings


def read_time_of_day(text: str) -> time:
    """Read 7, 07:30, "half past six", 10pm and TOML's own 07:30:00. Raises ValueError."""
    s = scan(text)
    start = s.skip(0, "at")
    found = readings_at(s, start)
    if not found or s.skip(found[1], "in the morning", ".") < len(s.words):
        raise ValueError("must be a time of day, such as 08:00")
    return _time(found[0][-1] if s[start].startswith("12:") else found[0][0])


def read_night_hours(text: str) -> tuple[time, time] | None:
    """Two times, or None for "off". A bare hour is pm if am would make it over 12 hours: 10-7."""
    s = scan(text)
    if s.phrase(0, len(s.words)) in _OFF:
        return None
    found = range_at(s, 0)
    if not found or s.skip(found[2], "at night|in the morning", ".") < len(s.words):
        raise ValueError("must be two times, such as 22:00-07:00, or off")
    starts, ends = found[0], found[1] if found[1][0] == NOON else found[1][:1]
    pairs = [(start, end) for start in starts for end in ends]
    start, end = next((p for p in pairs if 0 < (p[1] - p[0]) % DAY_MINUTES <= NOON), pairs[0])
    return _time(start), _time(end)


def _time(minutes: int) -> time:
    return time(*divmod(minutes % DAY_MINUTES, 60))
