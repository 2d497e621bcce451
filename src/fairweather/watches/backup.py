"""Watches in the JSON export. How their runs went is left behind."""

import json
from typing import Any, NotRequired, TypedDict

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.shapes import check
from fairweather.places.place import Place
from fairweather.places.resolve import home_or_none
from fairweather.watches import store
from fairweather.watches.schedule import Schedule
from fairweather.watches.schedule_words import SHORTEST_INTERVAL, ending_with_its_day, resumed
from fairweather.watches.store import Condition
from fairweather.watches.upgrade import following_home


class SavedCondition(TypedDict):
    words: str
    imperial: bool


class Saved(TypedDict):
    action: str
    args: dict[str, Any]
    schedule: dict[str, str | None]
    condition: SavedCondition | None
    only_on_change: bool
    paused: bool
    fixed_place: NotRequired[bool]  # format 1 lacks it, and wrote the home as a fixed place


def to_backup(ctx: Context) -> list[dict[str, Any]]:
    return [
        {
            "action": watch.call.action,
            "args": watch.call.args,
            "schedule": watch.schedule._asdict(),
            "condition": watch.condition
            and {"words": watch.condition.words, "imperial": watch.condition.imperial},
            "only_on_change": watch.only_on_change,
            "paused": watch.paused,
            "fixed_place": bool(Place.from_ref(str(watch.call.args.get("place")))),
        }
        for watch in store.current(ctx)
    ]


def from_backup(ctx: Context, rows: Any, home: Place | None = None) -> int:
    """Add those that are not here already, inside the caller's transaction, and count them.

    `home` is where the user lived when the file was written, if it says.
    """
    check(list[Saved], rows, "the watches")
    present = {_identity(each.call, each.schedule, each.condition) for each in store.current(ctx)}
    added = 0
    for row in rows:
        call = Call(row["action"], row["args"])
        if not row.get("fixed_place"):
            call = following_home(
                call, home or home_or_none(ctx), is_warning=bool(row["condition"])
            )
        schedule = _schedule(ctx, call, row["schedule"])
        condition = Condition.of(**row["condition"]) if row["condition"] else None
        if schedule.after() and (identity := _identity(call, schedule, condition)) not in present:
            flags = {name: row[name] for name in ("only_on_change", "paused")}
            store.add(ctx, call, schedule, condition, **flags)
            present.add(identity)
            added += 1
    return added


def _schedule(ctx: Context, call: Call, saved: dict[str, Any]) -> Schedule:
    try:
        schedule = resumed(ctx, ending_with_its_day(ctx, call, Schedule(**saved)))
        schedule.after(), schedule.describe(ctx.clock.now())
    except (TypeError, ValueError, LookupError, OverflowError, OSError) as error:
        raise FairweatherError(f"The schedule of a watch can't be read: {error}") from error
    if schedule.shortest_gap < SHORTEST_INTERVAL:
        raise FairweatherError("A watch in that file runs more often than every 15 minutes.")
    return schedule


def _identity(call: Call, schedule: Schedule, condition: Condition | None) -> str:
    return json.dumps([call, schedule._replace(since=""), condition], sort_keys=True)
