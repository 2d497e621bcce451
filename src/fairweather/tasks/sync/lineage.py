"""How a copy from the server stands to the base: a later version, an old one, or a stranger."""

from typing import NamedTuple

from fairweather.tasks.store import to_columns
from fairweather.tasks.sync.copies import (
    FIELDS,
    WRITES_KEPT,
    Copy,
    Snapshot,
    blank,
    differ,
    value_of,
)
from fairweather.tasks.sync.links import Base, Link


class Lineage(NamedTuple):
    base: Base
    remote: Snapshot  # the copy, with whatever it lost by accident put back
    writes: list[str]
    resend: bool = False
    rewound: bool = False  # the server has lost a write that it once had


def trace(link: Link, copy: Copy) -> Lineage:
    writes = copy.stamp.writes if copy.stamp else []
    base = link.base
    if link.sent and link.sent.writes and link.sent.writes[-1] in writes:
        base = link.sent
    # With no common past, a value on one side beats a blank, and two values conflict.
    strangers = Lineage(Base(blank(), blank(), []), copy.fields, writes)
    if not base:
        return strangers
    if not writes:
        remote = _with_our_properties(copy.fields, base.theirs)
        # A server that strips them itself would otherwise be sent them for ever.
        resend = remote != copy.fields and (base.resend or differ(remote, base.theirs))
        return Lineage(base, remote, base.writes, resend)
    if writes[-1] in base.writes[:-1]:  # written over newer edits: only its own edits count
        stale = {name: base.theirs[name] for name in FIELDS if not copy.edited_elsewhere(name)}
        return Lineage(base, copy.fields | stale, base.writes, resend=True, rewound=True)
    if base.writes and base.writes[-1] not in writes and len(writes) < WRITES_KEPT:
        return strangers._replace(rewound=True)
    return Lineage(base, copy.fields, writes)


def _with_our_properties(remote: Snapshot, before: Snapshot) -> Snapshot:
    """An app that dropped the stamp dropped the other X-FAIRWEATHER properties with it."""
    restored = remote | {
        name: before[name] for name in ("project", "weather", "duration") if not remote[name]
    }
    if before["planned"] and not remote["planned"]:  # DTSTART is the slot, and no start date
        restored |= {"planned": before["planned"], "start": before["start"]}
    was, repeat = value_of(before, "repeat"), value_of(remote, "repeat")
    if was and repeat:
        same = (repeat.rule, remote["due"]) == (was.rule, before["due"])
        repeat = was if same else repeat._replace(from_completion=was.from_completion)
        restored |= to_columns({"repeat": repeat})
    return restored
