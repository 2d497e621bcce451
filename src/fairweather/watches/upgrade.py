"""Brings the watches of format 1, in a database or an export, up to what they are today."""

import json

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.places.place import Place
from fairweather.places.resolve import home_or_none
from fairweather.watches.schedule import Schedule
from fairweather.watches.schedule_words import ending_with_its_day
from fairweather.watches.store import Condition
from fairweather.watches.subjects import HOME

SAME_PLACE = 1  # km


def following_home(call: Call, home: Place | None, *, is_warning: bool) -> Call:
    """Format 1 stored the home as a fixed place. A report with no place never had one stored."""
    place = Place.from_ref(str(call.args.get("place")))
    if not (home and place and place.km_from(home) < SAME_PLACE):
        return call
    return call.with_args({"place": None if is_warning else HOME, "rivals": None})


def convert(ctx: Context) -> None:
    """Stopped watches and the journal's schedules too, since undo can bring either back."""
    rows = ctx.db.execute("SELECT id, action, args, schedule, condition FROM watches").fetchall()
    home = home_or_none(ctx) if rows else None
    for watch, action, args, schedule, condition in rows:
        call = following_home(Call(action, json.loads(args)), home, is_warning=bool(condition))
        condition = condition and Condition.of(**json.loads(condition)).to_text()
        ctx.db.execute(
            "UPDATE watches SET args = ?, schedule = ?, condition = ? WHERE id = ?",
            (json.dumps(call.args, sort_keys=True), _ending(ctx, call, schedule), condition, watch),
        )
        changes = ctx.db.execute(
            "SELECT id, old, new FROM changes"
            " WHERE entity = 'watches' AND row = ? AND field = 'schedule'",
            (watch,),
        )
        for change, old, new in changes.fetchall():
            ctx.db.execute(
                "UPDATE changes SET old = ?, new = ? WHERE id = ?",
                (_ending(ctx, call, old), _ending(ctx, call, new), change),
            )


def _ending(ctx: Context, call: Call, schedule: str) -> str:
    return ending_with_its_day(ctx, call, Schedule.from_text(schedule)).to_text()
