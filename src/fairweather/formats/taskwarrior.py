"""Taskwarrior's JSON. Its dates are all instants, so local midnight stands for a day."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any, TextIO
from zoneinfo import ZoneInfo

from fairweather.formats import json_text, repeats, values
from fairweather.formats.drafts import Closed, Draft, Source, quoted
from fairweather.formats.exports import Export, kept
from fairweather.formats.ical.syntax import utc_stamp
from fairweather.formats.identity import as_uuid
from fairweather.recurrence.occurrences import next_occurrence
from fairweather.recurrence.rules import parse_rule
from fairweather.tasks import moments
from fairweather.tasks.moments import Moment
from fairweather.tasks.task import Recurrence, Task

NAME = "taskwarrior"
PARENT = "fwparent"  # its own `parent` is the template of a repeat
PRIORITIES = {"H": 1, "M": 2, "L": 3}
SOMEDAY = date(9999, 1, 1)  # its own is too near the end of the calendar to count from
WORKED_OUT = ("id", "urgency", "modified", "mask", "imask", "rtype")
_LETTERS = {priority: letter for letter, priority in PRIORITIES.items()}
_WRITTEN_UNITS = {"MINUTELY": "min", "HOURLY": "h", "DAILY": "d", "WEEKLY": "w"}
_NAMED = {
    (1, "DAILY"): "daily",
    (1, "WEEKDAYS"): "weekdays",
    (1, "WEEKLY"): "weekly",
    (1, "MONTHLY"): "monthly",
    (1, "YEARLY"): "yearly",
}
_PERIODS = {
    "weekdays": (1, "WEEKDAYS"),
    "min(ute)?s?": (1, "MINUTELY"),
    "h(ou)?r?s?|hourly": (1, "HOURLY"),
    "d(ays?|aily)?": (1, "DAILY"),
    "w(ks?|eeks?|eekly)?|sennight": (1, "WEEKLY"),
    "biweekly|fortnight": (2, "WEEKLY"),
    "m(os?|n?ths?|onths?|onthly)?": (1, "MONTHLY"),
    "bimonthly": (2, "MONTHLY"),
    "q(r?trs?|uarters?|uarterly)?": (3, "MONTHLY"),
    "semiannual": (6, "MONTHLY"),
    "y(rs?|ears?|early)?|annual": (1, "YEARLY"),
    "biannual|biyearly": (2, "YEARLY"),
}


def read(file: TextIO, source: Source) -> Iterator[Draft]:
    """A repeat there is a template and its copies. Here it is one task."""
    templates: dict[str, Draft] = {}
    copies: dict[str, list[tuple[Draft, bool]]] = {}
    source.unit = "Task"
    for line, record in enumerate(_records(file.read()), 1):
        if not isinstance(record, dict):
            source.skip(line, f"{quoted(record)} is not a task")
            continue
        status, template = values.keyword(str(record.pop("status", ""))), record.pop("parent", None)
        if isinstance(template, str):
            copy = _draft(line, record, status, source)
            copies.setdefault(template.lower(), []).append((copy, status == "deleted"))
        elif status == "deleted":
            source.skip(line, f"{quoted(record.get('description'))} was deleted in Taskwarrior")
            templates[str(record.get("uuid")).lower()] = Draft(line)
        elif (draft := _draft(line, record, status, source)).uid and status == "recurring":
            templates[draft.uid] = draft
        else:
            yield _as_series(draft, [], source)
    for uid in dict.fromkeys([*templates, *copies]):
        yield from _family(uid, templates.get(uid), copies.get(uid, []), source)


def _records(text: str) -> list[Any]:
    """A list or, from older versions, one object a line, with or without commas."""
    if not text.lstrip().startswith("["):
        text = "[" + re.sub(r"(?<=\}),?(?=[ \t]*\n\s*\{)", ",", text.rstrip(", \n")) + "]"
    records: list[Any] = json_text.read_document(text)
    return records


def _moment(value: Any, zone: ZoneInfo) -> Moment:
    if values.text(value).startswith("9999"):
        return SOMEDAY
    moment = values.iso_moment(value)
    if not isinstance(moment, datetime):
        return moment
    moment = moments.local(moment, zone)
    is_day = moment.time() in (time.min, time(23, 59, 59))
    is_day = is_day or moment.timestamp() == moments.begins(moment.date(), zone).timestamp()
    return moment.date() if is_day else moment


def _priority(value: Any) -> int:
    if values.text(value).upper() not in PRIORITIES:
        raise ValueError("is not H, M or L")
    return PRIORITIES[value.upper()]


def _listed(value: Any) -> list[str]:
    items = value.split(",") if isinstance(value, str) else value
    if not values.fits([str], items):
        raise ValueError("is not a list of words")
    return list(items)


def _notes(value: Any) -> str:
    if not values.fits([{"description": str}], value):
        raise ValueError("are not annotations")
    return "\n".join(each.get("description", "") for each in value)


def _draft(line: int, record: dict[str, Any], status: str, source: Source) -> Draft:
    for name in WORKED_OUT:
        record.pop(name, None)
    uid = values.one_line(str(record.pop("uuid", None) or "")).lower()
    draft = Draft(line, "" if uid else json_text.dumps(record), uid)
    moment, annotations = partial(_moment, zone=source.zone), record.get("annotations")
    start = "wait" if "wait" in record else "scheduled"
    for name, field, reader in (
        ("description", "title", values.text),
        ("project", "project", values.text),
        ("priority", "priority", _priority),
        ("tags", "tags", _listed),
        ("annotations", "notes", _notes),
        ("entry", "created_at", source.instant),
        ("due", "due", moment),
        (start, "start", moment),
    ):
        # Its priorities can be set by the user, so one that we don't know may go back.
        if source.fill(draft, field, reader, record.get(name)) or name != "priority":
            record.pop(name, None)
    if status in ("completed", "deleted"):
        draft.fields["done_at"] = source.now
        source.fill(draft, "done_at", source.instant, record.pop("end", None))
    elif status not in ("", "pending", "waiting", "recurring"):
        source.report(line, f"status {quoted(status)} is not one I know, so the task is open")
    if isinstance(parent := record.pop(PARENT, None), str):
        draft.parent = parent.lower()
    if depends := source.attempt(line, "depends", _listed, record.pop("depends", None)):
        draft.blockers = {values.one_line(uuid).lower(): 0 for uuid in depends}
    if "notes" in draft.fields:
        draft.keep(NAME, "noted", [str(each.get("entry", "")) for each in annotations or ()])
    if start == "wait" and "start" in draft.fields:
        draft.fields["deferred"] = True
    draft.keep(NAME, "fields", record)
    is_series = "recur" in record
    source.pass_over(name for name in record if not (is_series and name in ("recur", "until")))
    if isinstance(draft.fields.get("due"), datetime) and not source.zone_is_given:
        source.assume(
            f"Midnight in {source.zone.key} was read as a whole day. If Taskwarrior ran in another"
            " zone, import with --zone instead (after `undo`)."
        )
    return draft


def _rule(value: Any) -> str:
    words = re.sub(r"^pt(\d+)m$", r"\1min", values.text(value).lower())
    if found := re.fullmatch(r"(?:pt?)?([1-9][0-9]{0,4})? ?([a-z]+)", words):
        for pattern, (interval, frequency) in _PERIODS.items():
            if re.fullmatch(pattern, found[2]):
                return repeats.every(interval * int(found[1] or 1), frequency)
    raise ValueError("is not a repeat that I can follow")


def _family(
    uid: str, template: Draft | None, copies: list[tuple[Draft, bool]], source: Source
) -> Iterator[Draft]:
    copies.sort(key=lambda copy: moments.begins(copy[0].fields.get("due", SOMEDAY), source.zone))
    if not template and (first := next((c for c, _ in copies if "done_at" not in c.fields), None)):
        made_up = Draft(first.line, uid=uid)  # a filtered export leaves the template out
        made_up.fields, made_up.blockers = dict(first.fields), first.blockers
        if "repeat" in _as_series(made_up, copies, source).fields:
            yield (template := made_up)
    elif template and template.fields:
        yield _as_series(template, copies, source)
    if not template or "repeat" not in template.fields:
        for copy, deleted in copies:
            if deleted:
                source.skip(copy.line, "was deleted in Taskwarrior")
            else:
                copy.kept(NAME).get("fields", {}).pop("recur", None)
                yield copy


def _as_series(draft: Draft, copies: list[tuple[Draft, bool]], source: Source) -> Draft:
    fields, theirs = draft.fields, draft.kept(NAME).get("fields", {})
    if not (rule := source.attempt(draft.line, "recur", _rule, theirs.get("recur"))):
        return draft
    moment = partial(_moment, zone=source.zone)
    if until := source.attempt(draft.line, "until", moment, theirs.pop("until", None)):
        rule = parse_rule(rule)._replace(until=until).text()
    del theirs["recur"]
    draft.forget(NAME, "fields")
    draft.keep(NAME, "fields", theirs)
    repeat = fields["repeat"] = Recurrence(rule, fields.setdefault("due", source.now.date()))
    waiting, closed = [], []
    for copy, deleted in copies:
        due = _intended(repeat, copy.fields.get("due", repeat.anchor), source.zone)
        if done_at := copy.fields.get("done_at"):
            closed.append(Closed(due, done_at, "deleted in Taskwarrior" if deleted else None))
        else:
            waiting.append(due)
        if (notes := copy.fields.get("notes", "")) not in fields.get("notes", ""):
            fields["notes"] = f"{fields.get('notes', '')}\n{notes}"
    draft.closed = tuple(closed)
    if waiting or closed:
        last = closed[-1].due if closed else None
        if (
            following := waiting[0]
            if waiting
            else last and next_occurrence(rule, repeat.anchor, last)
        ):
            repeats.move_on(fields, following, source.zone)
        else:
            fields["done_at"] = closed[-1].at
    return draft


def _intended(repeat: Recurrence, due: Moment, zone: ZoneInfo) -> Moment:
    """Its copies slip by an hour when the clocks change: Monday becomes Sunday at 23:00."""
    actual = moments.begins(due, zone)
    if "HOURLY" in repeat.rule or "MINUTELY" in repeat.rule:
        return due
    before = moments.like(repeat.anchor, actual - timedelta(hours=2))
    near = next_occurrence(repeat.rule, repeat.anchor, before)
    return near if near and moments.begins(near, zone) - actual <= timedelta(hours=1) else due


def write(export: Export) -> Iterator[str]:
    yield "["
    for index, task in enumerate(export.tasks()):
        export.lose_fields(task, NAME, "notes")
        yield f"{',' if index else ''}\n{json_text.dumps(_record(task, export))}"
    yield "\n]\n"


def _stamp(moment: Moment, export: Export) -> str:
    if moment == SOMEDAY:
        moment = date(9999, 12, 30)
    elif isinstance(moment, datetime):
        if moments.local(moment, export.zone).time() == time.min:
            export.lose("the difference between midnight and a whole day")
        elif not moment.tzinfo:
            export.lose(f"times that travel with you, now fixed in {export.zone.key}")
        elif getattr(moment.tzinfo, "key", export.zone.key) != export.zone.key:
            export.lose("the names of time zones")
    return utc_stamp(moments.begins(moment, export.zone))


def _record(task: Task, export: Export) -> dict[str, Any]:
    theirs, parent = kept(task, NAME), export.parent_uid(task)
    others = dict(theirs.get("fields", {}))
    others.pop("recur", None)  # one that we could not read would make a template of no series
    start = "wait" if task.deferred else "scheduled"
    record = {
        "uuid": as_uuid(task.uid),
        "description": task.title,
        "status": "completed" if task.done else "pending",
        "entry": utc_stamp(task.created_at),
        "modified": utc_stamp(task.changed_at),
        "end": task.done_at and utc_stamp(task.done_at),
        "due": task.due and _stamp(task.due, export),
        start: task.start and _stamp(task.start, export),
        "project": task.project,
        "priority": _LETTERS.get(task.priority),
        "tags": [export.word(tag, r"[\s,]+") for tag in task.tags],
        "annotations": _annotations(task, theirs.get("noted", [])),
        "depends": [as_uuid(blocker.uid) for blocker in export.blockers(task)],
        PARENT: parent and as_uuid(parent),
    }
    record |= {} if task.done else _recurrence(task, export)
    return others | {name: value for name, value in record.items() if value}


def _annotations(task: Task, stamps: list[str]) -> list[dict[str, str]]:
    """One note, unless it still has a line for each annotation that it came from."""
    texts = task.notes.split("\n")
    is_stamped = all(re.fullmatch(r"\d{8}T\d{6}Z", stamp) for stamp in stamps)
    if len(texts) != len(stamps) or not all(texts) or not is_stamped:
        texts, stamps = [task.notes], [utc_stamp(task.created_at)]
    return [
        {"entry": at, "description": text} for at, text in zip(stamps, texts, strict=True) if text
    ]


def _recurrence(task: Task, export: Export) -> dict[str, Any]:
    step = export.step(task, [*_WRITTEN_UNITS, "WEEKDAYS", "MONTHLY", "YEARLY"], holds_until=True)
    if not step or not task.repeat:
        return {}
    if task.repeat.from_completion:
        export.lose("counting a repeat from completion")
    interval, frequency = step
    if frequency == "WEEKDAYS" and interval > 1:
        export.lose("repeats of this kind")
        return {}
    months = interval * (12 if frequency == "YEARLY" else 1)  # only P2M keeps the day of the month
    period = (
        f"{interval}{_WRITTEN_UNITS[frequency]}" if frequency in _WRITTEN_UNITS else f"P{months}M"
    )
    until = parse_rule(task.repeat.rule).until
    ends = until and until.year < date.max.year and utc_stamp(moments.ends(until, export.zone))
    return {"status": "recurring", "recur": _NAMED.get(step, period), "until": ends}
