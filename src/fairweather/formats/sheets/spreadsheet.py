"""CSV with a column for each field: ours, or any sheet that has a column of titles."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any, TextIO
from unicodedata import category

from fairweather.formats import json_text, repeats, values
from fairweather.formats.drafts import Draft, Source, find_linked, quoted
from fairweather.formats.exports import MOVED_REPEAT, Export, kept
from fairweather.formats.sheets import ticktick, todoist
from fairweather.formats.sheets.rows import Sheet, guard, unguard
from fairweather.formats.sheets.sheet_dates import Dates
from fairweather.language.time.durations import read_duration
from fairweather.tasks import moments
from fairweather.tasks.fields import reminder_fields
from fairweather.tasks.moments import Moment
from fairweather.tasks.task import NO_PRIORITY, Recurrence, Task, task_name

NAME = "csv"
COLUMNS = (
    "id,title,done,due,start,priority,project,tags,notes,parent,repeat,from_completion,duration,"
    "remind_before,weather,weather_details,created_at,completed_at,uid,deferred,blocked_by,"
    "remind_every"
)
PRIORITY_WORDS = {
    1: "1|p1|a|h|high|highest|urgent|critical",
    2: "2|p2|b|m|med|medium",
    3: "3|p3|c|l|low|lowest",
    NO_PRIORITY: "4|p4|0|-|none|normal|no priority",
}
YES = "yes|y|true|t|1|x|✓|✔|☑|✅|done|complete|completed|finished|closed|checked|100([.,]0+)? ?%"
NO = "no|n|false|f|0|-|☐|open|to.?do|pending|not done|not started|incomplete|needs.action|unchecked"
# States that say more than that, and so are also kept for the way back.
DROPPED = "cancell?ed|won.?t do|dropped|abandoned"
UNDER_WAY = (
    "(in.)?(progress|process|review)|doing|started|ongoing|active|new|backlog|planned|next|later"
    "|someday|waiting.*|blocked|on.hold|paused|deferred|overdue|[0-9]{1,2}([.,][0-9]+)? ?%"
)
_PRIORITIES = {word: n for n, words in PRIORITY_WORDS.items() for word in words.split("|")}


def read(file: TextIO, source: Source) -> Iterable[Draft]:
    sheet = Sheet(file, source)
    return todoist.read(sheet) if sheet.header.is_todoist else _Reader(sheet).read()


def _priority(cell: str) -> int:
    word = "".join(
        letter for letter in values.keyword(cell) if category(letter) not in ("So", "Mn")
    )
    return _PRIORITIES.get(word.strip()) or values.priority(cell)


def _tags(cell: str) -> list[str]:
    words = cell.split()
    if len(words) > 1 and all(word[0] in "@#" for word in words) and "," not in cell:
        return [word[1:] for word in words]
    return re.split("[,;]", cell)


def _says(pattern: str, cell: str) -> bool:
    """Signs beside a word only decorate it, as in "✅ Done"."""
    word = values.keyword(cell).replace("\ufe0f", "")
    if re.search("[a-z]", word):
        word = "".join(letter for letter in word if category(letter) != "So").strip()
    return bool(re.fullmatch(pattern, word))


def _is_yes(cell: str) -> bool:
    if not _says(f"{YES}|{NO}", cell):
        raise ValueError("is not yes or no")
    return _says(YES, cell)


def _minutes(cell: str) -> int:
    if clock := re.fullmatch(r"([0-9]{1,3}):([0-5][0-9])(?::00)?", cell):
        return int(clock[1]) * 60 + int(clock[2])
    length = read_duration(cell) if len(cell) < 40 and re.search("[dhmDHM]", cell) else None
    return values.minutes(length // timedelta(minutes=1) if length else cell)


def _leads(cell: str) -> list[int]:
    if re.fullmatch(f"{NO}|none", cell, re.IGNORECASE):
        return [0]
    return [_minutes(each.strip().removesuffix(" before")) for each in re.split(", |;", cell)]


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.source = sheet, sheet.source
        self.columns = sheet.header.columns()
        self.headings = [unguard(values.one_line(cell)) for cell in sheet.header.cells]
        self.others = [at for at in range(len(self.headings)) if at not in self.columns.values()]
        used = ticktick.COLUMNS_USED if sheet.header.is_ticktick else ()
        self.unread = [at for at in self.others if sheet.header.names[at] not in used]
        dated = ("due", "start", "done", "done_at", "created_at")
        self.dates = Dates(sheet, (self.columns[field] for field in dated if field in self.columns))
        self.readers: dict[str, Callable[[str], Any]] = {
            **dict.fromkeys(("title", "notes", "project"), str),
            **dict.fromkeys(("duration", "remind_every"), _minutes),
            "tags": _tags,
            "priority": _priority,
            "start": self.dates.moment,
            **dict.fromkeys(("created_at", "done_at"), self.dates.instant),
        }

    def read(self) -> list[Draft]:
        names = self.sheet.header.names if self.sheet.header.is_ticktick else None
        drafts, named = [], dict[str | None, Draft]()
        for line, cells in self.sheet.rows():
            cells = [unguard(cell.strip()) for cell in self._fitted(line, cells)]
            row = {field: cells[at] for field, at in self.columns.items() if cells[at]}
            if names:
                row = ticktick.as_usual(row, dict(zip(names, cells, strict=False)))
            drafts.append(draft := self._draft(line, row, cells))
            if "parent" in self.columns or "blocked_by" in self.columns:
                named.setdefault(row.get("id") or row.get("title"), draft)
                named.setdefault(row.get("title"), draft)
        last = drafts[-1].fields.get("title", "") if drafts and not drafts[-1].uid else ""
        if re.fullmatch(r"(grand )?totals?:?", last, re.IGNORECASE):
            self.source.skip(drafts.pop().line, "is the total of the rows above it")
        find_linked(drafts, named)
        return drafts

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        width, separator = len(self.headings), self.sheet.header.separator
        if width == 1:
            return [separator.join(cells).rstrip(separator)]
        if "".join(cells[width:]).strip():
            spare = quoted(separator.join(cells[width:]))
            self.source.report(line, f"{spare} has no column. Does a '{separator}' need quotes?")
        return cells + [""] * (width - len(cells))

    def _draft(self, line: int, row: dict[str, str], cells: list[str]) -> Draft:
        draft = Draft(line, uid=values.one_line(row.get("uid", "")))
        draft.parent = row.get("parent")
        unread = [
            field
            for field, cell in row.items()
            if field in self.readers
            and not self.source.fill(draft, field, self.readers[field], cell)
        ]
        unread += self._timing(draft, row) + self._state(draft, row) + self._weather(draft, row)
        unread += self._waiting(draft, row)
        unread += ["id"] if not draft.uid and "id" in row else []
        spare = [*self.others, *(self.columns[field] for field in unread)]
        others = {self.headings[at] or f"column {at + 1}": cells[at] for at in spare if cells[at]}
        draft.keep(NAME, "columns", others)
        self.source.pass_over(
            self.headings[at] or f"column {at + 1}" for at in self.unread if cells[at]
        )
        if not draft.uid:
            draft.content = self._content(draft, row, others.values())
        return draft

    def _content(self, draft: Draft, row: dict[str, str], others: Iterable[str]) -> str:
        """The same after a spreadsheet has saved it again, with its own spelling of dates."""
        said = [row.get(field, "") for field in ("title", "notes", "project", "tags", "repeat")]
        for field in ("due", "start", "done_at"):
            cell = row.get(field, "")
            is_fixed = field in draft.fields and re.search(r"\d{4}|\d[/.-]\d+[/.-]\d", cell)
            said.append(str(draft.fields[field]) if is_fixed else cell)
        state = draft.fields.get("priority"), "done_at" in draft.fields
        return " ".join("|".join([*said, *sorted(others), str(state)]).split())

    def _timing(self, draft: Draft, row: dict[str, str]) -> list[str]:
        """This and the next two return the fields that they could not read."""
        attempt, fields = self.source.attempt, draft.fields
        when = attempt(draft.line, "due", self.dates.when, row.get("due"))
        repeats = attempt(draft.line, "repeat", self._repeat, row.get("repeat"))
        time = attempt(draft.line, "time", self.dates.moment, row.get("time"))
        first, repeat = repeats or (None, when and when.repeat)
        if due := (when and when.start) or first:
            if isinstance(time, datetime):
                due = datetime.combine(due, time.timetz())
            fields["due"] = due
            if repeat:
                said = attempt(draft.line, "from_completion", _is_yes, row.get("from_completion"))
                fields["repeat"] = Recurrence(repeat[0], due, said or repeat[1])
        read = {"due": when, "repeat": repeats, "time": due and isinstance(time, datetime)}
        return [field for field, value in read.items() if field in row and not value]

    def _waiting(self, draft: Draft, row: dict[str, str]) -> list[str]:
        attempt, line = self.source.attempt, draft.line
        names = map(str.strip, re.split("[,;]", row.get("blocked_by", "")))
        draft.blockers = {name: 0 for name in names if name}
        if attempt(line, "deferred", _is_yes, row.get("deferred")) and "start" in draft.fields:
            draft.fields["deferred"] = True
        leads = attempt(line, "reminder", _leads, row.get("remind_before"))
        if leads and any(leads):
            draft.fields |= reminder_fields(leads)
        return ["remind_before"] if "remind_before" in row and not leads else []

    def _repeat(self, cell: str) -> tuple[Moment | None, tuple[str, bool] | None]:
        if "FREQ=" in cell.upper():
            return self.source.now.date(), (values.rule(cell), False)
        if re.fullmatch(f"{NO}|never|none", cell, re.IGNORECASE):
            return None, None
        try:
            when = self.dates.when(cell)
        except ValueError:
            when = None
        if not when or not when.repeat:
            raise ValueError("is not a repeat that I can follow")
        return when.start, when.repeat

    def _state(self, draft: Draft, row: dict[str, str]) -> list[str]:
        if "done" not in row:
            return []
        cell = row["done"]
        if _says(f"{DROPPED}|{UNDER_WAY}", cell):
            draft.set_done(_says(DROPPED, cell), self.source.now)
            return ["done"]
        if len(cell) > 5 and cell[0].isdecimal() and cell[-1] != "%":
            return [] if self.source.fill(draft, "done_at", self.dates.instant, cell) else ["done"]
        done = self.source.attempt(draft.line, "state", _is_yes, cell)
        draft.set_done(done, self.source.now)
        return ["done"] if done is None else []

    def _weather(self, draft: Draft, row: dict[str, str]) -> list[str]:
        if "weather" not in row:
            return []
        details = self.source.attempt(
            draft.line, "weather", json_text.loads, row.get("weather_details")
        )
        return [] if self.source.fill_weather(draft, row["weather"], details) else ["weather"]


def write(export: Export) -> Iterator[str]:
    imported = export.store.with_extra("columns")
    others = list({name: 0 for task in imported for name in kept(task, NAME).get("columns", {})})
    # Ours come first, so a kept column of the same name is not mistaken for one of them.
    yield _line([*COLUMNS.split(","), *others], export)
    for task in export.tasks():
        export.lose_fields(
            task, NAME, "notes", "weather", "duration", "remind_before", "remind_every"
        )
        theirs = kept(task, NAME).get("columns", {})
        yield _line([*_cells(task, export), *(theirs.get(name) for name in others)], export)


def _line(cells: list[Any], export: Export) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(guard(export.plain(str(cell))) if cell else "" for cell in cells)
    return text.getvalue()


def _shown(moment: Moment | None) -> str | None:
    if not isinstance(moment, datetime) or not moment.tzinfo:
        return moment.isoformat() if moment else None
    return f"{moment.isoformat()}[{getattr(moment.tzinfo, 'key', 'UTC')}]"


def _cells(task: Task, export: Export) -> list[Any]:
    repeat, details = task.repeat, dict(task.weather or {})
    if repeat and task.due and repeats.has_shifted(repeat, task.due):
        export.lose(MOVED_REPEAT)
    return [
        task.name,
        task.title,
        "yes" if task.done else "no",
        _shown(task.due),
        _shown(task.start),
        task.priority,
        task.project,
        ", ".join(export.word(tag, "[,;]+|^(?=[@#].* [@#])") for tag in task.tags),
        task.notes,
        task.parent and export.parent_uid(task) and task_name(task.parent),
        repeat and repeats.counted_from(repeat, task.due or repeat.anchor, export.zone).text(),
        repeat and repeat.from_completion and "yes",
        task.duration,
        ", ".join(map(str, task.reminders)),
        details.pop("words", None),
        details and json_text.dumps(details),
        moments.to_data(task.created_at, export.zone),
        task.done_at and moments.to_data(task.done_at, export.zone),
        task.uid,
        task.deferred and "yes",
        ", ".join(blocker.name for blocker in export.blockers(task)),
        task.remind_every,
    ]
