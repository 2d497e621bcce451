"""The runner's sync: on a timer, less often while it fails, and never for long at a time."""

import time
from typing import NamedTuple

from fairweather.core import notices
from fairweather.core.clock import DAY, HOUR
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.sync.manifest import MINUTES, URL

KEY = "sync pace"
KEPT_FOR = 30 * DAY
LONGEST_REST = HOUR
SECONDS_AT_A_TIME = 20  # reminders wait for chores, so a long sync goes on at the next pass
TOLD_AFTER = 4  # failures in a row; a laptop is often offline for one or two


class OutOfTime(Exception):
    """The rest is left for the next pass."""


class Pace(NamedTuple):
    tried_at: float = 0
    failures: int = 0
    failing_since: float = 0
    reason: str = ""

    def is_due(self, now: float, interval: float) -> bool:
        rest = min(interval * 2 ** min(max(self.failures - 1, 0), 10), max(LONGEST_REST, interval))
        return not self.tried_at <= now < self.tried_at + rest


def pace_of(ctx: Context) -> Pace:
    return Pace(*ctx.cache.get(KEY) or ())


def note_success(ctx: Context) -> None:
    ctx.cache.put(KEY, Pace(ctx.clock.timestamp()), KEPT_FOR)


def sync_when_due(ctx: Context) -> None:
    if ctx.demo or not ctx.settings.get(URL) or not (minutes := ctx.settings.get(MINUTES)):
        return
    if not pace_of(ctx).is_due(ctx.clock.timestamp(), minutes * 60):
        return
    from fairweather.sync.account import account_of
    from fairweather.sync.engine import AlreadyRunning, sync
    from fairweather.sync.joining import HOW_TO_AGREE, WouldMix
    from fairweather.sync.outcome import SyncReport

    deadline = time.monotonic() + SECONDS_AT_A_TIME

    def watch_the_time(stage: str, share: float) -> None:
        if time.monotonic() > deadline:
            raise OutOfTime

    try:
        sync(ctx, account_of(ctx), SyncReport(ctx, watch_the_time), wait=0)
    except (AlreadyRunning, OutOfTime):
        return
    except WouldMix as asked:
        text = " ".join(["Sync:", *asked.sentences, HOW_TO_AGREE])
        since = _note_failure(ctx, f"{asked.sentences[0]} {HOW_TO_AGREE}").failing_since
        notices.post(ctx, f"sync would mix {asked.data['list']} {since}", text, title="Sync")
    except FairweatherError as error:
        pace = _note_failure(ctx, str(error))
        if pace.failures == TOLD_AFTER:
            text = f"Sync keeps failing. {error} Your tasks are safe here, and I will keep trying."
            notices.post(ctx, f"sync failing {pace.failing_since}", text, title="Sync")
    else:
        note_success(ctx)


def _note_failure(ctx: Context, reason: str) -> Pace:
    now, before = ctx.clock.timestamp(), pace_of(ctx)
    pace = Pace(now, before.failures + 1, before.failing_since or now, reason)
    ctx.cache.put(KEY, pace, KEPT_FOR)
    return pace
