"""The one table of a task's fields: how each is stored, named, emptied, synced and planned."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.tasks.moments import from_text, to_text
from fairweather.tasks.task import NO_PRIORITY, Recurrence, Slot


class Codec(NamedTuple):
    """Between a value and its column. Neither function is given None."""

    write: Callable[[Any], str | int | None]
    read: Callable[[str], Any]


class Field(NamedTuple):
    label: str  # as in "the ... of 'call Mom'" and "with no ..."
    codec: Codec | None = None
    empty: Any = None
    syncs: bool = False
    affects_plans: bool = False
    argument: str = ""  # its name in `clear`, `has` and `lacks`, if it can be emptied
    clears: tuple[str, ...] = ()  # the fields that mean nothing once it is empty
    lost_as: str = ""  # what an export calls it, if some formats have no place for it


def _write_json(value: Any) -> str | None:
    return json.dumps(value, ensure_ascii=False) if value else None


def _write_repeat(repeat: Recurrence) -> str:
    moved_from = repeat.moved_from and to_text(repeat.moved_from)
    return json.dumps(
        repeat._asdict() | {"anchor": to_text(repeat.anchor), "moved_from": moved_from}
    )


def _read_repeat(text: str) -> Recurrence:
    stored = json.loads(text)
    moved_from = stored["moved_from"] and from_text(stored["moved_from"])
    return Recurrence(**stored | {"anchor": from_text(stored["anchor"]), "moved_from": moved_from})


def _write_slot(slot: Slot) -> str:
    return json.dumps({"start": to_stamp(slot.start), "end": to_stamp(slot.end)})


def _read_slot(text: str) -> Slot:
    stored = json.loads(text)
    return Slot(from_stamp(stored["start"]), from_stamp(stored["end"]))


def _read_condition(text: str) -> object:
    from fairweather.measures.conditions import Conditions

    return Conditions.from_data(json.loads(text))


JSON = Codec(_write_json, json.loads)
NAMES = Codec(_write_json, lambda text: tuple(json.loads(text)))
FLAG = Codec(lambda flag: 1 if flag else None, bool)
SORTED = Codec(lambda by_key: _write_json(dict(sorted(by_key.items()))), json.loads)
MOMENT = Codec(to_text, from_text)
STAMP = Codec(to_stamp, from_stamp)
REPEAT = Codec(_write_repeat, _read_repeat)
SLOT = Codec(_write_slot, _read_slot)
CONDITION = Codec(lambda condition: json.dumps(condition.to_data()), _read_condition)

# Sync writes a checksum of each synced field to the server in this order, so a new one goes last.
FIELDS = {
    "id": Field("id"),
    "uid": Field("UID"),
    "title": Field("title", syncs=True),
    "notes": Field("note", empty="", syncs=True, argument="notes", lost_as="notes"),
    "tags": Field("tag", NAMES, empty=(), syncs=True, argument="tags"),
    "priority": Field("priority", empty=NO_PRIORITY, syncs=True, argument="priority"),
    "project": Field("project", syncs=True, argument="project"),
    "parent": Field("parent task", syncs=True, argument="parent"),
    "due": Field(
        "due date",
        MOMENT,
        syncs=True,
        affects_plans=True,
        argument="due",
        clears=("start", "deferred", "repeat", "remind_before", "later_reminders", "remind_every"),
    ),
    "start": Field(
        "start date", MOMENT, syncs=True, affects_plans=True, argument="start", clears=("deferred",)
    ),
    "repeat": Field("repeat", REPEAT, syncs=True, affects_plans=True, argument="repeat"),
    "weather": Field(
        "weather condition",
        JSON,
        syncs=True,
        affects_plans=True,
        argument="weather",
        clears=("planned", "slot_wishes"),
        lost_as="weather conditions",
    ),
    "duration": Field(
        "length", syncs=True, affects_plans=True, argument="duration", lost_as="durations"
    ),
    "remind_before": Field(
        "reminder",
        syncs=True,
        argument="reminder",
        clears=("snoozed_until", "later_reminders", "remind_every"),
        lost_as="early reminders",
    ),
    "done_at": Field("finished state", STAMP, syncs=True, affects_plans=True),
    "planned": Field("slot", SLOT, syncs=True, affects_plans=True, lost_as="planned slots"),
    "deferred": Field("deferral", FLAG, empty=False, syncs=True),
    "blockers": Field("dependency", SORTED, syncs=True, affects_plans=True, argument="blocked_by"),
    "later_reminders": Field("further reminder", NAMES, empty=(), syncs=True),
    "remind_every": Field(
        "repeated reminder", syncs=True, argument="remind_every", lost_as="repeated reminders"
    ),
    "condition": Field("weather condition", CONDITION, affects_plans=True),
    "snoozed_until": Field("snooze", STAMP, affects_plans=True, lost_as="snoozes"),
    "slot_wishes": Field(
        "choice of slots", JSON, affects_plans=True, lost_as="slots that you kept or turned down"
    ),
    "extras": Field("imported details", JSON),
    "created_at": Field("date added", STAMP),
    "changed_at": Field("date changed", STAMP),
    "removed_at": Field("removal", STAMP, affects_plans=True),
}

EMPTY = {name: field.empty for name, field in FIELDS.items()}
SYNCED = tuple(name for name, field in FIELDS.items() if field.syncs)
PLANNED_BY = frozenset(name for name, field in FIELDS.items() if field.affects_plans)
BY_ARGUMENT = {field.argument: name for name, field in FIELDS.items() if field.argument}
CODECS = {name: field.codec for name, field in FIELDS.items() if field.codec}


def cleared(argument: str) -> dict[str, Any]:
    """The change that empties a field, and those that depend on it."""
    name = BY_ARGUMENT[argument]
    return {each: EMPTY[each] for each in (name, *FIELDS[name].clears)}


def reminder_fields(leads: Iterable[int]) -> dict[str, Any]:
    """The earliest has a column of its own, which an index can hold."""
    first, *later = sorted(set(leads) - {0}, reverse=True) or [0]
    return {"remind_before": first or None, "later_reminders": tuple(later)}


def with_meaning(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """A condition's words are read once, as they are stored, so no later grammar changes them."""
    if "weather" not in fields:
        return fields
    if not (wish := fields["weather"]):
        return {**fields, "condition": None}
    from fairweather.language.conditions.find import meaning_or_none

    return {**fields, "condition": meaning_or_none(wish["words"], wish.get("imperial", False))}


def to_columns(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: CODECS[name].write(value) if value is not None and name in CODECS else value
        for name, value in fields.items()
    }


def from_column(name: str, stored: Any) -> Any:
    if stored is None:
        return EMPTY[name]
    return CODECS[name].read(stored) if name in CODECS else stored
