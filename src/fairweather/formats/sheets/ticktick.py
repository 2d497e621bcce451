"""TickTick's CSV backup. Its headings are the usual ones, but mean other things."""

from contextlib import suppress
from datetime import datetime

from fairweather.formats import values

PRIORITIES = {"0": "none", "1": "low", "3": "medium", "5": "high"}
STATES = {"0": "open", "1": "done", "2": "done"}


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
    return row


def _local(cell: str, named: dict[str, str]) -> str:
    """Every date is written in UTC, even a whole day."""
    moment = values.iso_moment(cell)
    if not isinstance(moment, datetime) or not moment.tzinfo:
        return cell
    zone = values.zone(named.get("timezone"))
    moment = moment.astimezone(zone)
    if named["is all day"].lower() == "true":
        return moment.date().isoformat()
    if named.get("is floating", "").lower() == "true":
        return moment.replace(tzinfo=None).isoformat()
    return f"{moment.isoformat()}[{zone.key}]"
