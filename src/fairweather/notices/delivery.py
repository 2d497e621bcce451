"""The outbox: sends each notice to each channel until it is taken.

A send is recorded after it succeeds. So nothing is lost, and a channel gets a repeat only if it
took a message and that could not be recorded: the runner died first, or the reply never came.
"""

from collections.abc import Sequence
from datetime import UTC, timedelta
from functools import partial
from typing import NamedTuple

from fairweather.core import notices
from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.notices import Notice
from fairweather.core.pool import Pool
from fairweather.core.storage.database import transaction
from fairweather.core.storage.locks import lock
from fairweather.notices.channels import Channel, channels, to_addresses
from fairweather.notices.lateness import STILL_WANTED
from fairweather.notices.manifest import QUIET_HOURS
from fairweather.notices.messages import messages

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=30), timedelta(minutes=15)
TRIED_FOR = timedelta(days=3)
BACKLOG_OF_A_NEW_CHANNEL = timedelta(hours=12)
TEST_TEXT = "This is a test from Fairweather. Notifications reach you here."


class Record(NamedTuple):
    """A row of channels."""

    settled: int
    failures: int
    error: str | None
    tried_at: str | None


class Attempt(NamedTuple):
    channel: str
    error: str | None


def deliver(ctx: Context, pool: Pool) -> None:
    waiting = [channel for channel in channels(ctx) if _ready(ctx, channel)]
    outcomes = pool.run({each.key: partial(_send_owed, channel=each) for each in waiting})
    for outcome in outcomes.values():
        if isinstance(outcome, FairweatherError):
            raise outcome


def send_test(ctx: Context, unsaved: Sequence[str] | None = None) -> list[Attempt]:
    """Try every channel now, or only these addresses, whatever the hour. Empty if there is none."""
    attempts = []
    for channel in to_addresses(unsaved) if unsaved else channels(ctx):
        error = _try(channel, "Fairweather", TEST_TEXT)
        if not unsaved:
            _open(ctx, channel)
            _note_outcome(ctx, channel, error)  # after a success, no retry need wait any longer
        attempts.append(Attempt(channel.name, error))
    return attempts


def record_of(ctx: Context, channel: Channel) -> Record | None:
    query = f"SELECT {', '.join(Record._fields)} FROM channels WHERE key = ?"
    row = ctx.db.execute(query, (channel.key,)).fetchone()
    return Record(*row) if row else None


def is_quiet(ctx: Context) -> bool:
    if not (hours := ctx.settings.get(QUIET_HOURS)):
        return False
    (start, end), now = hours, ctx.clock.now().time()
    return start <= now < end if start <= end else not end <= now < start


def _ready(ctx: Context, channel: Channel) -> list[Notice]:
    """What the channel is owed and may be sent now."""
    now, record = ctx.clock.now().astimezone(UTC), record_of(ctx, channel) or _open(ctx, channel)
    if record.failures and record.tried_at:
        rest = min(FIRST_RETRY * 2 ** min(record.failures - 1, 10), LONGEST_RETRY)
        if timedelta() <= now - from_stamp(record.tried_at) < rest:
            return []
    owed = _owed(ctx, channel, record.settled)
    if owed and is_quiet(ctx):
        return [each for each in owed if each.requested and each.at > to_stamp(now - STILL_WANTED)]
    return owed


def _open(ctx: Context, channel: Channel) -> Record:
    ctx.db.execute(
        "INSERT OR IGNORE INTO channels (key, settled)"
        " SELECT ?, coalesce(max(id), 0) FROM notices WHERE at < ?",
        (channel.key, to_stamp(ctx.clock.now() - BACKLOG_OF_A_NEW_CHANNEL)),
    )
    return record_of(ctx, channel) or _open(ctx, channel)


def _owed(ctx: Context, channel: Channel, settled: int) -> list[Notice]:
    return notices.where(
        ctx,
        "id > ? AND +at > ? AND NOT superseded"
        " AND NOT EXISTS (SELECT 1 FROM sent WHERE channel = ? AND notice = id) ORDER BY id",
        *(settled, to_stamp(ctx.clock.now() - TRIED_FOR), channel.key),
    )


def _send_owed(ctx: Context, channel: Channel) -> None:
    with lock(ctx.folders, channel.key, wait=0) as ours:
        if not ours or not (ready := _ready(ctx, channel)):
            return
        failure = None
        for title, text, group in messages(ready, ctx.clock.now()):
            if error := _try(channel, title, text):
                failure = error
            else:
                _note_sent(ctx, channel, group)
        _note_outcome(ctx, channel, failure)


def _try(channel: Channel, title: str, text: str) -> str | None:
    try:
        channel.send(title, text)
    except FairweatherError as error:
        return str(error)
    return None


def _note_sent(ctx: Context, channel: Channel, group: list[Notice]) -> None:
    with transaction(ctx.db):
        sent = [(channel.key, each.id) for each in group]
        ctx.db.executemany("INSERT OR IGNORE INTO sent VALUES (?, ?)", sent)
        record = record_of(ctx, channel) or _open(ctx, channel)
        owed = _owed(ctx, channel, record.settled)
        settled = (owed[0].id - 1 if owed else notices.newest(ctx), channel.key)
        ctx.db.execute("UPDATE channels SET settled = ? WHERE key = ?", settled)
        ctx.db.execute("DELETE FROM sent WHERE notice <= ? AND channel = ?", settled)


def _note_outcome(ctx: Context, channel: Channel, error: str | None) -> None:
    ctx.db.execute(
        "UPDATE channels SET failures = (failures + 1) * ?, error = ?, tried_at = ? WHERE key = ?",
        (bool(error), error, ctx.clock.stamp(), channel.key),
    )
