"""Watches: the next run, last result and health of each."""

from fairweather.core.layout import from_text
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.notices.heartbeat import status
from fairweather.watches import store


def page(visit: Visit) -> Shown:
    outlives_page = status(visit.ctx) in ("service", "cron")
    runs = {watch.name: watch.run for watch in store.current(visit.ctx)}
    return {
        "watches": visit.read("watches.list")["watches"],
        "results": lambda name: from_text(runs[name].last_layout, runs[name].last_result or ""),
        "outlives_page": outlives_page,
    }
