"""The three-way merge of one task, field by field. It reads and writes nothing."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from fairweather.formats import values
from fairweather.sync.copies import DERIVED, Snapshot, value_of
from fairweather.sync.links import Base
from fairweather.tasks.fields import SYNCED, to_columns


class Sides(NamedTuple):
    base: Base
    local: Snapshot
    echo: Snapshot  # the local task, as the server would hold it
    remote: Snapshot
    remote_is_newer: bool


class Merged(NamedTuple):
    fields: Snapshot
    agreed: Snapshot  # our side of the next base; `fields` is sent if it differs from this
    losers: dict[str, Snapshot]  # for each field in conflict, the side that lost


def merge(sides: Sides, decided: Mapping[str, Snapshot]) -> Merged:
    """`decided` gives the side that wins a field outright, where both changed it."""
    base, local, echo, remote, _ = sides
    merged = Merged(dict(local), dict(base.ours), {})
    for name in SYNCED:
        if remote[name] == base.theirs[name]:
            continue
        if remote[name] in (echo[name], local[name]):
            merged.agreed[name] = local[name]
        elif name == DERIVED:
            # Each planner keeps its own slot, or two could overrule each other for ever.
            if not local[name]:
                merged.fields[name] = merged.agreed[name] = remote[name]
        else:
            merged.agreed[name] = remote[name]
            if local[name] == base.ours[name]:
                merged.fields[name] = remote[name]
            elif name in decided:
                merged.fields[name] = decided[name][name]
            else:
                merged.fields[name] = _reconcile(name, sides, merged)
    if merged.fields["repeat"] and not merged.fields["due"]:  # a series needs a date
        merged.fields["due"] = local["due"] or remote["due"]
        merged.losers.pop("due", None)
    return merged


def _reconcile(name: str, sides: Sides, merged: Merged) -> Any:
    """Both sides changed it. Where the changes can't both stand, the newer one does."""
    base, local, _, remote, remote_is_newer = sides
    if name == "tags":
        return _both_tags(base.ours, local, remote)
    if name == "blockers":
        return _both_blockers(base.ours, local, remote)
    if name == "done_at" and local[name] and remote[name]:
        return remote[name]
    if name == "notes":
        for fuller, other in ((remote, local), (local, remote)):
            if other[name].startswith(base.ours[name]) and other[name] in fuller[name]:
                return fuller[name]
    if name == "repeat":  # a new date moves the series too, which is no change of rule
        if _rule(local) == _rule(remote):
            return (remote if merged.fields["due"] == remote["due"] else local)[name]
        if _rule(local) == _rule(base.ours):
            return remote[name]
        if _rule(remote) == _rule(base.theirs):
            return local[name]
    winner, merged.losers[name] = (remote, local) if remote_is_newer else (local, remote)
    return winner[name]


def _both_tags(base: Snapshot, local: Snapshot, remote: Snapshot) -> str | None:
    old, ours, theirs = (value_of(side, "tags") or () for side in (base, local, remote))
    left = [tag for tag in (*theirs, *ours) if tag not in old or (tag in ours and tag in theirs)]
    column: str | None = to_columns({"tags": values.names(left)})["tags"]
    return column


def _both_blockers(base: Snapshot, local: Snapshot, remote: Snapshot) -> str | None:
    old, ours, theirs = (value_of(side, "blockers") or {} for side in (base, local, remote))
    changed = {uid: gap for uid, gap in ours.items() if old.get(uid) != gap}
    left = {uid: gap for uid, gap in theirs.items() if uid in ours or uid not in old}
    column: str | None = to_columns({"blockers": left | changed})["blockers"]
    return column


def _rule(side: Snapshot) -> tuple[str, bool] | None:
    repeat = value_of(side, "repeat")
    return (re.sub(r"COUNT=\d+", "COUNT", repeat.rule), repeat.from_completion) if repeat else None
