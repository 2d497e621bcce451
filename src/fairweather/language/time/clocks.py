"""Times of day: 5pm, 17:30, half past three, noon, 9 to 11, morning."""

from typing import NamedTuple

from fairweather.language.lexicon import MONTHS, WEEKDAYS
from fairweather.language.scanner import THROUGH, Scanner, digits
from fairweather.language.time.reader import FIRM, LOOSE, WEAK, Impossible
from fairweather.language.time.vocabulary import LABELS, MEASURES

DAY_MINUTES = 1440
NOON = 720
_DAY_WORDS = frozenset(("today", "tonight", "tomorrow", *WEEKDAYS))
_ENDING = (
    "ending at|and ending at|, ending at|finishing at|and finishing at|, finishing at|but before"
)
_FRACTIONS = {
    "quarter": 15,
    "one quarter": 15,
    "1/4": 15,
    "half": 30,
    "half an hour": 30,
    "three quarters": 45,
}
_FRACTION_WORDS = "|".join(_FRACTIONS)


class ClockTime(NamedTuple):
    minutes: int
    """After midnight. "Midnight" itself is 1440, the end of its day."""
    exact: bool
    """False if it could be morning or afternoon."""
    sure: int = FIRM
    is_bare: bool = False
    """A lone number, such as the 3 of "at 3"."""


Match = tuple[ClockTime, int] | None


def _spoken_minutes(r: Scanner, at: int) -> tuple[int, int] | None:
    """The "15" of "3 15", or the "oh five" of "five oh five"."""
    if r[at] in ("oh", "o", "zero") and (found := r.number(at + 1)) and found[0] < 10:
        return found
    if end := r.take(at, "and a half"):
        return None if r.time_unit(end) else (30, end)
    # "5,30 pm" and "5-30 pm" are slips for 5:30, but "5-10 pm" is a range.
    is_slip = r[at + 2] in ("am", "pm") and (r[at] != "-" or (digits(r[at + 1]) or 0) > 12)
    start = r.skip(at, ":|,|;|-|." if is_slip and r.glued(at + 1) else ":")
    found = r.number(start)
    is_spoken = r[start].isalpha() and r[start + 1] in ("am", "pm")  # "two five pm"
    if not found or found[0] > 59 or (found[0] < 10 and len(r[start]) != 2 and not is_spoken):
        return None
    counts = r.time_unit(found[1]) or r[found[1]] in MONTHS or r.ordinal(start)
    return None if counts else found


def _clock(r: Scanner, at: int, hour: int, minute: int, sure: int) -> ClockTime | None:
    if minute > 59 or hour * 60 + minute > DAY_MINUTES:
        return None
    exact = hour > 12 or hour == 0 or r[at].startswith("0") or r[at + 1] == "h"
    return ClockTime(hour * 60 + minute, exact, sure, is_bare=sure == WEAK)


def _in_figures(r: Scanner, at: int) -> Match:
    """Read "17:30", "5.30" and "1730"."""
    word = r[at]
    word = word.partition(".")[0] if word.count(":") == 2 else word  # fractions of a second
    hour, *rest = (digits(field) for field in word.replace(".", ":").split(":"))
    if hour is None:
        return None
    if not rest:
        is_dated = r[at - 1] == "at" and not _DAY_WORDS.isdisjoint((r[at - 2], r[at + 1]))
        is_round = hour % 100 % (5 if hour > 1300 or (is_dated and hour > 500) else 15) == 0
        is_time = is_round or word[0] == "0" or r.take(at + 1, "am|pm|a m|p m|hours|h")
        clock = _clock(r, at, *divmod(hour, 100), WEAK) if is_time else None
    elif rest[0] is not None and len(rest) <= 2 - ("." in word) and word[-3] in ":.":
        clock = _clock(r, at, hour, rest[0], WEAK if "." in word else LOOSE)
        if not clock and ":" in word and r[at - 1] == "at":
            raise Impossible(at + 1)
    else:
        return None
    return (clock, at + 1) if clock else None


def _face(r: Scanner, at: int) -> Match:
    """Hours and minutes, before any "am" or "pm"."""
    if len(r[at]) > 2 and r[at][0].isdigit():
        return _in_figures(r, at)
    is_military = r[at] in ("oh", "o", "zero") and r.number(at + 1) is not None
    if not (number := r.number(at + is_military)):
        return None
    hour, end = number
    minute, sure = 0, LOOSE
    if r[end] == "h" and (r.glued(end) or len(r[end + 1]) == 2):
        end += 1
        if len(r[end]) == 2 and (minutes := digits(r[end])) is not None:
            minute, end = minutes, end + 1
        elif r[at - 1] != "at" and not 12 < hour < 24:
            return None  # "2h" is a length of time
    else:
        minute, end = _spoken_minutes(r, end) or (0, r.skip(end, "hundred|hundred hours"))
        sure = LOOSE if minute and hour <= 12 and r[at].isalpha() else WEAK
        sure = LOOSE if end > number[1] and (is_military or r[end - 1] == "hours") else sure
    clock = _clock(r, at, hour, minute, sure)
    return (clock._replace(exact=clock.exact or is_military), end) if clock else None


def _is_short_pm(r: Scanner, at: int) -> bool:
    """ "7p" is a time beside a day, or at the end for those to whom it is not seven pence."""
    if r.raw(at) != "p" or not 1 <= (digits(r[at - 1]) or 0) <= 12 or r[at - 2] in LABELS:
        return False
    is_dated = not _DAY_WORDS.isdisjoint((r[at - 2], r[at + 1]))
    return is_dated or (r.country in ("US", "CA") and not r[at + 1].strip(".!?"))


def _meridiem(r: Scanner, at: int) -> tuple[bool, int] | None:
    """Whether it is "pm"."""
    if r[at] == "." and r.glued(at) and r[at + 1] in ("am", "pm"):
        at += 1
    end = r.take(at, "am|pm|a m|p m|in the am|in the pm|before noon")
    if not end and r[at] == "p" and ":" in r[at - 1] and not r[at + 1]:
        end = at + 1
    elif not end and r[at] in ("a", "p") and r.glued(at):
        is_cued = ":" in r[at - 1] or r[at - 2] in ("at", "@", "tomorrow", *WEEKDAYS) or r.whole
        end = at + 1 if is_cued or _is_short_pm(r, at) else 0
    return ("p" in r.phrase(at, end), end) if end else None


def plain_clock(r: Scanner, at: int) -> Match:
    """A time that is not counted from another, as "ten to seven" is."""
    if end := r.take(at, "12 n|12 nn|12 mn|12:00 mn|the middle of the day|middle of the day"):
        return ClockTime(DAY_MINUTES if r[end - 1] == "mn" else NOON, True, LOOSE), end
    if r[at] in ("am", "pm") and ":" in r[at + 1] and (face := _face(r, at + 1)):  # "PM 5:00"
        minutes = face[0].minutes % NOON + NOON * (r[at] == "pm")
        return None if r[face[1]] in ("am", "pm") else (ClockTime(minutes, True), face[1])
    start = r.skip(at, "12|twelve|12:00|high|12 oclock|twelve oclock|this")
    if end := r.take(
        start, "noon|noonish|noon ish|midday|mid day|noontime|noon time|midnight|mid night"
    ):
        return ClockTime(DAY_MINUTES if "night" in r[end - 1] else NOON, True, LOOSE), end
    if not (found := _face(r, at)):
        return None
    clock, end = found
    if after := r.take(end, "oclock|o clock|o ' clock|of the clock|ish|- ish"):
        clock, end = clock._replace(sure=FIRM if "ish" not in r[after - 1] else LOOSE), after
        clock = clock._replace(is_bare=False)
    if r[end] in ("noon", "midday", "midnight") and clock.minutes // 60 in (12, 1, 2):
        return ClockTime(clock.minutes % NOON + NOON * (r[end] != "midnight"), True), end + 1
    if meridiem := _meridiem(r, end):
        is_pm, end = meridiem
        if clock.minutes >= NOON + 60:
            return ClockTime(clock.minutes, True), end
        return ClockTime(clock.minutes % NOON + NOON * is_pm, True), end
    is_hours = r[end] in ("hours", "h") and (clock.exact or r.raw(end).lower() != "hours")
    if len(r[at]) > 3 and is_hours:
        is_military = (r.raw(end).lower() != "hours" or r[at][0] == "0") and r[end + 1] != "of"
        return ClockTime(clock.minutes, True, max(clock.sure, LOOSE * is_military)), end + 1
    counts = r.time_unit(end) not in (None, "night") or r[end].removesuffix("s") in MEASURES
    return None if counts and clock.sure < FIRM else (clock, end)


def _relative(r: Scanner, at: int) -> Match:
    """Read "a quarter past 3", "ten to noon", "half three"."""
    start = r.skip(at, "a")
    is_named = r.take(start, _FRACTION_WORDS)
    found = (_FRACTIONS[r.phrase(start, is_named)], is_named) if is_named else r.number(at)
    if not found or not 0 < found[0] < 60:
        return None
    minutes, end = found[0], r.skip(found[1], "minutes|minute")
    joint = r.take(end, "past|after|to|until|before|of") or (r[start] == "half" and end)
    if not joint or not (hour := plain_clock(r, joint)) or hour[0].minutes % 60:
        return None
    is_spelt = is_named or end > found[1] or r[end] == "past"
    # "5 to 7pm" is a range; "at 5 to 7" and "five to seven" are not.
    reads_as_minutes = (
        minutes > 12 or r[at - 1] == "at" or r[at].isalpha() or r[end] in ("after", "before")
    )
    is_odd = minutes % 5 and (r[end] != "after" or hour[0].is_bare)
    if not is_spelt and (
        is_odd or not reads_as_minutes or (r[end] == "of" and hour[0].sure < FIRM)
    ):
        return None
    clock = hour[0]
    total = clock.minutes + (-minutes if r[end] in ("to", "until", "before", "of") else minutes)
    is_clear = (is_spelt or r[at].isalpha()) and joint > end and (r[end] != "of" or start > at)
    sure = max(clock.sure, LOOSE if is_clear or r[start] == "half" else WEAK)
    return ClockTime(total % DAY_MINUTES, clock.exact, sure), hour[1]


def read_clock(r: Scanner, at: int) -> Match:
    return _relative(r, at) or plain_clock(r, at)


def _closing(r: Scanner, at: int) -> Match:
    return read_clock(r, at) if r.take(r.skip(at, "a"), _FRACTION_WORDS) else plain_clock(r, at)


def read_clock_range(r: Scanner, at: int) -> tuple[ClockTime, ClockTime, int] | None:
    """Read "from 9 to 5", "between 2 and 4pm", "9:30-11"."""
    start = r.skip(at, "from|between")
    if not (opening := plain_clock(r, start)):
        return None
    joint = r.take(opening[1], "and" if r[at] == "between" else f"{THROUGH}|{_ENDING}")
    if not joint or not (closing := _closing(r, joint)):
        return None
    first, (last, end) = opening[0], closing
    if start == at and (_relative(r, at) or r[at] in _FRACTIONS):
        return None
    counts = last.is_bare and not r.ends_phrase(end) and r[end] not in ("today", "tomorrow")
    if counts or r[end] in MONTHS or r[end] == "of":
        return None
    is_24_hour = last.minutes > NOON + 59 and r[end - 1][:1].isdigit() and first.minutes >= 6 * 60
    if is_24_hour:  # "10:00-23:00"
        first = first._replace(exact=True)
    elif last.exact and not first.exact:
        before = (last.minutes - first.minutes) % NOON or NOON
        first = first._replace(minutes=(last.minutes - before) % DAY_MINUTES, exact=True)
    is_bare = first.is_bare and last.is_bare and start == at
    return first._replace(sure=max(first.sure, last.sure), is_bare=is_bare), last, end
