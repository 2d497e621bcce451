"""CSV as people save it: finding the header and the separator, and reading cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import islice
from typing import NamedTuple, TextIO

from fairweather.core.errors import FairweatherError
from fairweather.language.time.values import When
from fairweather.tasks.formats import values
from fairweather.tasks.formats.drafts import Source, quoted

# Each field, and the headings that mean it, the surest first.
HEADINGS = {
    "title": "title,task,task name,task title,summary,subject,content,name,to do,todo,item,action,"
    "tasks,description",
    "notes": "notes,note,description,details,comments,comment,content",
    "project": "project,project name,list,list name",
    "tags": "tags,tag,labels,label,categories,category,contexts,context",
    "priority": "priority,importance",
    "due": "due,due date,duedate,due on,due by,date due,deadline,date,when",
    "time": "due time,time",
    "start": "start,start date,starts",
    "done": "done,completed,complete,finished,is done,is completed,status,state",
    "done_at": "completed at,completed on,completed date,completed time,completion date,"
    "date completed,done at",
    "created_at": "created,created at,created on,created date,created time,date created",
    "repeat": "repeat,repeats,recurrence,rrule",
    "from_completion": "from completion",
    "weather": "weather",
    "weather_details": "weather details",
    "duration": "duration,minutes",
    "remind_before": "remind before",
    "id": "id,task id,taskid",
    "uid": "uid",
    "parent": "parent,parent id,parentid",
}
SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows
# Where ";" is the separator, a spreadsheet may start a cell after any ";" or line break.
_CELL_START = r"(?:^|(?<=;)|(?<=\n)(?!'*+ *+- ))"
_FORMULA = r"(?='*+[ \t]*+[=+\-@＝＋－＠])"
_GUARD, _UNGUARD = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")
_DAY_AND_MONTH = re.compile(
    r"(?:[A-Za-z]+,? )?([0-9]{1,2})([/.-])([0-9]{1,2})(?:\2([0-9]{4}|[0-9]{2}))?\b"
)
_YEAR_FIRST = re.compile(r"([0-9]{4})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})")
_CLOCK = re.compile(r",? *(?:([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))? *(?:([ap])\.?m\.?)?)?", re.I)
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Header(NamedTuple):
    cells: list[str]
    separator: str
    line: int

    @property
    def names(self) -> list[str]:
        return [" ".join(re.findall(r"[^\W_]+", cell.casefold())) for cell in self.cells]

    def columns(self) -> dict[str, int]:
        names, found = self.names, dict[str, int]()
        for field, headings in HEADINGS.items():
            at = (names.index(each) for each in headings.split(",") if each in names)
            if (
                index := next((index for index in at if index not in found.values()), None)
            ) is not None:
                found[field] = index
        return found

    @property
    def is_todoist(self) -> bool:
        return {"type", "content"} <= {*self.names} and "title" not in self.names


def find_header(lines: list[str]) -> Header | None:
    """Of the first rows, by any separator, the one that names a title and most else."""
    csv.field_size_limit(2**31 - 1)
    best, most = None, 0
    for separator in SEPARATORS:
        reader = csv.reader(lines, delimiter=separator)
        for cells in islice(filter(any, reader), HEADER_WITHIN):
            header = Header(cells, separator, reader.line_num)
            if "title" in (columns := header.columns()):
                # "Tasks" alone is more often the name of the sheet.
                score = 2 * len(columns) - (header.names[columns["title"]] == "tasks")
                best, most = (header, score) if score > most else (best, most)
    return best


class Sheet:
    def __init__(self, file: TextIO, source: Source) -> None:
        self.file, self.source = file, source
        header = find_header(list(islice(file, 10 * HEADER_WITHIN)))
        if not header:
            raise FairweatherError(
                "I can't find the header row: one column must be called Title, Task or Name."
            )
        self.header = header
        self.calendar = source.calendar
        self._said: dict[str, When | None] = {}

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows below the header that are not empty, each with its first line."""
        self.file.seek(0)
        padded = any(cell.startswith(" ") for cell in self.header.cells[1:])
        lines = _Lines(islice(self.file, self.header.line, None))
        reader = csv.reader(lines, delimiter=self.header.separator, skipinitialspace=padded)
        line = self.header.line + 1
        for cells in reader:
            if lines.ended:  # the reader asks for more only when it is inside quotes
                raise FairweatherError(f"A quotation mark on line {line} is never closed.")
            is_blank = not "".join(cells).strip().strip("`")  # as is the end of a pasted code block
            if not is_blank and cells != self.header.cells:
                yield line, cells
            line = self.header.line + reader.line_num + 1

    def settle_dates(self, columns: Iterable[int]) -> None:
        """Whether 04/03 is in March is for the user to say, or the file's other dates to show."""
        day_first, doubt, orders = self.source.day_first, None, set()
        wanted = list(columns)
        for line, cells in self.rows() if day_first is None else ():
            for cell in (cells[index].strip() for index in wanted if index < len(cells)):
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
        self.calendar = self.calendar._replace(day_first=bool(day_first or True in orders))

    def when(self, cell: str) -> When:
        if moment := self._in_figures(cell):
            return When(values.in_range(moment))
        if cell not in self._said:
            from fairweather.language.time.find import read_time

            self._said[cell] = read_time(cell, self.calendar) if len(cell) < 200 else None
        if not (when := self._said[cell]) or not when.start or cell.isdecimal():
            raise ValueError("is not a date")
        values.in_range(when.start)
        return when

    def moment(self, cell: str) -> date:
        when = self.when(cell)
        if when.repeat or not when.start:
            raise ValueError("is not a single date")
        return when.start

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


class _Lines:
    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines
        self.ended = False

    def __iter__(self) -> Iterator[str]:
        yield from self._lines
        self.ended = True


def guard(cell: str) -> str:
    """An apostrophe keeps text from being a formula."""
    return _GUARD.sub("'", cell)


def unguard(cell: str) -> str:
    return _UNGUARD.sub("", cell) if "'" in cell else cell
