"""Turns into calls the editor's fields, a change to several tasks, and a use for an hour."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Literal, NotRequired, TypedDict

from fairweather.core.calls import Call
from fairweather.core.clock import Clock
from fairweather.core.errors import FairweatherError
from fairweather.tasks.manifest import TaskData

# Each field that may be emptied, and what `tasks.edit` calls it then.
CLEARS = {name: name for name in ("project", "notes", "weather", "duration", "repeat")}
CLEARS |= {"start": "start", "remind_every": "remind_every"}
REPLACED = {"tags": "tags", "reminders": "reminder"}  # lists, which would otherwise be added to


class Edit(TypedDict):
    """Only the fields that the user changed, so that other changes made meanwhile stand."""

    id: str
    title: NotRequired[str]
    day: NotRequired[str]
    time: NotRequired[str]
    repeat: NotRequired[str]
    project: NotRequired[str]
    tags: NotRequired[str]
    priority: NotRequired[Literal["1", "2", "3", "4"]]
    weather: NotRequired[str]
    duration: NotRequired[str]
    reminders: NotRequired[str]
    remind_every: NotRequired[str]
    start: NotRequired[str]
    after: NotRequired[str]
    unblock: NotRequired[list[str]]
    notes: NotRequired[str]


class Chosen(TypedDict):
    ids: list[str]
    verb: Literal["complete", "remove", "edit"]
    when: NotRequired[str]
    project: NotRequired[str]
    tags: NotRequired[str]
    priority: NotRequired[Literal["", "1", "2", "3", "4"]]


class ChosenHour(TypedDict):
    at: str
    verb: Literal["keep", "busy", "free", "clear_one_offs"]
    hours: Literal["1", "2", "3", "4", "6", "8"]
    id: NotRequired[str]


def calls_for(task: TaskData, fields: Edit) -> list[Call]:
    """A repeat starts from the task's date, so a new one is set after it, in the same request."""
    typed = {
        name: str(text).strip() for name, text in fields.items() if name not in ("id", "unblock")
    }
    if typed.get("title") == "":
        raise FairweatherError("A task needs a title.")
    cleared = [field for name, field in CLEARS.items() if typed.get(name) == ""]
    cleared += [field for name, field in REPLACED.items() if name in typed]
    due, repeat = (
        _due(task, typed.pop("day", None), typed.pop("time", None)),
        typed.pop("repeat", ""),
    )
    cleared += ["due"] * (due == "")
    first = _arguments(typed | {"due": due or ""}) | ({"clear": cleared} if cleared else {})
    second: dict[str, Any] = {"when": repeat} if repeat else {}
    if second:
        second |= {name: first.pop(name) for name in ("reminders", "remind_every") if name in first}
    changes: list[dict[str, Any]] = [{"unblock": name} for name in fields.get("unblock", ())]
    changes += first, second
    return [Call("tasks.edit", args | {"ids": [task["id"]]}) for args in changes if args]


def call_for_chosen(fields: Chosen) -> Call:
    if not fields["ids"]:
        raise FairweatherError("Choose some tasks first.")
    typed = {name: text.strip() for name, text in fields.items() if isinstance(text, str)}
    verb = typed.pop("verb")
    changes = _arguments(typed) if verb == "edit" else {}
    if verb == "edit" and not changes:
        raise FairweatherError("Fill in a date, project, tag or priority to give them.")
    return Call(f"tasks.{verb}", changes | {"ids": fields["ids"]})


def call_for_hour(fields: ChosenHour, clock: Clock) -> Call:
    start = hour_of(fields["at"])
    if fields["verb"] == "keep":
        when = start.isoformat(timespec="minutes")
        return Call("planner.keep", {"ids": [fields.get("id", "")], "when": when})
    end = start + timedelta(hours=int(fields["hours"]))
    start, end = start.astimezone(clock.zone), end.astimezone(clock.zone)
    return Call(
        f"planner.{fields['verb']}", {"when": f"{start:%Y-%m-%d} from {start:%H:%M} to {end:%H:%M}"}
    )


def hour_of(text: str) -> datetime:
    with suppress(ValueError):
        if (start := datetime.fromisoformat(text)).tzinfo and 1970 < start.year < 9999:
            return start
    raise FairweatherError("That is not an hour on the chart.")


def _due(task: TaskData, day: str | None, time: str | None) -> str | None:
    """None if it is unchanged, and "" if it is taken away."""
    if day is None and time is None:
        return None
    old_day, _, old_time = (task["due"] or "")[:16].partition("T")
    if not (day := old_day if day is None else day):
        if time:
            raise FairweatherError("A time needs a date.")
        return ""
    time = old_time if time is None else time
    return f"{day}T{time}" if time else day


def _arguments(typed: dict[str, str]) -> dict[str, Any]:
    args: dict[str, Any] = {name: text for name, text in typed.items() if text}
    if "priority" in args:
        args["priority"] = int(args["priority"])
    for name in REPLACED.keys() & args.keys():
        args[name] = [item for each in args[name].split(",") if (item := each.strip(" @"))]
    return args
