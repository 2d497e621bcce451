"""The hours of each weekday in which tasks may be planned, read from words and put back in them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairweather.language.time.wording import WEEKDAY_NAMES

Period = tuple[int, int]  # minutes from midnight
Periods = tuple[Period, ...]

MIDNIGHT = 24 * 60
ALL_DAY: Period = (8 * 60, 20 * 60)
BEDTIME = 22 * 60
WEEKDAYS, WEEKEND, EVERY_DAY = (0, 1, 2, 3, 4), (5, 6), tuple(range(7))
ADVICE = "must give days and hours, such as 'weekdays after 6 and all day Saturday'"

PARTS: dict[str, Period] = {
    "morning": (8 * 60, 12 * 60),
    "lunch": (12 * 60, 14 * 60),
    "afternoon": (12 * 60, 18 * 60),
    "evening": (18 * 60, BEDTIME),
    "night": (18 * 60, BEDTIME),
    "after work": (17 * 60 + 30, BEDTIME),
    "before work": (6 * 60 + 30, 8 * 60 + 30),
}
_DAY = r"(?:mon|tue|tues|wed|weds|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:day)?s?\b"
_CLOCK = r"(?:\d{1,2}(?:[:.]\d\d)?(?: ?[ap]m)?|noon|midday|midnight)\b(?: ?oclock)?"
_TO = r" ?(?:-|to|until|till|til|through|thru) ?"
_PIECE = (
    rf"(?P<days>{_DAY}(?:{_TO}{_DAY})?|week ?(?:day|end)s?|week(?=nights?)|work ?days"
    r"|(?:every|each|any) ?day|daily|all week|(?:during|in) the week)"
    rf"|(?P<range>between {_CLOCK} and {_CLOCK}|{_CLOCK}{_TO}{_CLOCK})"
    rf"|(?P<part>{'|'.join(PARTS)})(?:time)?s?"
    rf"|(?P<after>(?:after|from) {_CLOCK}(?!{_TO}\w|[:.]\d| ?[ap]m))"
    rf"|(?P<before>(?:before|until|till|up to) {_CLOCK})"
    r"|(?P<whole>all day|any ?time|always|all the time)"
    r"|(?P<dark>(?:even )?(?:after|in the) dark)|(?P<light>daylight)"
    r"|(?P<denial>(?:not|never|except|busy|no longer|no|cant|cannot|unavailable)\b)"
    r"|(?P<word>\w+|[,;])"
)
_JOINS = ("and", ",", ";", "or", "but")
_FILLERS = frozenset(
    re.split(
        " ",
        "i im am ive have got usually normally generally free available time hours my are is set"
        " to change make on at the in from and or but , ; also only too as well now of do can be"
        " for every each most during onwards any more anymore please just",
    )
)


class Week(NamedTuple):
    """`days` starts on Monday. Slots keep to daylight unless `after_dark`."""

    days: tuple[Periods, ...]
    after_dark: bool = False

    def on(self, day: date, zone: ZoneInfo) -> Iterator[tuple[float, float]]:
        """The day's free periods as timestamps. Their ends are read on the wall clock."""
        midnight = datetime.combine(day, time(), zone)
        for period in self.days[day.weekday()]:
            start, end = ((midnight + timedelta(minutes=each)).timestamp() for each in period)
            yield start, end


DEFAULT = Week((((17 * 60 + 30, 20 * 60),),) * 5 + ((ALL_DAY,),) * 2)
NEVER = Week(((),) * 7)


class _Statement(NamedTuple):
    days: list[int]
    periods: list[Period]
    denied: bool


def read_week(text: str) -> Week:
    """The setting's text, which tells the whole week. Raises ValueError."""
    return change_week(NEVER, text)


def change_week(week: Week, text: str) -> Week:
    """Days that are not named keep their hours, unless the words cover the week or say "only"."""
    text = " ".join(re.sub("['’.!](?!\\d)", "", text.lower()).replace("–", "-").split())
    pieces = [(m.lastgroup or "", m[m.lastgroup or 0]) for m in re.finditer(_PIECE, text)]
    words = {words for kind, words in pieces if kind == "word"}
    kinds = {kind for kind, _ in pieces}
    statements = _statements(pieces)
    if words - _FILLERS or not (statements or kinds & {"dark", "light"}):
        raise ValueError(ADVICE)
    adds = bool(words & {"also", "too", "well"})
    named = {day for each in statements if not each.denied for day in each.days}
    days = list(week.days)
    for day in EVERY_DAY:
        if named and not adds and (day in named or "only" in words or len(named) >= 6):
            days[day] = ()
    for each in statements:
        for day in each.days:
            days[day] = _changed(days[day], each)
    dark = "dark" in kinds and not re.search(r"(not|never)\b[a-z ]*(after|in the) dark", text)
    return Week(tuple(days), dark if kinds & {"dark", "light"} else week.after_dark)


def describe_week(week: Week) -> str:
    """Such as "weekdays 17:30-20:00, weekends 08:00-20:00". `read_week` reads it back."""
    runs = groupby(EVERY_DAY, lambda day: week.days[day])
    phrases = [
        f"{_name(tuple(days))} {' and '.join(map(describe_period, periods))}"
        for periods, days in runs
        if periods
    ]
    return ", ".join([*(phrases or ["never"]), *["even after dark"] * week.after_dark])


def describe_period(period: Period) -> str:
    return "-".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in period)


def _name(days: tuple[int, ...]) -> str:
    groups = {WEEKDAYS: "weekdays", WEEKEND: "weekends", EVERY_DAY: "every day"}
    ends = dict.fromkeys(WEEKDAY_NAMES[day] for day in (days[0], days[-1]))
    return groups.get(days) or " to ".join(ends)


def _statements(pieces: Sequence[tuple[str, str]]) -> list[_Statement]:
    """Days and hours pair up in either order, as in "weekdays after 6 and all day Saturday"."""
    found = [_Statement([], [], False)]
    joined, previous = False, ""
    for at, (kind, words) in enumerate(pieces):
        last = found[-1]
        if kind == "denial":
            found.append(_Statement([], [], True))
        elif kind == "word":
            joined |= words in _JOINS
            if words in ("free", "available") and last.denied and (last.days or last.periods):
                found.append(_Statement([], [], False))
        elif kind not in ("dark", "light"):
            complete = joined and last.days and last.periods
            if complete and _opens(kind, previous, pieces[at + 1 :]):
                found.append(last := _Statement([], [], last.denied))
            if kind == "days":
                last.days.extend(_days(words))
            else:
                context = last.periods if kind == "range" or not joined else []
                _add_period(last.periods, _period(kind, words, context), narrows=not joined)
            joined, previous = False, kind
    said = [each for each in found if each.days or each.periods]
    return [each._replace(days=each.days or list(EVERY_DAY)) for each in said]


def _opens(kind: str, previous: str, rest: Sequence[tuple[str, str]]) -> bool:
    """After "Monday 9-11 and", whether this starts a new pair or adds to that one."""
    for later, words in rest:
        if later == "denial" or words in _JOINS:
            break
        if later not in ("word", "dark", "light"):
            return (later == "days") != (kind == "days")
    return kind == "days" and previous != "days"


def _add_period(periods: list[Period], period: Period, narrows: bool) -> None:
    """Side by side, as in "evenings after 7" or "after 6 until 9", two periods mean one."""
    if narrows and periods:
        old = periods.pop()
        start = old[0] if period[0] < 0 else period[0]
        period = (start, old[1] if period[1] < 0 else period[1])
    start, end = period
    if start < 0:
        start = min(ALL_DAY[0], max(0, end - 120))
    if end < 0:
        end = BEDTIME if start < BEDTIME - 60 else MIDNIGHT
    if not 0 <= start < end <= MIDNIGHT:
        raise ValueError("must give hours that end after they start, by midnight")
    periods.append((start, end))


def _days(words: str) -> Sequence[int]:
    if not re.match(_DAY, words):
        weekdays = words.startswith(("week", "work", "during", "in "))
        return WEEKEND if "end" in words else WEEKDAYS if weekdays else EVERY_DAY
    stems = [name[:3].lower() for name in WEEKDAY_NAMES]
    ends = [stems.index(name[:3]) for name in re.findall(_DAY, words)]
    return [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]


def _period(kind: str, words: str, earlier: Sequence[Period]) -> Period:
    """An end that is not said is -1."""
    if kind in ("part", "whole"):
        return PARTS.get(words, ALL_DAY)
    readings = [_readings(clock) for clock in re.findall(_CLOCK, words)]
    floor = earlier[-1][0] if earlier else 0
    if kind == "before":
        return -1, next((m for m in readings[0] if m > max(floor, 7 * 60)), readings[0][-1])
    if kind == "after":  # "after 6" is in the evening, and "after 9" in the morning
        usual = 0 if 0 < floor < 12 * 60 else max(floor, 8 * 60)
        return next((m for m in readings[0] if m >= usual), readings[0][-1]) % MIDNIGHT, -1
    pairs = [(a % MIDNIGHT, b) for a in readings[0] for b in readings[1] if a % MIDNIGHT < b]
    waking = [pair for pair in pairs if pair[0] >= max(floor, 7 * 60)] or pairs or [(0, 0)]
    return min(waking, key=lambda pair: (pair[1] - pair[0] > 12 * 60, pair))


def _readings(clock: str) -> list[int]:
    """The minutes that a time may mean, earliest first."""
    digits = re.match(r"(\d+)(?:[:.](\d\d))? ?([ap]m)?", clock)
    if not digits:
        return [MIDNIGHT if clock.startswith("midnight") else 12 * 60]
    hour, minute = int(digits[1]), int(digits[2] or 0)
    if hour > (12 if digits[3] else 24) or minute > 59:
        raise ValueError("must give times that are on the clock")
    if digits[3]:
        return [((hour % 12 + 12 * (digits[3] == "pm")) * 60 + minute) or MIDNIGHT]
    on_24_hour_clock = hour > 11 or digits[1].startswith("0") or (digits[2] and hour > 9)
    return [(hour + half) * 60 + minute for half in ((0,) if on_24_hour_clock else (0, 12))]


def _changed(periods: Periods, statement: _Statement) -> Periods:
    if not statement.denied:
        merged: list[Period] = []
        for start, end in sorted([*periods, *(statement.periods or [ALL_DAY])]):
            if merged and start <= merged[-1][1]:
                start, end = merged[-1][0], max(end, merged.pop()[1])
            merged.append((start, end))
        return tuple(merged)
    for cut in statement.periods or [ALL_DAY]:
        first, last = (0, MIDNIGHT) if cut == ALL_DAY else cut
        left = ((a, b) for s, e in periods for a, b in ((s, min(e, first)), (max(s, last), e)))
        periods = tuple((a, b) for a, b in left if a < b)
    return periods
