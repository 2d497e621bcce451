"""CSV as people save it: finding the header and the separator, and reading rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from fairweather.core.errors import FairweatherError
from fairweather.formats.drafts import Source

# Each field, and the headings that mean it, the surest first.
HEADINGS = {
    "title": "title,task,task name,task title,summary,subject,content,name,to do,todo,item,action,"
    "tasks,description",
    "notes": "notes,note,description,details,comments,comment,content",
    "project": "project,project name,projects,list,list name",
    "tags": "tags,tag,labels,label,categories,category,contexts,context",
    "priority": "priority,importance",
    "due": "due,due date,due on,due by,due at,date due,"
    "deadline,deadline date,target date,date,when",
    "time": "due time,time",
    "start": "start,start date,starts,start on,start at,planned,planned date,scheduled,"
    "scheduled date,do date",
    "done": "done,completed,complete,finished,is done,is completed,status,state,"
    "percent complete,percent done",
    "done_at": "completed at,completed on,completed date,completed time,completion date,"
    "date completed,done at",
    "created_at": "created,created at,created on,created date,created time,date created",
    "repeat": "repeat,repeats,recurrence,rrule",
    "from_completion": "from completion",
    "weather": "weather",
    "weather_details": "weather details",
    "duration": "duration,minutes",
    "remind_before": "remind before,reminder,reminders",
    "remind_every": "remind every",
    "deferred": "deferred",
    "blocked_by": "blocked by,depends on,depends,dependencies,predecessors",
    "id": "id,task id",
    "uid": "uid",
    "parent": "parent,parent id,parent task",
}
SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows
# Where ";" is the separator, a spreadsheet may start a cell after any ";" or line break.
_CELL_START = r"(?:^|(?<=;)|(?<=\n)(?!'*+ *+- ))"
_FORMULA = r"(?='*+[ \t]*+[=+\-@＝＋－＠])"
_GUARD, _UNGUARD = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


class Header(NamedTuple):
    cells: list[str]
    separator: str
    line: int

    @property
    def names(self) -> list[str]:
        cells = (cell.casefold().replace("%", " percent ") for cell in self.cells)
        return [" ".join(re.findall(r"[^\W_]+", cell)) for cell in cells]

    def columns(self) -> dict[str, int]:
        """A heading is known by its words, however they are joined."""
        names, found = [name.replace(" ", "") for name in self.names], dict[str, int]()
        for field, headings in HEADINGS.items():
            at = (
                names.index(each) for each in headings.replace(" ", "").split(",") if each in names
            )
            if (
                index := next((index for index in at if index not in found.values()), None)
            ) is not None:
                found[field] = index
        return found

    @property
    def is_todoist(self) -> bool:
        return {"type", "content"} <= {*self.names} and "title" not in self.names

    @property
    def is_ticktick(self) -> bool:
        return {"list name", "is all day"} <= {*self.names}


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
                " Add a row of headings, or rename that column."
            )
        self.header = header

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
