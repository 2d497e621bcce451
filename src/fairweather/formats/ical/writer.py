"""A task as a VTODO.

What iCalendar has no place for goes into X-FAIRWEATHER properties. Where a standard property
only approximates ours, the exact value is stored beside what was "shown", so that the reader
can tell whether another program has changed it since.
"""

from collections.abc import Iterator
from datetime import date, datetime
from zoneinfo import ZoneInfo

from fairweather.core.clock import to_stamp
from fairweather.formats import json_text, repeats, values
from fairweather.formats.exports import Export, kept
from fairweather.formats.ical import syntax as syntax
from fairweather.formats.ical.alarms import alarm_lines
from fairweather.formats.ical.syntax import escape, moment_line, utc_stamp
from fairweather.tasks import moments
from fairweather.tasks.moments import Moment, to_text
from fairweather.tasks.task import NO_PRIORITY, Recurrence, Task

HEAD = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Fairweather//Tasks//EN\r\n"
FOOT = "END:VCALENDAR\r\n"
OWN = "X-FAIRWEATHER-"
PRIORITIES = {1: 1, 2: 5, 3: 9}
PLANNED_NOTE = "Planned by Fairweather for "


def priority_of(number: int) -> int:
    return NO_PRIORITY if not number else 1 if number < 5 else 2 if number == 5 else 3


def write_task(task: Task, parent_uid: str | None, zone: ZoneInfo) -> str:
    """A whole calendar that holds this one task, as a CalDAV server stores it."""
    lines = _todo(task, parent_uid, zone)
    return HEAD + _zones(syntax.zones_used(lines), task.changed_at) + syntax.folded(lines) + FOOT


def write(export: Export) -> Iterator[str]:
    yield HEAD
    defined: set[str] = set()
    for task in export.tasks():
        export.lose_fields(
            task, "ical", "notes", "weather", "duration", "remind_before", "remind_every", "planned"
        )
        if values.CONTROLS.search(task.notes):
            export.lose("control characters")
        lines = _todo(task, export.parent_uid(task), export.zone)
        if new := syntax.zones_used(lines) - defined:
            defined |= new
            yield _zones(new, export.ctx.clock.today())
        yield syntax.folded(lines)
    yield FOOT


def _zones(names: set[str], around: date) -> str:
    return "".join(syntax.zone_definition(name, around.year) for name in sorted(names))


def _todo(task: Task, parent_uid: str | None, zone: ZoneInfo) -> list[str]:
    others = kept(task, "ical")
    texts = {
        "UID": task.uid,
        "SUMMARY": task.title,
        "DESCRIPTION": _description(task, zone),
        "RELATED-TO;RELTYPE=PARENT": parent_uid or others.get("parent"),
        f"{OWN}PROJECT": task.project,
        f"{OWN}WEATHER": task.weather and json_text.dumps(task.weather),
        f"{OWN}MINUTES": task.duration and str(task.duration),
        f"{OWN}REMIND-EVERY": task.remind_every and str(task.remind_every),
        f"{OWN}DEFERRED": task.deferred and task.start and to_text(task.start),
    }
    lines = [f"{name}:{escape(text)}" for name, text in texts.items() if text]
    for uid, gap in sorted((task.blockers or {}).items()):
        lines.append(
            f"RELATED-TO;RELTYPE=DEPENDS-ON{f';GAP=PT{gap}M' if gap else ''}:{escape(uid)}"
        )
    changed = utc_stamp(task.changed_at)
    lines += [f"DTSTAMP:{changed}", f"LAST-MODIFIED:{changed}"]
    lines.append(f"CREATED:{utc_stamp(task.created_at)}")
    if task.tags:
        lines.append(f"CATEGORIES:{','.join(map(escape, task.tags))}")
    if task.priority != NO_PRIORITY:
        theirs = others.get("priority", 0)
        number = theirs if priority_of(theirs) == task.priority else PRIORITIES[task.priority]
        lines.append(f"PRIORITY:{number}")
    lines += [*_status(task), *_timing(task, zone), *others.get("lines", [])]
    lines += alarm_lines(task, others.get("alarms", []), zone)
    overrides = others.get("overrides", []) if task.repeat else []
    return [line for todo in (lines, *overrides) for line in syntax.wrap("VTODO", todo)]


def _description(task: Task, zone: ZoneInfo) -> str:
    """Many apps never show DTSTART, so the slot is also said in words."""
    if not task.planned or task.done:
        return task.notes
    start, end = (moment.astimezone(zone) for moment in task.planned)
    return f"{task.notes}\n\n{PLANNED_NOTE}{start:%a} {start.day} {start:%b %H:%M}-{end:%H:%M}"


def _status(task: Task) -> Iterator[str]:
    others = kept(task, "ical")
    theirs = others.get("status")
    if not task.done_at:
        yield f"STATUS:{theirs if theirs == 'IN-PROCESS' else 'NEEDS-ACTION'}"
        if percent := others.get("percent"):
            yield f"PERCENT-COMPLETE:{percent}"
    elif theirs == "CANCELLED":
        yield from ("STATUS:CANCELLED", f"COMPLETED:{utc_stamp(task.done_at)}")
    else:
        yield from ("STATUS:COMPLETED", f"COMPLETED:{utc_stamp(task.done_at)}")
        yield "PERCENT-COMPLETE:100"


def _own(name: str, value: object) -> str:
    return f"{OWN}{name}:{escape(json_text.dumps(value))}"


def _timing(task: Task, zone: ZoneInfo) -> Iterator[str]:
    if task.due:
        yield moment_line("DUE", task.due)
    if shown := _shown_start(task, zone):
        yield moment_line("DTSTART", shown)
    exact = task.start and to_text(task.start)
    if shown and exact != (None if shown == task.due else to_text(shown)):
        yield _own("START", {"shown": to_text(shown), "start": exact})
    if task.planned and not task.done:
        yield _own("PLANNED", {name: to_stamp(at) for name, at in task.planned._asdict().items()})
    if task.repeat and task.due:
        yield from _repeat(task.repeat, task.due, zone)
    elif shown and (unread := kept(task, "ical").get("rule")):
        yield f"RRULE:{unread}"


def _shown_start(task: Task, zone: ZoneInfo) -> Moment | None:
    """DTSTART must be of the same kind as DUE and not after it, and a repeat must have one."""
    start, due = task.start, task.due
    if task.planned and not task.done and not task.repeat:
        start = task.planned.start.astimezone(zone)
    if not due:
        return start
    if not start:
        return due if task.repeat or kept(task, "ical").get("starts_when_due") else None
    begins = moments.begins(start, zone)
    return moments.like(due, begins) if begins < moments.begins(due, zone) else due


def _repeat(repeat: Recurrence, due: Moment, zone: ZoneInfo) -> Iterator[str]:
    rule = repeats.in_short_months(repeats.counted_from(repeat, due, zone), repeat)
    if rule.until and rule.until.year < date.max.year:  # UNTIL too must be of the kind of DUE
        rule = rule._replace(until=moments.like(due, moments.ends(rule.until, zone)))
    if isinstance(rule.until, datetime):
        rule = rule._replace(until=rule.until.replace(microsecond=0))
    yield f"RRULE:{rule.text()}"
    if repeat != Recurrence(rule.text(), due):
        exact = values.recurrence_data(repeat)
        yield _own("REPEAT", exact | {"shown": rule.text(), "due": to_text(due)})
