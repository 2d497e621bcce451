"""One-off changes to the user's week, as they are stored. What is said later wins."""

from typing import Any, NamedTuple, get_args

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.planner.availability.busy_time import slot_of
from fairweather.planner.availability.spans import Interval, overlap
from fairweather.planner.manifest import State

TABLE = "one_offs"


class OneOff(NamedTuple):
    id: int
    state: State
    span: Interval


def coming(ctx: Context) -> list[OneOff]:
    rows = ctx.db.execute(
        f"SELECT id, state, starts_at, ends_at FROM {TABLE}"
        " WHERE removed_at IS NULL AND ends_at > ? ORDER BY starts_at",
        (ctx.clock.stamp(),),
    )
    return [
        OneOff(id_, state, (_timestamp(start), _timestamp(end))) for id_, state, start, end in rows
    ]


def note(ctx: Context, state: State, span: Interval) -> None:
    clear(ctx, span)
    _insert(ctx, state, span)


def clear(ctx: Context, span: Interval, states: tuple[State, ...] = ()) -> list[OneOff]:
    """Take this time out of the changes that touch it, and return what was taken out."""
    taken = []
    for old in coming(ctx):
        if overlap(old.span, span) and (not states or old.state in states):
            ctx.journal.remove(TABLE, old.id)
            for rest in ((old.span[0], span[0]), (span[1], old.span[1])):
                if rest[0] < rest[1]:
                    _insert(ctx, old.state, rest)
            taken.append(old._replace(span=(max(old.span[0], span[0]), min(old.span[1], span[1]))))
    return taken


def to_backup(ctx: Context) -> list[dict[str, str]]:
    return [
        {"state": each.state, "start": to_stamp(slot.start), "end": to_stamp(slot.end)}
        for each in coming(ctx)
        for slot in [slot_of(each.span)]
    ]


def from_backup(ctx: Context, row: Any) -> bool:
    """Whether it was added: what the user has said here of the same time stands."""
    try:
        state, span = row["state"], (_timestamp(row["start"]), _timestamp(row["end"]))
    except (KeyError, TypeError, ValueError, OverflowError, AttributeError):
        raise ValueError("its times can't be read") from None
    if state not in get_args(State) or span[0] >= span[1]:
        raise ValueError("it is not a busy or free time")
    taken = any(overlap(span, each.span) for each in coming(ctx))
    if is_new := not taken and span[1] > ctx.clock.timestamp():
        _insert(ctx, state, span)
    return is_new


def _timestamp(stamp: str) -> float:
    return from_stamp(stamp).timestamp()


def _insert(ctx: Context, state: State, span: Interval) -> None:
    start, end = map(to_stamp, slot_of(span))
    ctx.journal.insert(TABLE, {"state": state, "starts_at": start, "ends_at": end})
