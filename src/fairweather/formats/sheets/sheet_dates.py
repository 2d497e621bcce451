"""Dates as spreadsheets save them and as people type them into cells."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from fairweather.core.errors import FairweatherError
from fairweather.formats import values
from fairweather.formats.drafts import quoted
from fairweather.formats.sheets.rows import Sheet
from fairweather.language.time.values import When
from fairweather.language.time.wording import MONTH_NAMES
from fairweather.tasks import moments

# How long ago a date with no year may be: a due date, and the day something was added or done.
OVERDUE, PAST = timedelta(90), timedelta(364)
NO_YEAR = (
    f"A due or start date with no year is the next one, or one in the last {OVERDUE.days} days."
)
_MONTHS = {
    name[:size].lower(): number for number, name in enumerate(MONTH_NAMES, 1) for size in (3, 9)
}
_MONTH = f"(?:{'|'.join(_MONTHS)}|sept)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_YEARLESS = re.compile(
    rf"{_WEEKDAY}(?:{_DAY}[ ./-]+(?:{_MONTH}|{_DAY})|{_MONTH}[ ./-]+{_DAY})\.?"
    r"(?:,? (?:at )?[0-9]{1,2}(?::[0-9:]+ ?(?:[ap]m)?| ?[ap]m))?",
    re.IGNORECASE,
)
_DAY_AND_MONTH = re.compile(
    r"(?:[A-Za-z]+,? )?([0-9]{1,2})([/.-])([0-9]{1,2})(?:\2([0-9]{4}|[0-9]{2}))?\b"
)
# The language layer reads these too, but far too slowly for a column of 100,000.
_NAMED_MONTH = re.compile(
    rf"{_WEEKDAY}(?:([0-9]{{1,2}})[ -]({_MONTH})|({_MONTH}) ([0-9]{{1,2}})),?[ -]([0-9]{{4}})\b",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"([0-9]{4})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})")
_CLOCK = re.compile(r",? *(?:([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))? *(?:([ap])\.?m\.?)?)?", re.I)
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Dates:
    def __init__(self, sheet: Sheet, columns: Iterable[int]) -> None:
        self.source = sheet.source
        day_first = self.source.day_first
        if day_first is None:
            day_first = _shows_day_first(sheet, list(columns))
        self.calendar = self.source.calendar._replace(day_first=day_first)
        self._said: dict[tuple[str, timedelta], When | None] = {}

    def when(self, cell: str, back: timedelta = OVERDUE) -> When:
        if moment := self._in_figures(cell):
            return When(values.in_range(moment))
        if (cell, back) not in self._said:
            self._said[cell, back] = self._in_words(cell, back) if len(cell) < 200 else None
        if not (when := self._said[cell, back]) or not when.start or cell.isdecimal():
            raise ValueError("is not a date")
        values.in_range(when.start)
        return when

    def moment(self, cell: str, back: timedelta = OVERDUE) -> date:
        when = self.when(cell, back)
        if when.repeat or not when.start:
            raise ValueError("is not a single date")
        return when.start

    def instant(self, cell: str) -> datetime:
        """When a task was added or finished."""
        return moments.begins(self.moment(cell, PAST), self.source.zone)

    def _in_words(self, cell: str, back: timedelta) -> When | None:
        from fairweather.language.time.find import read_time

        if not _YEARLESS.fullmatch(cell):
            return read_time(cell, self.calendar)
        when = read_time(cell, self.calendar._replace(now=self.calendar.now - back))
        if when and back == OVERDUE:
            self.source.assume(NO_YEAR)
        return when

    def _in_figures(self, cell: str) -> date | None:
        if re.fullmatch(rf"[0-9]{{8}}(T.*)?|{values.ISO_DAY}(T.*| [0-9:.]+ ?[Z+-].*)?", cell):
            return values.iso_moment(cell)
        if re.fullmatch(r"[3-6][0-9]{4}(\.[0-9]+)?", cell):  # a date whose format was lost
            days, fraction = divmod(float(cell), 1)
            day = _SPREADSHEET_EPOCH + timedelta(days)
            time = timedelta(minutes=round(fraction * 24 * 60))
            return datetime(day.year, day.month, day.day) + time if time else day
        if found := _YEAR_FIRST.match(cell):
            year, month, number = map(int, found.groups())
        elif found := _NAMED_MONTH.match(cell):
            year, number = int(found[5]), int(found[1] or found[4])
            month = _MONTHS.get((found[2] or found[3])[:3].lower(), 0)
        elif (found := _DAY_AND_MONTH.match(cell)) and found[4]:
            number, month, year = int(found[1]), int(found[3]), int(found[4])
            day_first = self.calendar.day_first or (
                found[2] == "." and self.source.day_first is None
            )
            if month > 12 or (not day_first and number <= 12):
                number, month = month, number
            year += 0 if len(found[4]) == 4 else 2000 if year < 70 else 1900
        else:
            return None
        clock = _CLOCK.fullmatch(cell, found.end())
        return clock and _at(year, month, number, clock)


def _at(year: int, month: int, day: int, clock: re.Match[str]) -> date:
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    if clock[4] and hour <= 12:
        hour = hour % 12 + 12 * (clock[4].lower() == "p")
    try:
        moment = datetime(year, month, day, hour, minute, second)
    except ValueError:
        raise ValueError("is not a date") from None
    # A spreadsheet adds 00:00 to a day when it saves one.
    return moment if hour or minute or second else moment.date()


def _shows_day_first(sheet: Sheet, columns: list[int]) -> bool:
    """Whether 04/03 is in March is for the file's other dates to show. It is never guessed."""
    doubt, orders = None, set()
    for line, cells in sheet.rows():
        for cell in (cells[index].strip() for index in columns if index < len(cells)):
            if (found := _DAY_AND_MONTH.match(cell)) and found[2] != ".":
                first, second = int(found[1]), int(found[3])
                if max(first, second) <= 12:
                    doubt = doubt or (first != second and (line, cell))
                elif min(first, second) <= 12 and max(first, second) <= 31:
                    orders.add(first > 12)
    if doubt and len(orders) != 1:
        raise FairweatherError(
            f"The date {quoted(doubt[1])} on line {doubt[0]} is ambiguous: its day and month"
            " could be either way round. Add --day-first or --month-first."
        )
    return True in orders
