"""Periods named outright: next week, March, summer, week 12, Q3, the next 3 days."""

from datetime import date, timedelta

from fairweather.language.lexicon import MONTHS, UNITS, word_set
from fairweather.language.scanner import digits
from fairweather.language.time.dates import AFTER_NEXT, COMING, LAST, NEXT, THIS, Match, year_at
from fairweather.language.time.lengths import Length, monday_of, read_length, shift
from fairweather.language.time.reader import FIRM, LOOSE, WEAK, Days, Reader
from fairweather.language.time.vocabulary import FORECASTS
from fairweather.recurrence.months import add_months, month_end

_WEEKS = {
    "week": (0, 6),
    "weekend": (5, 6),
    "week end": (5, 6),
    "workweek": (0, 4),
    "work week": (0, 4),
    "working week": (0, 4),
    "business week": (0, 4),
    "calendar week": (0, 6),
}
_MONTH_COUNTS = {"month": 1, "calendar month": 1, "quarter": 3, "year": 12, "calendar year": 12}
_UNITS = "|".join([*_WEEKS, *_MONTH_COUNTS])
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_SOUTHERN = ("AU", "NZ", "ZA", "AR", "CL", "UY", "PY", "BR", "BO", "PE", "NA", "BW", "ZW")
_WHICH = f"{THIS}|{NEXT}|{COMING}|{LAST}|{AFTER_NEXT}|the"
_NUMBERED = word_set("q h fy cy week quarter half year")
_MONTHS_IN = {"q": 3, "quarter": 3, "h": 6, "half": 6}
_BEFORE_A_YEAR = (
    "in",
    "of",
    "early",
    "mid",
    "late",
    "end",
    "during",
    "throughout",
    "between",
    "and",
)


def week_of(day: date, unit: str = "week", sure: int = FIRM) -> Days:
    first, last = (monday_of(day) + timedelta(n) for n in _WEEKS[unit])
    return Days(first, last, "week", sure)


def months_from(first: date, count: int = 1, sure: int = FIRM) -> Days:
    last = add_months(first, count - 1)
    return Days(first.replace(day=1), month_end(last.year, last.month), "month", sure)


def current(r: Reader, unit: str, steps: int = 0, sure: int = FIRM) -> Days:
    """This week, weekend, month, quarter or year, or one some steps away."""
    if unit in _WEEKS:
        return week_of(r.today + timedelta(7 * steps), unit, sure)
    size = _MONTH_COUNTS[unit]
    return months_from(add_months(r.today, size * steps - (r.today.month - 1) % size), size, sure)


def relative_period(r: Reader, at: int) -> Match:
    start = r.skip(at, _WHICH)
    if not (end := r.take(start, _UNITS)) or next_length(r, at):
        return None
    unit = r.phrase(start, end)
    if after := r.take(end, "after next") or (end if r.take(at, AFTER_NEXT) else 0):
        return current(r, unit, 2), r.skip(after, unit)
    if (
        after := r.take(end, "after this|after this one|following this one|before last")
    ) and r.ends_phrase(after):
        return current(r, unit, -2 if r[end] == "before" else 1), after
    if r.phrase(at, start) in ("", "the"):
        is_weekend = _WEEKS.get(unit) == (5, 6)
        if not is_weekend and not r.whole and (start == at or r[at - 1] not in ("for", "over")):
            return None
        sure = LOOSE if is_weekend and r.for_weather else WEAK
        days = current(r, unit, 0, sure)
        return days._replace(first=max(days.first, r.today)), r.skip(end, "ahead")
    if r.take(at, COMING):
        return current(r, unit, current(r, unit).first <= r.today), end
    return current(r, unit, 1 if r.take(at, NEXT) else -1 if r.take(at, LAST) else 0), end


def named_months(r: Reader, at: int) -> Match:
    """A month or a season: "March", "next May", "June 2028", "this summer"."""
    start = r.skip(at, "the month of") if r.take(at, "the month of") else r.skip(at, _WHICH)
    start = r.skip(start, "month of")
    if r[start] in MONTHS and r.phrase(at, start) != "the":
        month, count = MONTHS[r[start]], 1
    elif r[start] in _SEASONS:
        month, count = (_SEASONS[r[start]] + 6 * (r.calendar.country in _SOUTHERN) - 1) % 12 + 1, 3
    else:
        return None
    start += r[start + 1] in ("time", "season", "months") and count > 1
    if stated := year_at(r, start + 1):
        return months_from(date(stated[0], month, 1), count), stated[1]
    is_verb = r.raw(start) in ("may", "march", "fall", "spring", "mar")
    sure = LOOSE if start > at and r[at] != "the" else WEAK
    if (
        r.for_weather
        and r.raw(start).lower() not in ("fall", "spring")
        and not (is_verb and r[start + 1].isalpha())
    ):
        sure = LOOSE
    choices = [months_from(date(r.today.year + n, month, 1), count, sure) for n in range(-2, 3)]
    end = r.skip(start + 1, "after next")
    if r.take(at, LAST):
        return [days for days in choices if days.last < r.today][-1], end
    is_later = r.take(at, f"{NEXT}|{COMING}") or end > start + 1
    ahead = [
        days for days in choices if (days.first > r.today if is_later else days.last >= r.today)
    ]
    return ahead[end > start + 1]._replace(yearless=True), end


def numbered_period(r: Reader, at: int) -> Match:
    """Read "week 12", "Q3", "the second half of 2028" and "2028-03"."""
    word = r[at]
    is_year = word[:1].isdigit() and "20" in (word[:2], word[-4:-2], r[at + 2][:2])
    if not is_year and not r.mentions(_NUMBERED):
        return None
    return _week(r, at) or _share_of_a_year(r, at) or _month_in_figures(r, at) or _year(r, at)


def next_length(r: Reader, at: int) -> tuple[Length, int, int] | None:
    """Read "the next 3 days" or "the past few hours", as a length, a direction and a position."""
    sign = -1 if r.take(at, f"{LAST}|the last") else 1
    if start := r.take(at, f"{NEXT}|{COMING}|{LAST}|the last|these next"):
        if found := read_length(r, start):
            return found[0], sign, found[1]
        lengths = {"days": 3, "fortnight": 14, "weeks": 21, "months": 90}
        if r.phrase(at - 1, start) in ("over the next", "within the next", "in the next"):
            lengths |= {"week": 7, "month": 30}
        if r[start] in lengths:
            return Length(days=lengths[r[start]]), sign, start + 1
        if r[start] in ("hour", "hours"):
            return Length(seconds=3600 if r[start] == "hour" else 6 * 3600), sign, start + 1
    if end := r.take(at, "the days ahead|the next day or two|the next day or so"):
        return Length(days=3 if r[end - 1] == "ahead" else 2), 1, end
    number = r.number(r.skip(at, "the"))
    if number and (start := r.take(number[1], "next|upcoming|coming|following")):
        size = UNITS.get(r[start][:-1])
        return (Length(*(number[0] * n for n in size)), 1, start + 1) if size else None
    return None


def next_days(r: Reader, at: int) -> Match:
    """A forecast for the next 3 days starts tomorrow; tasks due in them include today's."""
    if r.for_weather and (number := r.number(at)) and number[0]:
        end = r.take(r.skip(number[1], "-"), "day|days")
        if end and (r[end] in FORECASTS or (r.whole and not r[end])):
            return Days(r.today, r.today + timedelta(number[0] - 1), "span"), end
    if not (found := next_length(r, at)) or found[0].seconds:
        return None
    length, sign, end = found
    first, last = sorted((r.today + timedelta(sign * r.for_weather), shift(r.today, length, sign)))
    return Days(first, last, "span"), end


def _sureness(r: Reader) -> int:
    return LOOSE if r.for_weather else WEAK


def _near_year(r: Reader, word: str) -> int:
    year = digits(word) or 0
    return year if 0 <= year - r.today.year < 50 else 0


def _year_before(r: Reader, at: int) -> tuple[int, int]:
    year = _near_year(r, r[at])
    return year, r.skip(at + 1, "-|/|,") if year else at


def _year_after(r: Reader, at: int) -> tuple[int, int] | None:
    if r.glued(at) and len(r[at]) == 2 and (short := digits(r[at])):  # "2Q27"
        return 2000 + short, at + 1
    return year_at(r, at)


def _week(r: Reader, at: int) -> Match:
    year, start = _year_before(r, at)
    end = r.take(
        start, "week|week number|week no|week no .|week #|calendar week" + "|w" * bool(year)
    )
    found = r.number(end) if end else None
    if not found or not 0 < found[0] < 53 or r.time_unit(found[1]) or r[found[1]] in ("am", "pm"):
        return None
    year, end = year_at(r, found[1]) or (year, found[1])
    years = [year] if year else [r.today.year, r.today.year + 1]
    weeks = [week_of(date.fromisocalendar(n, found[0], 1), sure=_sureness(r)) for n in years]
    return next((week for week in weeks if week.last >= r.today), weeks[0]), end


def _which_share(r: Reader, at: int) -> tuple[int, str, int] | None:
    """The number and the unit of "Q3", "3Q", "quarter 3" or "the third quarter"."""
    is_letter = r[at] in ("q", "h") and r.glued(at + 1) and (not r.glued(at) or len(r[at - 1]) == 4)
    if (is_letter or r[at] == "quarter" or r[at - 1] == "-") and (found := r.number(at + 1)):
        return found[0], r[at], found[1]
    if r[at + 1] == "q" and r.glued(at + 1) and (number := digits(r[at])):
        return number, "q", at + 2
    if (found := r.ordinal(r.skip(at, "the"))) and r[found[1]] == "quarter":
        return found[0], "quarter", found[1] + 1
    return None


def _share_of_a_year(r: Reader, at: int) -> Match:
    year, start = _year_before(r, at)
    if not (found := _which_share(r, start)) or found[1] not in _MONTHS_IN:
        return None
    number, size, end = found[0], _MONTHS_IN[found[1]], found[2]
    if not 0 < number * size <= 12:
        return None
    year, end = _year_after(r, end) or (year, end)
    year = year or r.today.year + (size * number < r.today.month)
    return months_from(date(year, size * (number - 1) + 1, 1), size, _sureness(r)), end


def _month_in_figures(r: Reader, at: int) -> Match:
    is_spaced = r[at + 1] in ("-", "/") and r[at].isdigit()
    fields = [r[at], r[at + 2]] if is_spaced else r[at].replace(".", "/").split("/")
    if len(fields) != 2:
        return None
    month, year = sorted(fields, key=len)
    if not 0 < (digits(month) or 0) <= 12 or not _near_year(r, year):
        return None
    return months_from(date(int(year), int(month), 1), 1, _sureness(r)), at + 1 + 2 * is_spaced


def _year(r: Reader, at: int) -> Match:
    start = r.skip(at, "the year|year|calendar year|cy")
    is_announced = start > at or r[at - 1] in _BEFORE_A_YEAR or r.for_weather
    if is_announced and (year := _near_year(r, r[start])) and r.ends_phrase(start + 1):
        return months_from(date(year, 1, 1), 12, _sureness(r)), start + 1
    return None
