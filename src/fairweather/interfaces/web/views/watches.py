"""Watches: the next run, last result and health of each."""

from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.watches.heartbeat import status


def page(visit: Visit) -> Shown:
    outlives_page = status(visit.ctx) in ("service", "cron")
    return {"watches": visit.read("watches.list")["watches"], "outlives_page": outlives_page}
