"""Our own JSON. A task is what replies show, and beside it whatever else is stored."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any, TextIO

from fairweather.core.clock import to_stamp
from fairweather.core.errors import FairweatherError
from fairweather.formats import json_text, values
from fairweather.formats.drafts import Closed, Draft, Source, find_linked, quoted
from fairweather.formats.exports import Export
from fairweather.formats.ical.syntax import is_well_formed
from fairweather.tasks import dependencies
from fairweather.tasks.fields import reminder_fields
from fairweather.tasks.moments import Moment
from fairweather.tasks.task import Recurrence, Slot, Task, task_id

VERSION = 1
FLOATING = "floating"
# What each writer expects to find among the fields that were kept for it.
EXTRAS = {
    "ical": {
        **{name: [str] for name in ("lines", "added", "excluded")},
        "alarms": [{"lines": [str], "lead": int}],
        "overrides": [[str]],
        **dict.fromkeys(("priority", "percent"), int),
        **dict.fromkeys(("status", "rule", "parent"), str),
    },
    "todotxt": {"projects": [str], "links": [str], "priority": str, "rec": str},
    "taskwarrior": {"fields": dict, "depends": [str], "noted": [str]},
    "markdown": {"fields": dict, "status": str},
    "csv": {"columns": dict},
    "json": dict,
}
_DERIVED = ("overdue", "number", "deferred")


def write(export: Export) -> Iterator[str]:
    yield f'{{"format":"fairweather","version":{VERSION},"tasks":['
    for index, task in enumerate(export.tasks()):
        yield f"{',' if index else ''}\n{json_text.dumps(_record(task, export))}"
    yield "\n]"
    for name, section in export.sections.items():
        yield f',\n"{name}":{json_text.dumps(section)}'
    yield "}\n"


def _zone_name(moment: Moment | None) -> str | None:
    if not isinstance(moment, datetime):
        return None
    return getattr(moment.tzinfo, "key", "UTC") if moment.tzinfo else FLOATING


def _record(task: Task, export: Export) -> dict[str, Any]:
    series = values.recurrence_data(task.repeat) if task.repeat else {}
    more = {
        "uid": task.uid,
        "due_zone": _zone_name(task.due),
        "start_zone": _zone_name(task.start),
        "anchor": series.get("anchor"),
        "moved_from": series.get("moved_from"),
        "weather_details": {k: v for k, v in (task.weather or {}).items() if k != "words"},
        "remind_before": task.remind_before,
        "start_defers": task.deferred,
        "waits_for": task.blockers and _waits(task, export),
        "snoozed_until": task.snoozed_until and to_stamp(task.snoozed_until),
        "slot_wishes": task.slot_wishes,
        "extras": task.extras,
        "created_at": to_stamp(task.created_at),
        "done_at": task.done_at and to_stamp(task.done_at),
        "occurrences": task.id in export.with_history and _occurrences(task, export),
    }
    shown = {**task.to_data(export.ctx.clock)} | (
        {} if export.parent_uid(task) else {"parent": None}
    )
    return shown | {name: value for name, value in more.items() if value}


def _waits(task: Task, export: Export) -> dict[str, int]:
    """Finished blockers too, each with its gap. One that has yet to arrive goes by its UID."""
    names = {each.uid: each.name for each, _ in dependencies.blockers_of(export.ctx, task)}
    return {
        names.get(uid, uid): gap
        for uid, gap in (task.blockers or {}).items()
        if uid in names or not export.store.with_uid(uid)
    }


def _occurrences(task: Task, export: Export) -> list[dict[str, Any]]:
    rows = (closed.to_columns(task.id) for closed in export.store.occurrences(task.id))
    return [{name: value for name, value in row.items() if name != "task"} for row in rows]


def read(file: TextIO, source: Source) -> list[Draft]:
    """The tasks. Whatever else the file holds is left in `source.sections`."""
    document = json_text.read_document(file.read())
    parts = document if isinstance(document, dict) else {"tasks": document}
    _check_version(parts.pop("version", VERSION))
    if not isinstance(tasks := parts.pop("tasks", None), list):
        raise FairweatherError(
            "That JSON has no list called 'tasks', so it is not a format that I read."
            " Export it as CSV or iCalendar."
        )
    parts.pop("format", None)
    source.sections, source.unit = parts, "Task"
    return _Reader(source).read(tasks)


def _check_version(version: Any) -> None:
    if isinstance(version, int) and version > VERSION:
        raise FairweatherError("A newer Fairweather wrote that file. Upgrade to import it.")


def _fitting(shape: Any, what: str) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if not values.fits(shape, value):
            raise ValueError(f"is not {what}")
        return value

    return check


def _extras(value: Any) -> Any:
    if not values.fits(EXTRAS, value) or not all(type(each) is dict for each in value.values()):
        raise ValueError("are not as an export writes them")
    ical = value.get("ical", {})
    alarms = (alarm.get("lines", []) for alarm in ical.get("alarms", []))
    if not all(map(is_well_formed, [ical.get("lines", []), *ical.get("overrides", []), *alarms])):
        raise ValueError("hold lines that are not iCalendar")
    return value


def _leads(value: Any) -> list[int]:
    return [*map(values.minutes, _fitting(list, "a list of minutes")(value))]


def _gaps(value: Any) -> list[tuple[str, int]]:
    gaps = _fitting(dict, "ids with their gaps")(value)
    return [(values.one_line(name), values.minutes(gap)) for name, gap in gaps.items()]


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.flag = _fitting(bool, "true or false")
        self.readers: dict[str, Callable[[Any], Any]] = {
            **dict.fromkeys(("title", "notes", "project"), values.text),
            **dict.fromkeys(("duration", "remind_before", "remind_every"), values.minutes),
            **dict.fromkeys(("snoozed_until", "created_at", "done_at"), source.instant),
            "tags": _fitting([str], "a list of words"),
            "priority": values.priority,
            "planned": values.slot,
            "slot_wishes": self._slot_wishes,
            "extras": _extras,
        }

    def read(self, records: list[Any]) -> list[Draft]:
        drafts, named = [], dict[str, Draft]()
        for line, record in enumerate(records, 1):
            if not isinstance(record, dict):
                self.source.skip(line, f"{quoted(record)} is not a task")
                continue
            name = str(record.get("id"))
            drafts.append(draft := self._draft(line, record))
            if number := task_id(name):
                draft.fields["id"] = number
            named.setdefault(name, draft)
        find_linked(drafts, named)
        return drafts

    def _draft(self, line: int, record: dict[str, Any]) -> Draft:
        source = self.source
        record = {k: v for k, v in record.items() if v not in (None, "", []) and k not in _DERIVED}
        uid = values.one_line(str(record.pop("uid", "")))
        draft = Draft(line, "" if uid else json_text.dumps(sorted(record.items())), uid)
        record.pop("id", None)
        draft.parent = str(record.pop("parent", "")) or None
        for field in [field for field in record if field in self.readers]:
            source.fill(draft, field, self.readers[field], record.pop(field))
        done = source.attempt(line, "done", self.flag, record.pop("done", None))
        draft.set_done(done, source.now)
        self._timing(draft, record)
        self._waiting(draft, record)
        if leads := source.attempt(line, "reminders", _leads, record.pop("reminders", None)):
            draft.fields |= reminder_fields(leads)
        source.fill_weather(draft, record.pop("weather", None), record.pop("weather_details", None))
        closed = source.attempt(line, "occurrences", self._closed, record.pop("occurrences", None))
        draft.closed = closed or ()
        for name, value in record.items():
            draft.keep("json", name, value)
        return draft

    def _waiting(self, draft: Draft, record: dict[str, Any]) -> None:
        attempt, line, ids = self.source.attempt, draft.line, _fitting([str], "a list of ids")
        if attempt(line, "start_defers", self.flag, record.pop("start_defers", None)):
            draft.fields["deferred"] = "start" in draft.fields
        for name in attempt(line, "blocked_by", ids, record.pop("blocked_by", None)) or ():
            draft.blockers[name] = 0
        for name, gap in attempt(line, "waits_for", _gaps, record.pop("waits_for", None)) or ():
            draft.blockers[name] = gap

    def _timing(self, draft: Draft, record: dict[str, Any]) -> None:
        source, fields = self.source, draft.fields
        for field in ("due", "start"):
            name, text = record.pop(f"{field}_zone", None), record.pop(field, None)
            source.fill(draft, field, values.iso_moment, text)
            if not isinstance(moment := fields.get(field), datetime) or not moment.tzinfo:
                continue
            if name == FLOATING:
                fields[field] = datetime.fromisoformat(text.split("[")[0].rstrip("]")).replace(
                    tzinfo=None
                )
            else:
                zone = source.attempt(draft.line, "zone", values.zone, name)
                fields[field] = moment.astimezone(zone or source.zone)
        series = {
            name: record.pop(name, None) for name in ("anchor", "moved_from", "from_completion")
        }
        if rule := source.attempt(draft.line, "repeat", values.rule, record.pop("repeat", None)):
            due = fields.setdefault("due", source.now.date())
            anchor, moved_from = (
                source.attempt(draft.line, name, values.iso_moment, series[name])
                for name in ("anchor", "moved_from")
            )
            fields["repeat"] = Recurrence(
                rule, anchor or due, series["from_completion"] is True, moved_from
            )

    def _slot_wishes(self, wishes: Any) -> dict[str, Any]:
        """As the planner stores them."""
        if not values.fits({"rejected": [[str]], "pinned": {"dates": list}}, wishes):
            raise ValueError("are not as an export writes them")
        checked = dict(wishes)
        if "rejected" in wishes:
            spans = (dict(zip(Slot._fields, each, strict=False)) for each in wishes["rejected"])
            checked["rejected"] = [[*map(to_stamp, values.slot(span))] for span in spans]
        if pin := wishes.get("pinned"):
            start = to_stamp(self.source.instant(pin.get("start")))
            checked["pinned"] = {"dates": [], **pin, "start": start}
        return checked

    def _closed(self, rows: Any) -> tuple[Closed, ...]:
        if not values.fits([dict], rows):
            raise ValueError("are not a list of occurrences")
        return tuple(
            Closed(
                values.iso_moment(row["due"]) if row.get("due") else None,
                self.source.instant(row.get("closed_at")),
                values.text(row["skip_reason"]) if row.get("skip_reason") else None,
            )
            for row in rows
        )
