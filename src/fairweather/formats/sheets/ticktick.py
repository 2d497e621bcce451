"""TickTick's CSV backup. Its headings are the usual ones, but mean other things."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from fairweather.formats import values
from fairweather.formats.ical.syntax import read_duration

PRIORITIES = {"0": "none", "1": "low", "3": "medium", "5": "high"}
STATES = {"0": "open", "1": "done", "2": "done"}
COLUMNS_USED = ("is all day", "is floating", "timezone")


def as_usual(row: dict[str, str], named: dict[str, str]) -> dict[str, str]:
    """The row, by field, as any other sheet would say it. `named` has its cells by heading."""
    row = dict(row)
    for field, meanings in (("priority", PRIORITIES), ("done", STATES)):
        if row.get(field) in meanings:
            row[field] = meanings[row[field]]
    if "start" in row:  # a task with one date has it as its start, or as both
        row.setdefault("due", row["start"])
        if row["start"] == row["due"]:
            del row["start"]
    for field in {"due", "start"} & row.keys():
        with suppress(ValueError):  # it is reported when the cell is read
            row[field] = _local(row[field], named)
    with suppress(ValueError):
        if "remind_before" in row:
            row["remind_before"] = _leads(row["remind_before"])
    return row


def _leads(cell: str) -> str:
    """Each is an offset from the due time, or from the start of a whole day."""
    offsets = map(read_duration, re.split(r"[\s,;]+", cell.replace("TRIGGER:", "")))
    return ", ".join(str(max(0, -offset // timedelta(minutes=1))) for offset in offsets)


def _local(cell: str, named: dict[str, str]) -> str:
    """Every date is written in UTC, even a whole day."""
    moment = values.iso_moment(cell)
    if not isinstance(moment, datetime) or not moment.tzinfo:
        return cell
    if not named.get("timezone"):  # a whole day is still midnight in the zone that isn't named
        is_day = named["is all day"].lower() == "true"
        return (moment + timedelta(hours=13)).date().isoformat() if is_day else cell
    zone = values.zone(named["timezone"])
    moment = moment.astimezone(zone)
    if named["is all day"].lower() == "true":
        return moment.date().isoformat()
    if named.get("is floating", "").lower() == "true":
        return moment.replace(tzinfo=None).isoformat()
    return f"{moment.isoformat()}[{zone.key}]"
