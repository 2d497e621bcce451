"""Periods known by a number: week 12, Q3, H2 2028, the second quarter, 2028-03, 2028."""

from datetime import date

from fairweather.language.scanner import digits
from fairweather.language.time.dates import Match, year_at
from fairweather.language.time.periods import months_from, week_of
from fairweather.language.time.reader import LOOSE, WEAK, Reader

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


def read_numbered(r: Reader, at: int) -> Match:
    return _week(r, at) or _share_of_a_year(r, at) or _month_in_figures(r, at) or _year(r, at)
