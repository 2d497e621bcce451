"""Days within or beside a period: "early May", "its last Friday", "the week after Easter"."""

from collections.abc import Callable
from datetime import date, timedelta

from fairweather.language.lexicon import MONTHS, WEEKDAYS
from fairweather.language.scanner import WORKDAY
from fairweather.language.time import periods
from fairweather.language.time.dates import Match, position
from fairweather.language.time.lengths import Length, coming, read_length, shift
from fairweather.language.time.periods import current, week_of
from fairweather.language.time.reader import LOOSE, Days, Impossible, Reader, one_day
from fairweather.language.time.relative_days import END_OF_DAY, pick_from, read_inner
from fairweather.language.time.vocabulary import LABELS
from fairweather.recurrence.months import add_months

_EDGES = {
    **dict.fromkeys(("start of", "beginning of", "begin of", "top of"), "start"),
    **dict.fromkeys(("early", "early in", "early part of", "earlier", "earlier in"), "early"),
    **dict.fromkeys(("middle of", "mid", "mid -", "mid of", "halfway through"), "middle"),
    **dict.fromkeys(("late", "late in", "latter part of", "later", "later in", "later on"), "late"),
    **dict.fromkeys(("end of", "close of", "very end of", "end", "end -"), "end"),
    **dict.fromkeys(("rest of", "remainder of", "remaining days of", "remaining part of"), "rest"),
    "remaining of": "rest",
    **dict.fromkeys(
        ("all", "all day", "all of", "whole", "whole of", "whole day", "entire"), "all"
    ),
}
_EDGE_WORDS = "|".join(_EDGES)
_SHORT_EDGES = {
    "bom": ("start", "month"),
    "eow": ("end", "week"),
    "eom": ("end", "month"),
    "eoy": ("end", "year"),
    "midweek": ("middle", "week"),
    "eoq": ("end", "quarter"),
    "midmonth": ("middle", "month"),
    "midyear": ("middle", "year"),
    **{f"{unit} end": ("end", unit) for unit in ("month", "quarter", "year")},
    **{f"{unit} is out": ("end", unit) for unit in ("week", "month", "year")},
}
_SHORT_EDGE_WORDS = "|".join(_SHORT_EDGES)
_A_MONTH = "next month|this month|coming month|following month|current month"
_BESIDE = (
    "of|after|before|following|preceding|prior to|ahead of|starting|beginning|commencing|ending"
    "|that starts|that begins|closest to|nearest to|nearest|around"
)
_DIRECTIONS = {"after": 1, "following": 1, "before": -1, "preceding": -1, "prior": -1, "ahead": -1}


def _edge_of(r: Reader, edge: str, days: Days) -> Days | None:
    size = (days.last - days.first).days + 1
    if size == 1:
        is_dated = days.kind == "monthday" or (
            edge == "late" and not days.yearless and days.kind == "day"
        )
        return None if edge == "middle" or is_dated else days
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
    if end := r.take(start, END_OF_DAY):
        if found := read_inner(r, r.skip(end, "on")):
            return found
        is_word = r.raw(start) in ("cob", "cop") and (start > at or r[at - 1] != "by")
        return None if is_word and not r.whole else (one_day(r.today, LOOSE), end)
    if end := r.take(start, "rest of the day"):
        return one_day(r.today), end
    if not (end := r.take(start, _EDGE_WORDS)):
        return None
    is_verb = at == 0 and not r.whole
    if r[end - 1] == "end" and (r[end] not in (*MONTHS, "next", "this") or is_verb):  # "end March"
        return None
    return pick_from(r, end, lambda days: _edge_of(r, _EDGES[r.phrase(start, end)], days))


def _runs(r: Reader, at: int) -> tuple[Callable[[date], int], int] | None:
    """What is being counted, as a test giving the length of the run that starts on a day."""
    if r[at] in WEEKDAYS:
        return lambda day: day.weekday() == WEEKDAYS[r[at]], at + 1
    if end := r.take(at, WORKDAY):
        return lambda day: day.weekday() < 5, end
    if r[at] == "weekend":
        return lambda day: 2 * (day.weekday() == 5), at + 1
    if r.take(at, "full week|complete week"):
        return (
            lambda day: 7 * (day.weekday() == 0 and (day + timedelta(6)).month == day.month),
            at + 2,
        )
    if r[at] == "week":  # a week belongs to the month that holds its Thursday
        return lambda day: 7 * (day.weekday() == 3), at + 1
    return (lambda day: 1, r.skip(at, "day")) if r.take(at, "day|of") else None


def _place(r: Reader, at: int) -> tuple[int, int] | None:
    """A position, or the bare number of "20 of next month"."""
    if found := position(r, r.skip(at, "the")):
        return found
    found = r.number(r.skip(at, "the|day"))
    if not found or r[at - 1] in LABELS or not r.take(r.skip(found[1], "of", "the"), _A_MONTH):
        return None
    return found if 0 < found[0] < 32 and (found[0] > 12 or r[found[1]] == "of") else None


def _nth_in(r: Reader, at: int) -> Match:
    """Read "the 20th next month", "the first two weeks of June", "the second half of May"."""
    if not (found := _place(r, at)):
        return None
    nth, at = found
    if nth in (1, -1) and (many := read_length(r, at)) and r[many[1]] in ("of", "in"):
        return pick_from(r, many[1] + 1, lambda days: _either_end(days, many[0], nth))
    if r.take(at, "next month|this month") and nth > 0:
        days = current(r, "month", r[at] == "next")
        if nth > days.last.day:
            raise Impossible(at + 2)
        return one_day(days.first.replace(day=nth)), at + 2
    if r[at] in ("half", "third", "quarter", "month") and r[at + 1] in ("of", "in"):
        shares = {"half": 2, "third": 3, "quarter": 4}.get(r[at])
        return pick_from(r, at + 2, lambda days: _share(days, nth, shares or _months(days) or 1))
    return _nth_run(r, at, nth)


def _months(days: Days) -> int:
    return ((days.last - days.first).days + 3) // 30


def _nth_run(r: Reader, at: int, nth: int) -> Match:
    """Read what follows the position in "the last Friday of May" or "the third week of June"."""
    if not (runs := _runs(r, at)):
        return None

    def pick(days: Days) -> Days | None:
        every = map(date.fromordinal, range(days.first.toordinal(), days.last.toordinal() + 1))
        starts = [day for day in every if runs[0](day)]
        if days.first == days.last or abs(nth) > len(starts):
            return None
        day = starts[nth - (nth > 0)]
        return week_of(day, r[runs[1] - 1]) if runs[0](day) > 1 else one_day(day)

    is_unlinked = r.take(runs[1], f"{_A_MONTH}|this year|next year")
    if start := r.take(runs[1], "of|in") or (runs[1] if is_unlinked else 0):
        return pick_from(r, start, pick)
    # "The third Friday" is this month's, and in "May's last day" today has been set to May.
    is_picked = (r[at - 2] == "the" and r[at] in WEEKDAYS) or (r.depth and at - 2 in r.possessives)
    if is_picked and r.ends_phrase(at + 1):
        choices = (pick(current(r, "month", steps)) for steps in range(5))
        return next(((d, at + 1) for d in choices if d and d.first >= r.today), None)
    return None


def _share(days: Days, nth: int, shares: int) -> Days | None:
    """One half or quarter of a year, or of a shorter period."""
    index, size = nth - 1 if nth > 0 else shares + nth, (days.last - days.first).days + 1
    if not 0 <= index < shares or size < shares:
        return None
    months = _months(days)
    if months and months % shares == 0:
        return periods.months_from(
            add_months(days.first, index * months // shares), months // shares
        )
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
    end = r.take(nearest + 1, "to") if nearest else r.take(start + 1, _BESIDE)
    if not end or (
        unit not in ("week", "weekend", "day", "night", "month") and unit not in WEEKDAYS
    ):
        return None
    if not (found := read_inner(r, r.skip(end, "on|from"))) or nth > 53:
        return None
    days, end = found
    sign = _DIRECTIONS.get(r[start + 1], 0)
    if unit == "month":
        return (periods.months_from(add_months(days.first, sign * nth)), end) if sign else None
    base = (days.last if sign > 0 else days.first) + timedelta(sign)
    if unit in ("day", "night"):
        return (one_day(base + timedelta(sign * (nth - 1))), end) if sign else None
    if unit == "weekend" and days.kind == "week" and not sign:
        return week_of(base, unit), end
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


def _short_for_around(r: Reader, at: int) -> Match:
    """Read "w/c 4 May" and "the eve of 4 May"."""
    end = r.take(r.skip(at, "the"), "w / c|w / b|wc|w / e|eve of")
    if not end or not (found := read_inner(r, end)):
        return None
    day = found[0].first
    return one_day(day - timedelta(1)) if r[end - 1] == "of" else week_of(day), found[1]


def read_part(r: Reader, at: int) -> Match:
    found = (rule(r, at) for rule in (_edge, _nth_in, _around, _short_for_around))
    return max(filter(None, found), key=lambda match: match[1], default=None)
