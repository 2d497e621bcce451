"""Todoist's CSV: one file for each project, with rows for sections, tasks and their comments."""

import re
from collections.abc import Iterator
from datetime import datetime

from fairweather.formats import values
from fairweather.formats.drafts import Draft, quoted
from fairweather.formats.sheets.rows import Sheet
from fairweather.formats.sheets.sheet_dates import Dates
from fairweather.tasks import moments
from fairweather.tasks.task import Recurrence

LEVELS = ("1", "2", "3", "4")
READ = frozenset(
    "type,content,description,priority,indent,date,due date,deadline,timezone,duration,"  # noqa: SIM905
    "duration unit,date lang,deadline lang,is collapsed".split(",")
)
_LABEL = re.compile(r"(?<!\S)@(\S+)")
_ATTACHMENT = re.compile(r'\[\[file \{[^{}]*?"file_url": ?"([^"]+)"[^{}]*+\}\]\]')


def read(sheet: Sheet) -> list[Draft]:
    source, names = sheet.source, sheet.header.names
    dated = ("date", "due date", "deadline")
    dates = Dates(sheet, (at for at, name in enumerate(names) if name in dated))
    project = re.sub(r" \[\w+\]$| \(\d+\)$", "", source.name)
    drafts: list[Draft] = []
    above: list[tuple[int, Draft]] = []
    section = ""
    for line, row in _rows(sheet):
        kind, content = values.keyword(row.get("type", "task")), row.get("content", "")
        if kind == "section":
            section, above = content, []
        elif kind == "note" and above:
            fields = above[-1][1].fields
            fields["notes"] = fields.get("notes", "") + "\n" + _ATTACHMENT.sub(r"\1", content)
        elif kind == "task":
            draft = Draft(line, " ".join("|".join([project, section, *row.values()]).split()))
            draft.fields["project"] = project
            source.pass_over(name.upper() for name in row if name not in READ)
            _fill(draft, row | {"section": section}, dates)
            indent = source.attempt(line, "indent", _indent, row.get("indent")) or 1
            while above and above[-1][0] >= indent:
                above.pop()
            draft.parent = above[-1][1] if above else None
            above.append((indent, draft))
            drafts.append(draft)
        elif kind != "meta":
            source.skip(line, f"the {quoted(kind)} row {quoted(content)} belongs to no task")
    return drafts


def _rows(sheet: Sheet) -> Iterator[tuple[int, dict[str, str]]]:
    names = sheet.header.names
    for line, cells in sheet.rows():
        row = dict(zip(names, map(str.strip, cells), strict=False))
        if not _is_aligned(row):
            mended = dict(zip(names, map(str.strip, _mended(cells, sheet)), strict=False))
            if _is_aligned(mended):
                row = mended
                sheet.source.report(line, "its cells were out of line, and were moved back")
        yield line, {name: cell for name, cell in row.items() if cell}


def _is_aligned(row: dict[str, str]) -> bool:
    in_place = row.get("priority", "") in ("", *LEVELS) and row.get("author") not in LEVELS
    return in_place and row.get("is collapsed", "").lower() in ("", "true", "false", "0", "1")


def _mended(cells: list[str], sheet: Sheet) -> list[str]:
    """Files written by hand leave commas unquoted, and put in an empty cell too many."""
    names, joined = sheet.header.names, cells[:1]
    for cell in cells[1:]:
        if cell.startswith(" ") and cell.strip():
            joined[-1] += "," + cell
        else:
            joined.append(cell)
    at = names.index("priority") if "priority" in names else len(joined)
    while at < len(joined) and not joined[at] and any(cell in LEVELS for cell in joined[at:]):
        del joined[at]
    return joined


def _indent(cell: str) -> int:
    return values.whole(cell, 0, 1_000_000)


def _fill(draft: Draft, row: dict[str, str], dates: Dates) -> None:
    source, fields, content = dates.source, draft.fields, row.get("content", "")
    fields["title"] = _LABEL.sub("", content).strip() or content
    fields["tags"] = _LABEL.findall(content)
    fields["notes"] = row.get("description", "")
    source.fill(draft, "priority", values.priority, row.get("priority"))
    per_unit = 24 * 60 if row.get("duration unit", "").lower() == "day" else 1
    source.fill(
        draft,
        "duration",
        lambda cell: values.minutes(values.minutes(cell) * per_unit),
        row.get("duration"),
    )
    unread = _timing(draft, row, dates)
    kept = {name: row[name] for name in ("section", "responsible") if row.get(name)}
    draft.keep("csv", "columns", kept)
    fields["notes"] += "".join(f"\n{name}: {words}" for name, words in unread.items() if words)


def _timing(draft: Draft, row: dict[str, str], dates: Dates) -> dict[str, str | None]:
    """DATE is when to do it and DEADLINE when it is due. Returns what found no field."""
    source, fields = dates.source, draft.fields
    words = row.get("date") or row.get("due date")
    when = source.attempt(draft.line, "date", dates.when, words)
    deadline = source.attempt(draft.line, "deadline", dates.moment, row.get("deadline"))
    due = when and when.start
    if isinstance(due, datetime) and not due.tzinfo and "timezone" in row:
        due = due.replace(tzinfo=source.attempt(draft.line, "zone", values.zone, row["timezone"]))
    if when and due and when.repeat:
        fields["repeat"] = Recurrence(when.repeat.rule, due, when.repeat.from_completion)
    elif deadline and (
        not due or moments.begins(due, source.zone) < moments.begins(deadline, source.zone)
    ):
        fields["start"], due = due, deadline
    fields["due"] = due
    return {
        "Date": None if when else words,
        "Deadline": None if deadline and due is deadline else row.get("deadline"),
    }
