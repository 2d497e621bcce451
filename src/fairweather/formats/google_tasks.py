"""Tasks.json from Google Takeout: lists, each with its tasks."""

from collections.abc import Iterator
from datetime import date
from typing import Any, TextIO
from zoneinfo import ZoneInfo

from fairweather.core.errors import FairweatherError
from fairweather.formats import json_text, values
from fairweather.formats.drafts import Draft, Source, quoted
from fairweather.formats.identity import uid_from
from fairweather.tasks import moments

# What only Google's own servers and ordering need.
BOOKKEEPING = (
    "kind",
    "etag",
    "updated",
    "selfLink",
    "webViewLink",
    "position",
    "hidden",
    "task_type",
)


def read(file: TextIO, source: Source) -> Iterator[Draft]:
    document = json_text.read_document(file.read())
    if not values.fits({"items": [{"title": str, "items": [dict]}]}, document):
        raise FairweatherError("That is not as Google Tasks writes it: lists, each with 'items'.")
    source.unit, number = "Task", 0
    for each in document.get("items", ()):
        source.pass_over(["recurrences"] if each.get("recurrences") else [])
        for record in each.get("items", ()):
            number += 1
            if record.pop("deleted", False):
                source.skip(number, f"{quoted(record.get('title'))} was deleted in Google Tasks")
            else:
                yield _draft(number, record, each.get("title"), source)


def _draft(number: int, record: dict[str, Any], project: str | None, source: Source) -> Draft:
    draft = Draft(number, json_text.dumps([project, record]), _uid(record.pop("id", None)))
    draft.parent = _uid(record.pop("parent", None)) or None
    draft.fields["project"] = project
    for name, field, reader in (
        ("title", "title", values.text),
        ("notes", "notes", values.text),
        ("due", "due", _day),
        ("created", "created_at", source.instant),
        ("completed", "done_at", source.instant),
    ):
        source.fill(draft, field, reader, record.pop(name, None))
    status = record.pop("status", None)
    draft.set_done(None if status is None else status == "completed", source.now)
    if links := source.attempt(number, "links", _links, record.pop("links", None)):
        draft.fields["notes"] = f"{draft.fields.get('notes', '')}\n{links}"
    source.pass_over(name for name in record if record[name] and name not in BOOKKEEPING)
    return draft


def _uid(name: Any) -> str:
    return uid_from(f"google {name}") if name else ""


def _day(value: Any) -> date:
    """Google keeps only the day, and writes it as midnight in UTC."""
    moment = values.iso_moment(value)
    return moments.local_day(moment, ZoneInfo("UTC"))


def _links(value: Any) -> str:
    if not values.fits([{"link": str}], value):
        raise ValueError("are not links")
    return "\n".join(each.get("link", "") for each in value)
