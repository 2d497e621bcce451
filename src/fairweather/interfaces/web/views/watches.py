"""Watches: the state, next run and last result of each, with those that have lately ended."""

from datetime import timedelta
from typing import NamedTuple

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.layout import from_text
from fairweather.core.replies import Line
from fairweather.interfaces.web.rendering import describe
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.notices.heartbeat import status
from fairweather.watches import store
from fairweather.watches.actions import to_data
from fairweather.watches.manifest import WatchData

ENDED_SHOWN_FOR = timedelta(days=14)
HEALTH = {
    "new": ("Not run yet", ""),
    "ok": ("Healthy", "good"),
    "retrying": ("Retrying", "warn"),
    "failing": ("Failing", "bad"),
}


class Card(NamedTuple):
    watch: WatchData
    state: str
    tone: str
    is_resting: bool
    has_ended: bool
    result: list[Line]


def page(visit: Visit) -> Shown:
    ctx = visit.ctx
    ended = store.ended(ctx, to_stamp(ctx.clock.now() - ENDED_SHOWN_FOR))
    return {
        "cards": [_card(ctx, watch) for watch in (*store.current(ctx), *ended)],
        "outlives_page": status(ctx) in ("service", "cron"),
    }


def _card(ctx: Context, watch: store.Watch) -> Card:
    data, now, resumes = to_data(ctx, watch), ctx.clock.now(), from_stamp(watch.schedule.since)
    has_ended = not watch.owed(now).next_run
    state, tone = HEALTH[data["health"]]
    if has_ended:
        state, tone = "Ended", ""
    elif watch.paused:
        state, tone = "Paused", ""
    elif resumes > now:
        state, tone = f"Paused until {describe(resumes, now).removesuffix(' 00:00')}", ""
    result = from_text(watch.run.last_layout, watch.run.last_result or "")
    return Card(data, state, tone, watch.paused or resumes > now, has_ended, result)
