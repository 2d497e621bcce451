"""VALARMs. Those that ring before the due time are the task's reminders; all are kept."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from fairweather.formats import values
from fairweather.formats.drafts import Draft, Source
from fairweather.formats.ical import syntax as syntax
from fairweather.formats.ical.syntax import Component
from fairweather.tasks import moments
from fairweather.tasks.fields import reminder_fields
from fairweather.tasks.moments import Moment
from fairweather.tasks.task import Task

OURS = "X-FAIRWEATHER-REMINDER"
Alarm = dict[str, Any]  # its "lines"; its "lead" in seconds before the due time; if "absolute"


def read_alarms(
    parts: list[Component], begins: Moment | None, draft: Draft, source: Source
) -> None:
    due, others, leads = draft.fields.get("due"), [], set()
    for part in parts:
        alarm = _timing(part, begins, due, source)
        if _minutes(alarm):
            leads.add(_minutes(alarm))
            alarm["reminder"] = True
        if not part.get(OURS) or not (alarm.get("reminder") or alarm.get("lead") == 0):
            moves = alarm.get("absolute")
            lines = [line for line in part.inner_lines() if not (moves and line[:7] == "TRIGGER")]
            others.append(alarm | {"lines": lines})
    if leads:
        draft.fields |= reminder_fields(leads)
    draft.keep("ical", "alarms", others)


def _minutes(alarm: Alarm) -> int:
    return max(0, int(alarm.get("lead", 0)) // 60)


def _timing(part: Component, begins: Moment | None, due: Moment | None, source: Source) -> Alarm:
    """An alarm at a set time is kept as a lead, so that it moves when the task does."""
    trigger = part.get("TRIGGER")
    if not trigger or not due or part.get("X-APPLE-PROXIMITY") or part.get("PROXIMITY"):
        return {}
    try:
        if "P" not in trigger.value.upper():
            rings = source.instant(trigger.value)
            lead = int(moments.begins(due, source.zone).timestamp() - rings.timestamp())
            values.minutes(abs(lead) // 60)
            return {"lead": lead, "absolute": True}
        if trigger.parameter("RELATED").upper() == "END" or begins in (None, due):
            return {"lead": -int(syntax.read_duration(trigger.value).total_seconds())}
    except ValueError:
        pass  # it stays as it was written, for the program that can read it
    return {}


def alarm_lines(task: Task, others: list[Alarm], zone: ZoneInfo) -> list[str]:
    wanted = task.reminders
    alarms = [each for each in others if not each.get("reminder") or _minutes(each) in wanted]
    lines = []
    ours = [lead for lead in wanted if lead not in map(_minutes, alarms)]
    if not (wanted or alarms or task.done) and isinstance(task.due, datetime):
        ours = [0]
    for lead in ours if task.due else ():
        trigger = f"TRIGGER;RELATED=END:{'-' if lead else ''}PT{lead}M"
        lines += syntax.wrap(
            "VALARM", ["ACTION:DISPLAY", "DESCRIPTION:Reminder", trigger, f"{OURS}:TRUE"]
        )
    for alarm in alarms:
        if not alarm.get("absolute"):
            lines += syntax.wrap("VALARM", alarm.get("lines", []))
        elif task.due:
            trigger = _set_time(task.due, alarm.get("lead", 0), zone)
            lines += syntax.wrap("VALARM", [trigger, *alarm.get("lines", [])])
    return lines


def _set_time(due: Moment, lead: int, zone: ZoneInfo) -> str:
    try:
        rings = moments.begins(due, zone).astimezone(UTC) - timedelta(seconds=lead)
    except OverflowError:
        rings = moments.begins(due, zone)
    return f"TRIGGER;VALUE=DATE-TIME:{syntax.utc_stamp(rings)}"
