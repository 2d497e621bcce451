"""Days named outright: tomorrow, next Friday, 3 March, 3/4, the 15th, Easter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from fairweather.language.time.feasts import feast_day, feast_names
from fairweather.language.time.lengths import add_months, coming, monday_of, unit_at
from fairweather.language.time.reader import FIRM, LOOSE, WEAK, Days, Impossible, Reader, one_day
from fairweather.language.time.scanner import digits
from fairweather.language.time.vocabulary import DETERMINERS, MEASURES, MONTHS, WEEKDAYS

Match = tuple[Days, int] | None

THIS = "this|the current|current"
NEXT = "next|the next|following|the following"
COMING = "coming|this coming|the coming|upcoming|this upcoming|the upcoming|this next"
LAST = "last|past|this past|the past|previous|the previous"
_NAMED_DAYS = {
    "today": 0,
    "tomorrow": 1,
    "yesterday": -1,
    "day after tomorrow": 2,
    "overmorrow": 2,
    "day before yesterday": -2,
}
_NAMED = "|".join(_NAMED_DAYS)
_FRACTIONS = ("1/2", "1/3", "2/3", "1/4", "3/4", "1/8", "3/8", "5/8", "7/8", "24/7", "10/10")
_CLOCK_WORDS = ("am", "pm", "oclock", "h")


def named_day(r: Reader, at: int) -> Match:
    start = at + 1 if r.take(at, "the day") else at
    if end := r.take(start, _NAMED):
        return one_day(r.today + timedelta(_NAMED_DAYS[r.phrase(start, end)])), end
    if r[at] == "2" and r.glued(at + 1) and r[at + 1] in ("day", "moro", "morrow", "mrw"):
        return one_day(r.today + timedelta(r[at + 1] != "day"), LOOSE), at + 2
    end = r.take(at, "the day after|the next day|next day|the following day")
    if end and (not r[end][:1].isalpha() or r[end] == "at"):
        return one_day(r.today + timedelta(1), LOOSE), end
    return None


def weekday(r: Reader, at: int) -> Match:
    """A bare "Friday" is the first from today on; "next Friday" is the one in next week."""
    start = r.skip(at, f"{THIS}|{NEXT}|{COMING}|{LAST}")
    if r[start] not in WEEKDAYS:
        return None
    number, end = WEEKDAYS[r[start]], start + 1
    day = coming(number, r.today)
    if r.take(at, COMING):
        day = coming(number, r.today + timedelta(1))
    elif r.take(at, NEXT):
        day = monday_of(r.today) + timedelta(7 + number)
    elif r.take(at, LAST):
        day -= timedelta(7)
    elif after := r.take(end, "after next"):
        day, end = monday_of(r.today) + timedelta(14 + number), after
    elif r[end] == "next" and r.ends_phrase(end + 1):
        day, end = coming(number, r.today + timedelta(1)), end + 1
    elif start == at:
        is_word = r.raw(at).lower() == "sun"
        return Days(day, day, "weekday", WEAK if is_word else FIRM - r.abbreviated(at)), end
    return one_day(day), end


def year_at(r: Reader, at: int) -> tuple[int, int] | None:
    """A year after a month or a day: ", 2028", "of next year", "'28"."""
    start = r.skip(at, ",|/|-|.", "of|in")
    if end := r.take(start, "this year|next year|last year|the next year"):
        return r.today.year + {"this": 0, "next": 1, "last": -1}[r[end - 2]], end
    if r[start] == "'" and len(r[start + 1]) == 2 and digits(r[start + 1]) is not None:
        return 2000 + int(r[start + 1]), start + 2
    if (end := r.take(start, "two thousand|two thousand and|twenty")) and (rest := r.number(end)):
        return (2000 + rest[0], rest[1]) if 10 <= rest[0] < 100 else None
    year = digits(r[start]) or 0
    return (year, start + 1) if 1900 <= year < 2200 and r[start + 1] not in _CLOCK_WORDS else None


def _existing(years: range, month: int, day: int) -> Iterator[date]:
    for year in years:
        with suppress(ValueError):
            yield date(year, month, day)


def _dated(r: Reader, month: int, day: int, end: int, sure: int, year: int = 0) -> Match:
    """The date in the stated year, or else the next time that it comes round."""
    if not year and (stated := year_at(r, end)):
        (year, end), sure = stated, FIRM
    years = range(year, year + 1) if year else range(r.today.year, r.today.year + 9)
    for found in _existing(years, month, day):
        if year or found >= r.today:
            return Days(found, found, "day", sure, yearless=not year), end
    raise Impossible(end)


def day_number(r: Reader, at: int) -> tuple[int, int] | None:
    found = r.ordinal(at) or r.number(at)
    if not found or not 0 < found[0] < 40 or r[found[1]] in _CLOCK_WORDS:
        return None
    return found


def _is_name(r: Reader, at: int) -> bool:
    """Whether this month could as well be a person or a verb."""
    return r.raw(at).lower() in ("may", "march", "april", "june", "august", "jan", "mar")


def month_then_day(r: Reader, at: int) -> Match:
    if r[at] not in MONTHS or not (found := day_number(r, r.skip(at + 1, "the|/|-|."))):
        return None
    day, end = found
    is_ordinal = bool(r.ordinal(end - 1))
    if not is_ordinal and (unit_at(r, end) or r[end].removesuffix("s") in MEASURES):
        return None
    is_doubtful = _is_name(r, at) and (not r[end - 1][0].isdigit() or not is_ordinal)
    is_counting = r[end].endswith("s") or r[end - 1] in ("one", "first", "second")
    if r.raw(at) == "may" and r[at - 1] in ("i", "we", "you", "it", "they"):
        return None
    if r.glued(end + 1) and r[end] in ("-", "/") and len(r[end + 1]) == 2 and r[at + 1] == r[end]:
        return _dated(r, MONTHS[r[at]], day, end + 2, FIRM, 2000 + (digits(r[end + 1]) or 0))
    return _dated(r, MONTHS[r[at]], day, end, FIRM - (is_doubtful and is_counting))


def day_then_month(r: Reader, at: int) -> Match:
    start = r.skip(at, "the")
    if r[start] == "ides" and r[start + 2] in MONTHS:
        month = MONTHS[r[start + 2]]
        return _dated(r, month, 15 if month in (3, 5, 7, 10) else 13, start + 3, FIRM)
    if not (found := day_number(r, start)):
        return None
    at = r.skip(found[1], "day of|of|/|-|.")
    if r[at] not in MONTHS:
        return None
    is_doubtful = r[at] in ("may", "march") and at == found[1] and r.raw(at).islower()
    if r[at + 1] == r[at - 1] in ("-", "/") and len(r[at + 2]) == 2 and digits(r[at + 2]):
        return _dated(r, MONTHS[r[at]], found[0], at + 3, FIRM, 2000 + int(r[at + 2]))
    return _dated(r, MONTHS[r[at]], found[0], at + 1, FIRM - is_doubtful)


def year_first(r: Reader, at: int) -> Match:
    """Read "2028 March 3" and "20280303"."""
    word = r[at]
    if len(word) == 8 and digits(word[4:]) and 0 <= (digits(word[:4]) or 0) - r.today.year < 30:
        is_date = 0 < int(word[4:6]) <= 12
        return (
            _dated(r, int(word[4:6]), int(word[6:]), at + 1, WEAK, int(word[:4]))
            if is_date
            else None
        )
    year, start = digits(word) or 0, r.skip(at + 1, ",|-|/")
    if 0 <= year - r.today.year < 30 and (found := month_then_day(r, start)) and found[0].yearless:
        return _dated(r, found[0].first.month, found[0].first.day, found[1], FIRM, year)
    return None


def _numeric_fields(r: Reader, at: int) -> tuple[list[str], str, int]:
    if r[at + 1] == r[at + 3] in ("-", "/", ".") and 4 in (len(r[at]), len(r[at + 4])):
        return [r[at], r[at + 2], r[at + 4]], r[at + 1], at + 5  # "5 / 3 / 2028"
    if r[at + 1] == "-" and r.glued(at + 1) and r.glued(at + 2) and digits(r[at]):
        return [r[at], r[at + 2]], "-", at + 3
    mark = next((mark for mark in "/-." if mark in r[at]), "/")
    return r[at].split(mark), mark, at + 1


def numeric_date(r: Reader, at: int) -> Match:
    """Day and month follow the user's order, unless only the other order makes a date."""
    if not r[at][:1].isdigit():
        return None
    fields, mark, end = _numeric_fields(r, at)
    shape = "".join(str(len(field)) if digits(field) else "x" for field in fields)
    if len(fields) < 2 or r[end] in _CLOCK_WORDS or r[end].removesuffix("s") in MEASURES:
        return None
    if re.fullmatch("4[12][12]", shape):
        year, month, day = map(int, fields)
        return _dated(r, month, day, end, FIRM, year) if 1900 <= year < 2200 else None
    if not re.fullmatch("[12][12][24]?", shape) or max(map(int, fields[:2])) > 31:
        return None
    month, day, year = (*map(int, fields), 0)[:3]
    if month > 12 or (r.calendar.day_first and day <= 12):
        month, day = day, month
    if year:
        sure = WEAK if mark == "." and year < 100 else FIRM
        return _dated(r, month, day, end, sure, year + 2000 * (year < 100))
    if mark != "/" and r[at - 1] not in ("on", *WEEKDAYS) and not (r.whole and at == 0):
        return None
    is_fraction = r[at] in _FRACTIONS or r[end] == "of" or mark != "/"
    return _dated(r, month, day, end, WEAK if is_fraction else LOOSE) if month <= 12 else None


def monthdays(number: int, start: date) -> Iterator[date]:
    """Each date with this number in the two years from `start`."""
    for months in range(25):
        with suppress(ValueError):
            if (day := add_months(start, months).replace(day=number)) >= start:
                yield day


def monthday(r: Reader, at: int) -> Match:
    """Read "the 15th", but not "the 2nd floor" or "the second one"."""
    start = r.skip(at, "the")
    is_announced = start > at and r[at - 1] in ("on", "by") and r[start][:1].isdigit()
    found = r.ordinal(start) or (day_number(r, start) if is_announced else None)
    if not found or found[0] > 31 or (start == at and r[at - 1] in DETERMINERS):
        return None
    number, end = found
    end = r.skip(end, "of the month|day of the month")
    if r[end] in ("of", "one") or unit_at(r, end):
        return None
    day = next(monthdays(number, r.today))
    is_plain = r[end - 1] == "month" or (start > at and (number > 9 or r[start][0].isdigit()))
    if not is_plain and r[at - 1] == "to" and r[start].isalpha() and not r.is_edit and not r.whole:
        return None
    return Days(day, day, "monthday", LOOSE if is_plain else WEAK), end


def holiday(r: Reader, at: int) -> Match:
    start = r.skip(at, f"{THIS}|{NEXT}|{COMING}|{LAST}")
    if not (named := r.take(start, feast_names())):
        return None
    end = r.skip(named, "day")
    stated = year_at(r, end)
    if not (stated or r.whole or r.ends_phrase(end) or r.take(end, "weekend|week|morning|night")):
        return None  # "Diwali lights" must not cost the time that a lunar calendar takes to load
    is_past = bool(r.take(at, LAST))
    years = [stated[0]] if stated else [r.today.year, r.today.year + (-1 if is_past else 1)]
    for year in years:
        day = feast_day(r.phrase(start, named), year, r.calendar.country)
        if day and (stated or (day < r.today) == is_past):
            days = Days(day, day, "holiday", FIRM if start > at else LOOSE, yearless=not stated)
            return days, stated[1] if stated else end
    return None
