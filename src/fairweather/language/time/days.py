"""Days built from other days: "the end of May", "two days after Easter", "Friday week"."""

from collections.abc import Callable
from datetime import date, timedelta

from fairweather.language.time import dates, periods
from fairweather.language.time.dates import Match, day_number, monthdays
from fairweather.language.time.lengths import (
    WORKDAY,
    Length,
    add_months,
    coming,
    monday_of,
    read_length,
    shift,
)
from fairweather.language.time.periods import current, week_of
from fairweather.language.time.reader import (
    FIRM,
    LOOSE,
    WEAK,
    Days,
    Impossible,
    Reader,
    one_day,
)
from fairweather.language.time.vocabulary import MONTHS, WEEKDAYS

_DEEPEST = 3
_EDGES = {
    **dict.fromkeys(("start of", "beginning of"), "start"),
    **dict.fromkeys(("early", "early in", "earlier", "earlier in"), "early"),
    **dict.fromkeys(("middle of", "mid", "mid -"), "middle"),
    **dict.fromkeys(("late", "late in", "later", "later in", "later on"), "late"),
    **dict.fromkeys(("end of", "close of"), "end"),
    **dict.fromkeys(("rest of", "remainder of"), "rest"),
    **dict.fromkeys(("all", "all day", "all of", "whole", "whole of", "entire"), "all"),
}
_EDGE_WORDS = "|".join(_EDGES)
_SHORT_EDGES = {
    "bom": ("start", "month"),
    "eow": ("end", "week"),
    "eom": ("end", "month"),
    "eoy": ("end", "year"),
    "midweek": ("middle", "week"),
    "month end": ("end", "month"),
    "year end": ("end", "year"),
}
_SHORT_EDGE_WORDS = "|".join(_SHORT_EDGES)
_END_OF_DAY = "eod|cob|end of day|end of the day|close of business|end of business"
FROM_NOW = "from now|from right now|later|hence"


def _inner(r: Reader, at: int) -> Match:
    """A day or period within a longer phrase. The depth limit keeps reading linear."""
    if r.depth >= _DEEPEST:
        return None
    r.depth += 1
    try:
        return read_point(r, at)
    finally:
        r.depth -= 1


def pick_from(r: Reader, at: int, pick: Callable[[Days], Days | None]) -> Match:
    """Pick days out of a period. If they have passed in "the month" or "May", use the next."""
    start = r.skip(at, "the")
    if r[start] in ("week", "month", "quarter", "year") and r[start + 1] not in ("after", "of"):
        choices, end = [current(r, r[start], steps) for steps in (0, 1)], start + 1
    elif found := _inner(r, start if r[start] in WEEKDAYS else at):
        days, end = found
        choices = [days]
        if days.yearless and days.kind == "month":
            months = (days.last - days.first).days // 28
            choices.append(periods.months_from(add_months(days.first, 12), months or 1))
    else:
        return None
    picked = [days for days in map(pick, choices) if days]
    ahead = [days for days in picked if days.last >= r.today] or picked
    return (ahead[0], end) if ahead else None


def _edge_of(r: Reader, edge: str, days: Days) -> Days | None:
    size = (days.last - days.first).days + 1
    if size == 1:
        return days if edge in ("end", "rest", "all") and days.kind != "monthday" else None
    if edge == "end":
        friday = days.first + timedelta(4)
        return one_day(friday if size == 7 and not days.first <= friday < r.today else days.last)
    if edge == "start" or (edge == "middle" and not r.for_weather):
        return one_day(days.first + timedelta((size - 2) // 2 * (edge == "middle")))
    third = size // 3 if size != 7 else 3
    first, last = {
        "early": (0, max(0, third - 1)),
        "middle": (1, 3) if size == 7 else (third, max(third, 2 * third - 1)),
        "late": (3 if size == 7 else 2 * third, size - 1),
    }.get(edge, (0, size - 1))
    start, end = days.first + timedelta(first), days.first + timedelta(last)
    if edge in ("late", "rest") and start <= r.today <= end:
        start = min(end, r.today + timedelta(edge == "late"))
    return Days(start, end, "span")


def _edge(r: Reader, at: int) -> Match:
    start = r.skip(at, "the")
    if end := r.take(start, _SHORT_EDGE_WORDS):
        edge, unit = _SHORT_EDGES[r.phrase(start, end)]
        choices = (_edge_of(r, edge, current(r, unit, steps)) for steps in (0, 1))
        return next(d for d in choices if d and d.last >= r.today)._replace(sure=LOOSE), end
    if end := r.take(start, _END_OF_DAY):
        if found := _inner(r, r.skip(end, "on")):
            return found
        return one_day(r.today, LOOSE), end
    if end := r.take(start, "rest of the day"):
        return one_day(r.today), end
    if not (end := r.take(start, _EDGE_WORDS)):
        return None
    return pick_from(r, end, lambda days: _edge_of(r, _EDGES[r.phrase(start, end)], days))


def position(r: Reader, at: int) -> tuple[int, int] | None:
    """A place in a series: "third" is 3, "last" -1 and "second to last" -2."""
    if end := r.take(at, "last|final|penultimate"):
        return -2 if r[at] == "penultimate" else -1, end
    found = r.ordinal(at)
    if found and (end := r.take(found[1], "last|to last|from last|to the last")):
        return -found[0], end
    return found


def _runs(r: Reader, at: int) -> tuple[Callable[[date], int], int] | None:
    """What is being counted, as a test giving the length of the run that starts on a day."""
    if r[at] in WEEKDAYS:
        return lambda day: day.weekday() == WEEKDAYS[r[at]], at + 1
    if end := r.take(at, WORKDAY):
        return lambda day: day.weekday() < 5, end
    if r[at] == "weekend":
        return lambda day: 2 * (day.weekday() == 5), at + 1
    if r[at] == "week":  # a week belongs to the month that holds its Thursday
        return lambda day: 7 * (day.weekday() == 3), at + 1
    return (lambda day: 1, r.skip(at, "day")) if r.take(at, "day|of") else None


def _nth_in(r: Reader, at: int) -> Match:
    """Read "the last Friday of May", "the 20th of next month", "the first two weeks of June"."""
    if not (found := position(r, r.skip(at, "the"))):
        return None
    nth, at = found
    if nth in (1, -1) and (many := read_length(r, at)) and r[many[1]] in ("of", "in"):
        return pick_from(r, many[1] + 1, lambda days: _either_end(days, many[0], nth))
    if r.take(at, "next month|this month") and nth > 0:
        days = current(r, "month", r[at] == "next")
        if nth > days.last.day:
            raise Impossible(at + 2)
        return one_day(days.first.replace(day=nth)), at + 2
    if r[at] in ("half", "quarter") and r[at + 1] in ("of", "in"):
        return pick_from(r, at + 2, lambda days: _share(days, nth, 2 if r[at] == "half" else 4))
    if not (runs := _runs(r, at)):
        return None

    def pick(days: Days) -> Days | None:
        every = map(date.fromordinal, range(days.first.toordinal(), days.last.toordinal() + 1))
        starts = [day for day in every if runs[0](day)]
        if days.first == days.last or abs(nth) > len(starts):
            return None
        day = starts[nth - (nth > 0)]
        return week_of(day, r[at]) if runs[0](day) > 1 else one_day(day)

    if start := r.take(runs[1], "of|in"):
        return pick_from(r, start, pick)
    if r[at] in WEEKDAYS and r[at - 2] == "the" and r.ends_phrase(at + 1):  # "the third Friday"
        choices = (pick(current(r, "month", steps)) for steps in range(5))
        return next(((d, at + 1) for d in choices if d and d.first >= r.today), None)
    return None


def _share(days: Days, nth: int, shares: int) -> Days | None:
    """One half or quarter of a year, or of a shorter period."""
    index, size = nth - 1 if nth > 0 else shares + nth, (days.last - days.first).days + 1
    if not 0 <= index < shares or size < shares:
        return None
    if size >= 365:
        return periods.months_from(add_months(days.first, index * 12 // shares), 12 // shares)
    first, after = (days.first + timedelta(n * size // shares) for n in (index, index + 1))
    return Days(first, after - timedelta(1), "span")


def _either_end(days: Days, length: Length, sign: int) -> Days:
    edge = days.first if sign > 0 else days.last
    first, last = sorted((edge, shift(edge, length, sign) - timedelta(sign)))
    return Days(first, last, "span")


def _around(r: Reader, at: int) -> Match:
    """Read "the week of 4 May", "the weekend after Easter", "the Monday closest to the 5th"."""
    start = r.skip(at, "the")
    nth, start = r.ordinal(start) or (1, start)
    nearest = r.take(start, "closest|nearest")
    unit = r[nearest or start]
    joints = "of|after|before|following|starting|beginning|commencing|closest to|nearest to|nearest"
    end = r.take(nearest + 1, "to") if nearest else r.take(start + 1, joints)
    if not end or (unit not in ("week", "weekend", "day", "night") and unit not in WEEKDAYS):
        return None
    if not (found := _inner(r, r.skip(end, "on|from"))) or nth > 53:
        return None
    days, end = found
    sign = {"after": 1, "following": 1, "before": -1}.get(r[start + 1], 0)
    base = (days.last if sign > 0 else days.first) + timedelta(sign)
    if unit in ("day", "night"):
        return (one_day(base + timedelta(sign * (nth - 1))), end) if sign else None
    if unit == "week":
        return week_of(base + timedelta(sign * (7 * nth - 1))), end
    first = coming(WEEKDAYS.get(unit, 5), base - timedelta(6 * (sign < 0)))
    if sign:
        first += timedelta(7 * sign * (nth - 1))
    elif r[start + 1] == "of" and unit != "weekend":
        return None
    else:
        weeks = (first + timedelta(7 * n) for n in range(-nth, nth))
        first = sorted(weeks, key=lambda day: abs(day - base))[nth - 1]
    return week_of(first, unit) if unit == "weekend" else one_day(first), end


def _offset(r: Reader, at: int) -> Match:
    """Read "in 3 days", "a week from Friday", "two days before Christmas", "a week ago"."""
    start = r.skip(at, "in|within|after", "about|around|roughly|exactly")
    if not (found := read_length(r, start)) or found[0].seconds % 86400:
        return None
    length, end = found
    if length.seconds and not length.days:  # "in 24 hours" is a moment
        return None
    end = r.skip(end, "'")
    is_announced = r[at] in ("in", "within", "after") or (r.whole and at == 0 and not r.for_weather)
    joint = r.take(end, "from|after|before|prior to|ahead of")
    if not joint and length.days in (7, 14) and r[at] != "in":  # "a week on Friday"
        joint = r.take(end, "on") or (end if r[end] in ("today", "tomorrow") else 0)
    if joint and (base := _inner(r, joint)):
        sign = -1 if r[end] in ("before", "prior", "ahead") else 1
        day, end = shift(base[0].first, length, sign), base[1]
    elif after := r.take(end, "ago"):
        day, end = shift(r.today, length, -1), after
    elif (after := r.take(end, FROM_NOW + "|out|ahead" * r.for_weather)) or is_announced:
        day, end = shift(r.today, length), after or r.skip(end, "time")
    else:
        return None
    is_doubtful = r[end - 1] in ("second", "day", "night", "quarter") and r[start] in ("a", "an")
    return Days(day, day, "offset", FIRM - is_doubtful), end


def _weekdays_ahead(r: Reader, at: int) -> Match:
    """Read "three Fridays from now" and "two weekends from now"."""
    found = r.number(r.skip(at, "in"))
    name = r[found[1]].removesuffix("s") if found else ""
    if not found or not found[0] or (name not in WEEKDAYS and name != "weekend"):
        return None
    end = r.take(found[1] + 1, "from now|from today|hence|time")
    day = coming(WEEKDAYS.get(name, 5), r.today + timedelta(1)) + timedelta(7 * found[0] - 7)
    return (week_of(day, name) if name == "weekend" else one_day(day), end) if end else None


def _weekday_in(days: Days, number: int) -> Days:
    if days.kind == "offset" or days.kind == "week":
        return one_day(monday_of(days.first) + timedelta(number))
    return one_day(coming(number, days.first))


def _weekday_and_more(r: Reader, at: int) -> Match:
    """Read "Friday 26 March", "Friday the 13th", "Friday of next week", "Friday week"."""
    if not (found := dates.weekday(r, at)):
        return None
    days, end = found
    number = days.first.weekday()
    if r[end] in ("week", "fortnight") and r[end + 1] not in ("of", "after"):
        return one_day(days.first + timedelta(7 if r[end] == "week" else 14)), end + 1
    start = r.skip(end, ",|-|(", "of|in")
    more = (r[start - 1] == "in" and _offset(r, start - 1)) or _inner(r, start)
    is_other_day = more and more[0].first.weekday() != number
    if is_other_day and (dates.named_day(r, start) or (days.sure == WEAK and r.for_weather)):
        return found  # "any sun tomorrow?"
    if more and more[0].kind in ("week", "offset"):
        return _weekday_in(more[0], number), more[1]
    if more and more[0].kind in ("day", "holiday") and r[start] not in WEEKDAYS:
        return more[0]._replace(sure=FIRM), r.skip(more[1], ")") if r[end] == "(" else more[1]
    nth = day_number(r, r.skip(start, "the"))
    is_day = nth and (r.ordinal(nth[1] - 1) or nth[0] > 12) and r.ends_phrase(nth[1])
    if nth and is_day and nth[0] <= 31 and r[end] not in ("of", "in"):
        day = next(day for day in monthdays(nth[0], r.today) if day.weekday() == number)
        return one_day(day), nth[1]
    return found


def _modified_date(r: Reader, at: int) -> Match:
    """Read "next 6 April" and "this 5/12", which are simply the next such date."""
    start = r.take(at, f"{dates.THIS}|{dates.NEXT}|{dates.COMING}")
    found = _inner(r, start) if start else None
    return found if found and found[0].kind == "day" and found[0].yearless else None


_RULES = (
    dates.named_day,
    dates.holiday,
    _weekday_and_more,
    dates.month_then_day,
    dates.day_then_month,
    dates.numeric_date,
    dates.year_first,
    dates.monthday,
    periods.relative_period,
    periods.named_months,
    periods.numbered_period,
    periods.next_days,
    _edge,
    _nth_in,
    _around,
    _offset,
    _weekdays_ahead,
    _modified_date,
)


def _narrowed(r: Reader, days: Days, at: int) -> tuple[Days, int]:
    """Read "Easter weekend", "next week on Friday", "tomorrow, 14 January"."""
    if days.first == days.last and (end := r.take(r.skip(at, ",", "by|at", "the"), _END_OF_DAY)):
        return days, end
    if days.yearless and days.first == days.last and r[at] in ("week", "weekend"):
        nearest = days.first - timedelta(2 * (r[at] == "weekend"))
        return week_of(nearest, r[at]), at + 1
    start = r.skip(at, ",", "on")
    if r[start] in WEEKDAYS and not (r.for_weather and r.raw(start).lower() == "sun"):
        if days.kind in ("week", "offset"):
            return _weekday_in(days, WEEKDAYS[r[start]]), start + 1
        if days.kind == "day" and days.first.weekday() == WEEKDAYS[r[start]]:
            return days._replace(sure=FIRM), start + 1
    if r[at - 1] == "year" and r[at] == "in" and r[at + 1] in MONTHS:
        return periods.months_from(days.first.replace(month=MONTHS[r[at + 1]], day=1)), at + 2
    if days.kind == "month" and (nth := dates.monthday(r, start)):
        day = next(monthdays(nth[0].first.day, days.first))
        return (one_day(day), nth[1]) if day <= days.last else (days, at)
    if r[at - 1] in ("today", "tomorrow"):
        if r[at] == "week" and r.ends_phrase(at + 1):
            return one_day(days.first + timedelta(7)), at + 1
        if (same := _inner(r, start)) and same[0].first == days.first:
            return days, same[1]
    return days, at


def read_point(r: Reader, at: int) -> Match:
    """The longest day or period that starts here."""
    found = [match for rule in _RULES if (match := rule(r, at))]
    return _narrowed(r, *max(found, key=lambda match: match[1])) if found else None
