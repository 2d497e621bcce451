"""How a copy from the server stands to the base: a later version, an old one, or a stranger."""

from typing import NamedTuple

from fairweather.core.clock import to_stamp
from fairweather.sync.copies import (
    WRITES_KEPT,
    Copy,
    Snapshot,
    blank,
    differ,
    value_of,
)
from fairweather.sync.links import Base, Link
from fairweather.tasks.fields import SYNCED, to_columns


class Lineage(NamedTuple):
    base: Base
    remote: Snapshot  # the copy, with whatever it lost by accident put back
    writes: list[str]
    resend: bool = False
    rewound: bool = False  # the server has lost a write that it once had
    is_stale: bool = False  # it comes from a write before the base


def trace(link: Link, copy: Copy, doubtful: bool) -> Lineage:
    """`doubtful` is true if the server may have gone back to an older state."""
    writes = copy.stamp.writes if copy.stamp else []
    base = link.base
    if link.sent and link.sent.writes and link.sent.writes[-1] in writes:
        base = link.sent
    # With no common past, a value on one side beats a blank, and two values conflict.
    strangers = Lineage(Base(blank(), blank(), []), copy.fields, writes)
    if not base:
        return strangers
    is_stale = bool(writes) and writes[-1] in base.writes[:-1]
    is_unedited = is_stale and not any(map(copy.edited_elsewhere, SYNCED))
    if doubtful and not is_unedited and _may_be_older(copy, base, writes):
        return strangers._replace(rewound=True)
    if not writes:
        remote = _with_our_properties(copy.fields, base.theirs)
        # A server that strips them itself would otherwise be sent them for ever.
        resend = remote != copy.fields and (base.resend or differ(remote, base.theirs))
        return Lineage(base, remote, base.writes, resend)
    if is_stale:  # written over newer edits: only its own edits count
        stale = {name: base.theirs[name] for name in SYNCED if not copy.edited_elsewhere(name)}
        return Lineage(base, copy.fields | stale, base.writes, True, rewound=True, is_stale=True)
    if base.writes and base.writes[-1] not in writes and len(writes) < WRITES_KEPT:
        return strangers._replace(rewound=True)
    return Lineage(base, copy.fields, writes)


def _may_be_older(copy: Copy, base: Base, writes: list[str]) -> bool:
    lacks_a_write = bool(writes and base.writes) and base.writes[-1] not in writes
    return lacks_a_write or to_stamp(copy.changed_at) < base.changed_at


def _with_our_properties(remote: Snapshot, before: Snapshot) -> Snapshot:
    """An app that dropped the stamp dropped the other X-FAIRWEATHER properties with it."""
    restored = remote | {
        name: before[name]
        for name in ("project", "weather", "duration", "remind_every")
        if not remote[name]
    }
    if remote["start"] == before["start"]:
        restored["deferred"] = before["deferred"]
    if before["planned"] and not remote["planned"]:  # DTSTART is the slot, and no start date
        restored |= {
            "planned": before["planned"],
            "start": before["start"],
            "deferred": before["deferred"],
        }
    was, repeat = value_of(before, "repeat"), value_of(remote, "repeat")
    if was and repeat:
        same = (repeat.rule, remote["due"]) == (was.rule, before["due"])
        repeat = was if same else repeat._replace(from_completion=was.from_completion)
        restored |= to_columns({"repeat": repeat})
    return restored
