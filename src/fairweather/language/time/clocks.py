"""Times of day: 5pm, 17:30, half past three, noon, 9 to 11, morning."""

from typing import NamedTuple

from fairweather.language.time.lengths import unit_at
from fairweather.language.time.reader import FIRM, LOOSE, THROUGH, WEAK, Reader
from fairweather.language.time.scanner import digits
from fairweather.language.time.vocabulary import MEASURES, MONTHS, PARTS

DAY_MINUTES = 1440
NOON = 720
_PART_NAMES = {
    **{name: name for name in PARTS},
    **dict.fromkeys(("lunch", "lunch time"), "lunchtime"),
    **dict.fromkeys(("dinner", "dinner time", "supper", "suppertime", "teatime"), "dinnertime"),
    **dict.fromkeys(("first thing in the morning", "start of day"), "first thing"),
    **dict.fromkeys(("early in the morning", "dawn", "daybreak"), "early morning"),
    **dict.fromkeys(("late at night", "late tonight"), "late night"),
    **dict.fromkeys(("after work", "early in the evening", "dusk"), "early evening"),
    **dict.fromkeys(("after lunch", "early in the afternoon"), "early afternoon"),
    **dict.fromkeys(("bed time", "before bed"), "bedtime"),
    **dict.fromkeys(("night time", "nighttime"), "night"),
    **dict.fromkeys(("during the day", "day time", "in the day"), "daytime"),
    "before work": "early morning",
    "after dinner": "evening",
    "after noon": "afternoon",
    "after school": "late afternoon",
    "late in the morning": "late morning",
    "late in the afternoon": "late afternoon",
    "late in the evening": "late evening",
    "midmorning": "mid morning",
    "midafternoon": "mid afternoon",
    "over night": "overnight",
    "eve": "evening",
    "am": "morning",
    "pm": "afternoon",
}
_PART_PHRASES = "|".join(_PART_NAMES)


class Clock(NamedTuple):
    minutes: int
    """After midnight. "Midnight" itself is 1440, the end of its day."""
    exact: bool
    """False if it could be morning or afternoon."""
    sure: int = FIRM
    is_bare: bool = False
    """A lone number, such as the 3 of "at 3"."""


Match = tuple[Clock, int] | None


def part_at(r: Reader, at: int) -> tuple[str, int] | None:
    end = r.take(at, _PART_PHRASES)
    return (_PART_NAMES[r.phrase(at, end)], end) if end else None


def _spoken_minutes(r: Reader, at: int) -> tuple[int, int] | None:
    """The "15" of "3 15", or the "oh five" of "five oh five"."""
    if r[at] in ("oh", "o", "zero") and (found := r.number(at + 1)) and found[0] < 10:
        return found
    start = r.skip(at, ":")
    found = r.number(start)
    if not found or found[0] > 59 or (found[0] < 10 and len(r[start]) != 2):
        return None
    counts = unit_at(r, found[1]) or r[found[1]] in MONTHS or r.ordinal(start)
    return None if counts else found


def _clock(r: Reader, at: int, hour: int, minute: int, sure: int) -> Clock | None:
    if minute > 59 or hour * 60 + minute > DAY_MINUTES:
        return None
    exact = hour > 12 or hour == 0 or r[at].startswith("0") or r[at + 1] == "h"
    return Clock(hour * 60 + minute, exact, sure, is_bare=sure == WEAK)


def _in_figures(r: Reader, at: int) -> Match:
    """Read "17:30", "5.30" and "1730"."""
    word = r[at]
    hour, *rest = (digits(field) for field in word.replace(".", ":").split(":"))
    if hour is None:
        return None
    if not rest:
        is_time = r.take(at + 1, "am|pm|a m|p m|hours|h") or hour % 100 % 15 == 0
        clock = _clock(r, at, *divmod(hour, 100), WEAK) if is_time else None
    elif rest[0] is not None and len(rest) <= 2 - ("." in word) and word[-3] in ":.":
        clock = _clock(r, at, hour, rest[0], WEAK if "." in word else LOOSE)
    else:
        return None
    return (clock, at + 1) if clock else None


def _face(r: Reader, at: int) -> Match:
    """Hours and minutes, before any "am" or "pm"."""
    if len(r[at]) > 2 and r[at][0].isdigit():
        return _in_figures(r, at)
    if not (number := r.number(at)):
        return None
    hour, end = number
    minute, sure = 0, LOOSE
    if r[end] == "h" and r.glued(end):
        end += 1
        if r.glued(end) and len(r[end]) == 2 and (minutes := digits(r[end])) is not None:
            minute, end = minutes, end + 1
        elif r[at - 1] != "at" and not 12 < hour < 24:
            return None  # "2h" is a length of time
    else:
        minute, end = _spoken_minutes(r, end) or (0, r.skip(end, "hundred|hundred hours"))
        sure = LOOSE if minute and hour <= 12 and r[at].isalpha() else WEAK
    clock = _clock(r, at, hour, minute, sure)
    return (clock, end) if clock else None


def _meridiem(r: Reader, at: int) -> tuple[bool, int] | None:
    """Whether it is "pm"."""
    if r[at] == "." and r.glued(at) and r[at + 1] in ("am", "pm"):
        at += 1
    end = r.take(at, "am|pm|a m|p m|in the am|in the pm")
    if not end and r[at] in ("a", "p") and r.glued(at) and (":" in r[at - 1] or r[at] == "p"):
        end = at + 1 if ":" in r[at - 1] or r[at - 2] == "at" or r.whole else 0
    return ("p" in r.phrase(at, end), end) if end else None


def _plain(r: Reader, at: int) -> Match:
    start = r.skip(at, "12|twelve|12:00|high|12 oclock|twelve oclock")
    if end := r.take(
        start, "noon|noonish|noon ish|midday|mid day|noontime|noon time|midnight|mid night"
    ):
        return Clock(DAY_MINUTES if "night" in r[end - 1] else NOON, True, LOOSE), end
    if not (found := _face(r, at)):
        return None
    clock, end = found
    if after := r.take(end, "oclock|o clock|o ' clock|ish|- ish"):
        clock, end = clock._replace(sure=FIRM if "ish" not in r[after - 1] else LOOSE), after
        clock = clock._replace(is_bare=False)
    if meridiem := _meridiem(r, end):
        is_pm, end = meridiem
        if clock.minutes >= NOON + 60:
            return Clock(clock.minutes, True), end
        return Clock(clock.minutes % NOON + NOON * is_pm, True), end
    if len(r[at]) > 3 and clock.exact and r[end] in ("hours", "h"):
        return Clock(clock.minutes, True, clock.sure), end + 1
    counts = unit_at(r, end) not in (None, "night") or r[end].removesuffix("s") in MEASURES
    return None if counts and clock.sure < FIRM else (clock, end)


def _relative(r: Reader, at: int) -> Match:
    """Read "a quarter past 3", "ten to noon", "half three"."""
    start = r.skip(at, "a")
    is_named = r[start] in ("quarter", "half")
    found = (15 if r[start] == "quarter" else 30, start + 1) if is_named else r.number(at)
    if not found or not 0 < found[0] < 60:
        return None
    minutes, end = found[0], r.skip(found[1], "minutes|minute")
    joint = r.take(end, "past|after|to|until|before|of") or (r[start] == "half" and end)
    if not joint or not (hour := _plain(r, joint)) or hour[0].minutes % 60:
        return None
    is_spelt = is_named or end > found[1] or r[end] == "past"
    # "5 to 7pm" is a range; "at 5 to 7" and "five to seven" are not.
    reads_as_minutes = minutes > 12 or r[at - 1] == "at" or r[at].isalpha() or r[end] == "after"
    if not is_spelt and (minutes % 5 or not reads_as_minutes or r[end] == "of"):
        return None
    clock = hour[0]
    total = clock.minutes + (-minutes if r[end] in ("to", "until", "before", "of") else minutes)
    is_clear = (is_spelt or r[at].isalpha()) and joint > end and r[end] != "of"
    sure = max(clock.sure, LOOSE if is_clear or r[start] == "half" else WEAK)
    return Clock(total % DAY_MINUTES, clock.exact, sure), hour[1]


def read_clock(r: Reader, at: int) -> Match:
    return _relative(r, at) or _plain(r, at)


def read_clock_range(r: Reader, at: int) -> tuple[Clock, Clock, int] | None:
    """Read "from 9 to 5", "between 2 and 4pm", "9:30-11"."""
    start = r.skip(at, "from|between")
    if r.is_edit or not (opening := _plain(r, start)):
        return None
    joint = r.take(opening[1], "and" if r[at] == "between" else THROUGH)
    if not joint or not (closing := _plain(r, joint)):
        return None
    first, (last, end) = opening[0], closing
    if start == at and _relative(r, at):
        return None
    counts = last.is_bare and not r.ends_phrase(end) and r[end] not in ("today", "tomorrow")
    if counts or r[end] in MONTHS or r[end] == "of":
        return None
    if last.exact and not first.exact:
        before = (last.minutes - first.minutes) % NOON or NOON
        first = first._replace(minutes=(last.minutes - before) % DAY_MINUTES, exact=True)
    is_bare = first.is_bare and last.is_bare and start == at
    return first._replace(sure=max(first.sure, last.sure), is_bare=is_bare), last, end
