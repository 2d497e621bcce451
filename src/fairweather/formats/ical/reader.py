"""VTODOs as tasks. Whatever is not understood is kept, line for line, under extras["ical"]."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from fairweather.formats import json_text, repeats, values
from fairweather.formats.drafts import Closed, Draft, Problem, Source, quoted, tidy
from fairweather.formats.ical import syntax as syntax
from fairweather.formats.ical.alarms import read_alarms
from fairweather.formats.ical.syntax import Component, Property, unescape
from fairweather.formats.ical.writer import OWN, PLANNED_NOTE, PRIORITIES, priority_of
from fairweather.language.time.values import Calendar, day_of
from fairweather.recurrence.exclusions import ONCE
from fairweather.tasks import moments
from fairweather.tasks.fields import EMPTY, SYNCED
from fairweather.tasks.moments import Moment, to_text
from fairweather.tasks.repeats.added_dates import exceptions_in
from fairweather.tasks.task import Recurrence

UNTITLED = "(untitled)"
EXCLUDED = "deleted in another app"
# Every field that a VTODO carries, with its value where the VTODO says nothing.
BLANK: dict[str, Any] = {
    name: EMPTY[name] for name in (*SYNCED, "extras", "created_at") if name != "parent"
} | {"title": UNTITLED}
_READ = frozenset(
    ["UID", "SUMMARY", "DESCRIPTION", "PRIORITY", "STATUS", "COMPLETED", "PERCENT-COMPLETE"]
    + ["DUE", "DTSTART", "DURATION", "RRULE", "CREATED", "DTSTAMP", "LAST-MODIFIED"]
    + [OWN + name for name in ("PROJECT", "WEATHER", "MINUTES", "START", "PLANNED", "REPEAT")]
    + [OWN + name for name in ("DEFERRED", "REMIND-EVERY")]
)
_PLANNED_NOTE = re.compile(rf"\n?\n?^{PLANNED_NOTE}.{{5,16}} \d\d:\d\d-\d\d:\d\d$", re.MULTILINE)


class Todo(NamedTuple):
    uid: str
    parent_uid: str | None
    fields: dict[str, Any]  # all of BLANK
    closed: tuple[Closed, ...]
    problems: list[Problem]


def read_task(text: str, now: datetime, zone: ZoneInfo) -> Todo | None:
    """The task in one CalDAV resource, or None if it holds no task."""
    source = Source(Calendar(now), zone)
    parts = syntax.components(text.removeprefix("\ufeff").split("\n"), source)
    drafts = _drafts((part for part in parts if part.name == "VTODO"), source)
    if not drafts:
        return None
    draft = drafts[0]
    tidy(draft, source)
    fields = BLANK | draft.fields | {"title": draft.fields["title"] or UNTITLED}
    fields["blockers"] = {
        uid: gap for uid, gap in draft.blockers.items() if uid != draft.uid
    } or None
    parent = draft.parent if isinstance(draft.parent, str) else None
    return Todo(draft.uid, parent, fields, draft.closed, source.problems)


def read(lines: Iterable[str], source: Source) -> list[Draft]:
    return _drafts(syntax.components(lines, source), source)


def _drafts(components: Iterable[Component], source: Source) -> list[Draft]:
    """A task is counted by its UID: a second VTODO with it stands for one occurrence."""
    drafts: list[Draft] = []
    by_uid: dict[str, Draft] = {}
    overrides: dict[str, list[Component]] = {}
    named = 0
    for component in components:
        if component.name == "VTODO":
            reader = _Reader(component, source)
            if reader.is_override:
                overrides.setdefault(reader.draft.uid, []).append(component)
            elif first := by_uid.get(reader.draft.uid):
                source.skip(component.line, f"has the same UID as the task on line {first.line}")
            else:
                drafts.append(draft := reader.read())
                if draft.uid:
                    by_uid[draft.uid] = draft
        elif component.name == "VCALENDAR":
            _name_project(component, drafts[named:])
            named = len(drafts)
        elif component.name != "VTIMEZONE":
            source.skip(component.line, f"is a {quoted(component.name)}, not a task")
    for uid, occurrences in overrides.items():
        if (master := by_uid.get(uid)) and master.fields.get("repeat"):
            _close_occurrences(master, occurrences, source)
        else:
            drafts += [_Reader(each, source).read() for each in occurrences]
    for draft in drafts:
        if draft.closed or draft.kept("ical").get("excluded"):
            _pass_closed(draft, source)
    return drafts


def _name_project(calendar: Component, drafts: list[Draft]) -> None:
    if name := calendar.get("X-WR-CALNAME"):
        for draft in drafts:
            draft.fields.setdefault("project", unescape(name.value))


def _close_occurrences(draft: Draft, overrides: list[Component], source: Source) -> None:
    """Some programs leave the series where it began, and list the occurrences that are done."""
    draft.keep("ical", "overrides", [each.inner_lines() for each in overrides])
    closed = {}
    for override in overrides:
        which, done_at = override.get("RECURRENCE-ID"), _Reader(override, source).finished()
        if which and done_at and (day := syntax.read_moment(which, override.line, source)):
            closed[moments.begins(day, source.zone).timestamp()] = Closed(day, done_at)
    draft.closed = tuple(closed[key] for key in sorted(closed))


def _pass_closed(draft: Draft, source: Source) -> None:
    """Move the due date on to the first occurrence that is neither finished nor deleted."""
    fields, zone = draft.fields, source.zone
    repeat, exceptions = fields["repeat"], exceptions_in(draft.kept("ical"))
    closed = {moments.begins(each.due, zone).timestamp(): each for each in draft.closed if each.due}
    present = moments.begins(fields["due"], zone).timestamp()
    if exceptions.excludes(fields["due"]) and present not in closed and not repeat.moved_from:
        closed[present] = Closed(fields["due"], source.now, EXCLUDED)
        draft.closed += (closed[present],)
    while last := closed.pop(moments.begins(fields["due"], zone).timestamp(), None):
        if following := exceptions.next_occurrence(repeat.rule, repeat.anchor, fields["due"]):
            repeats.move_on(fields, following, zone)
        else:
            fields.setdefault("done_at", last.at)


class _Reader:
    def __init__(self, todo: Component, source: Source) -> None:
        self.todo, self.source = todo, source
        self.known: dict[str, Property] = {}
        self.others: list[Property] = []
        self.is_override = False
        for each in todo.properties:
            if each.name in _READ and each.name not in self.known:
                self.known[each.name] = each
            elif each.name == "RECURRENCE-ID":
                self.is_override = True
            elif each.name not in _READ or each.name == "RRULE":
                self.others.append(each)
            else:
                source.report(
                    todo.line, f"a second {each.name}, {quoted(each.value)}, was left out"
                )
        uid = values.one_line(self.text("UID"))
        self.draft = Draft(todo.line, "" if uid else "\n".join(todo.inner_lines()), uid)

    def read(self) -> Draft:
        draft, fields = self.draft, self.draft.fields
        fields["title"] = self.text("SUMMARY").strip() or UNTITLED
        if notes := self.text("DESCRIPTION"):
            fields["notes"] = _PLANNED_NOTE.sub("", notes) if PLANNED_NOTE in notes else notes
        if project := self.text(f"{OWN}PROJECT"):
            fields["project"] = project
        if created := self.instant("CREATED"):
            fields["created_at"] = created
        self.source.fill(draft, "weather", values.weather, self.own("WEATHER"))
        self.source.fill(draft, "planned", values.slot, self.own("PLANNED"))
        self.source.fill(draft, "duration", values.minutes, self.text(f"{OWN}MINUTES"))
        self.source.fill(draft, "remind_every", values.minutes, self.text(f"{OWN}REMIND-EVERY"))
        self._priority()
        self._status()
        begins = self._timing()
        # A start that another app has set since is no deferral.
        if "start" in fields and self._unchanged(self.text(f"{OWN}DEFERRED"), fields["start"]):
            fields["deferred"] = True
        self._links(begins)
        if alarms := [part for part in self.todo.parts if part.name == "VALARM"]:
            read_alarms(alarms, begins, draft, self.source)
        return draft

    def text(self, name: str) -> str:
        return unescape(self.known[name].value) if name in self.known else ""

    def moment(self, name: str) -> Moment | None:
        found = self.known.get(name)
        return found and syntax.read_moment(found, self.todo.line, self.source)

    def instant(self, name: str) -> datetime | None:
        """These are always UTC, even from programs that leave out the Z."""
        moment = self.moment(name)
        zone = ZoneInfo("UTC") if isinstance(moment, datetime) else self.source.zone
        return moments.begins(moment, zone) if moment else None

    def own(self, name: str) -> Any:
        text = self.text(OWN + name)
        return self.source.attempt(self.todo.line, OWN + name, json_text.loads, text)

    def finished(self) -> datetime | None:
        status = self.text("STATUS").strip().upper()
        implied = "COMPLETED" in self.known or self.text("PERCENT-COMPLETE") == "100"
        if status not in ("COMPLETED", "CANCELLED") and (status or not implied):
            return None
        stamps = map(self.instant, ("COMPLETED", "LAST-MODIFIED", "DTSTAMP"))
        return next(filter(None, stamps), self.source.now)

    def _priority(self) -> None:
        number = self.text("PRIORITY").strip() or "0"
        if number not in tuple("0123456789"):
            self.source.report(self.todo.line, f"priority {quoted(number)} is not from 0 to 9")
        elif number != "0":
            self.draft.fields["priority"] = priority = priority_of(int(number))
            self.draft.keep("ical", "priority", int(number) != PRIORITIES[priority] and int(number))

    def _status(self) -> None:
        if done_at := self.finished():
            self.draft.fields["done_at"] = done_at
        if (status := self.text("STATUS").strip().upper()) in ("IN-PROCESS", "CANCELLED"):
            self.draft.keep("ical", "status", status)
        if not done_at and (percent := self.text("PERCENT-COMPLETE")).isdecimal():
            self.draft.keep("ical", "percent", len(percent) < 3 and int(percent))

    def _timing(self) -> Moment | None:
        """Set due, start and repeat, and return DTSTART."""
        fields, line = self.draft.fields, self.todo.line
        due, begins = self.moment("DUE"), self.moment("DTSTART")
        if begins and not due:
            due = self.source.attempt(
                line, "DURATION", lambda length: _after(begins, length), self.text("DURATION")
            )
        if rule := self.source.attempt(line, "RRULE", values.rule, self.text("RRULE")):
            due = due or begins or self.source.now.date()
            fields["repeat"] = self._repeat(rule, due)
        elif "RRULE" in self.known:
            self.draft.keep("ical", "rule", self.known["RRULE"].value)
        elif (first := due or begins) and any(each.name == "RDATE" for each in self.others):
            due, fields["repeat"] = first, Recurrence(ONCE, first)
        start, exact = None if begins == due else begins, self.own("START")
        if begins and isinstance(exact, dict) and self._unchanged(exact.get("shown"), begins):
            start = self.source.attempt(line, "start", values.iso_moment, exact.get("start"))
        elif begins and not start and not rule:
            self.draft.keep("ical", "starts_when_due", True)
        fields |= {name: value for name, value in (("due", due), ("start", start)) if value}
        return begins

    def _unchanged(self, shown: Any, moment: Moment) -> bool:
        """Whether it is the instant that we wrote, even if it is now said in another zone."""
        return isinstance(shown, str) and shown.split("[")[0] == to_text(moment).split("[")[0]

    def _repeat(self, rule: str, due: Moment) -> Recurrence:
        """Our own series still holds if the rule is as we wrote it and the date fits it."""
        exact = self.own("REPEAT")
        ours = self.source.attempt(self.todo.line, "repeat", values.recurrence, exact)
        if not ours:
            return Recurrence(rule, due)
        if exact.get("shown") != rule:
            return Recurrence(rule, due, ours.from_completion)
        if self._unchanged(exact.get("due"), due):
            return ours
        if not ours.from_completion and repeats.falls_on(ours, due):
            return ours._replace(moved_from=None)
        return Recurrence(rule, due, ours.from_completion)

    def _links(self, begins: Moment | None) -> None:
        draft, lines = self.draft, []
        for each in self.others:
            is_parent = each.name == "RELATED-TO" and not draft.parent
            if each.name == "CATEGORIES":
                draft.fields.setdefault("tags", []).extend(syntax.read_list(each.value))
            elif each.name == "RELATED-TO" and each.parameter("RELTYPE").upper() == "DEPENDS-ON":
                gap = self.source.attempt(draft.line, "GAP", _minutes, each.parameter("GAP"))
                draft.blockers[values.one_line(unescape(each.value))] = gap or 0
            elif is_parent and each.parameter("RELTYPE").upper() in ("", "PARENT"):
                draft.parent = values.one_line(unescape(each.value)) or None
            else:
                lines.append(str(each))
                if each.name == "EXDATE":
                    self._exclude(each)
                elif each.name == "RDATE" and draft.fields.get("repeat"):
                    self._add_dates(each, begins)
                elif each.name in ("RDATE", "EXRULE", "RRULE"):
                    self.source.report(draft.line, f"{quoted(each)} is kept, but not followed")
        for part in self.todo.parts:
            if part.name != "VALARM":
                lines += syntax.wrap(part.name, part.inner_lines())
        draft.keep("ical", "lines", lines)

    def _add_dates(self, dates: Property, begins: Moment | None) -> None:
        """Each is a start, so the task is due as long after it as DUE is after DTSTART."""
        fields, zone = self.draft.fields, self.source.zone
        anchor, due = fields["repeat"].anchor, moments.begins(fields["due"], zone)
        length = due - moments.begins(begins, zone) if begins else timedelta()
        for value in dates.value.split(","):
            start = dates._replace(value=value.partition("/")[0])  # a period has an end too
            moment = syntax.read_moment(start, self.todo.line, self.source)
            if isinstance(moment, datetime):
                own_zone = None if moment.tzinfo else getattr(anchor, "tzinfo", None)
                moment = moments.like(anchor, moments.local(moment, own_zone or zone))
            with suppress(OverflowError):
                if moment:
                    self.draft.keep_item("ical", "added", to_text(moment + length))

    def _exclude(self, dates: Property) -> None:
        """A series that falls once a day at most loses the day, so that a new time keeps it out."""
        repeat, zone = self.draft.fields.get("repeat"), self.source.zone
        if not repeat or repeat.from_completion:
            return
        for value in dates.value.split(","):
            moment = syntax.read_moment(dates._replace(value=value), self.todo.line, self.source)
            if isinstance(moment, datetime):
                own_zone = None if moment.tzinfo else getattr(repeat.anchor, "tzinfo", None)
                moment = moments.like(repeat.anchor, moments.local(moment, own_zone or zone))
                if not re.search("SECOND|MINUTE|HOUR", repeat.rule):
                    moment = day_of(moment)
            if moment:
                self.draft.keep_item("ical", "excluded", to_text(moment))


def _minutes(length: str) -> int:
    return values.minutes(syntax.read_duration(length) // timedelta(minutes=1))


def _after(begins: Moment, length: str) -> Moment:
    try:
        return values.in_range(begins + syntax.read_duration(length))
    except OverflowError:
        raise ValueError("ends too far ahead") from None
