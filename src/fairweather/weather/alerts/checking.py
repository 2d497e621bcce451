"""The warnings in force at a place, from the cache or from the service that covers it."""

from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.places.place import Place
from fairweather.weather.alerts.alert import Alert, in_force
from fairweather.weather.manifest import AlertStatus
from fairweather.weather.providers.limits import Budget
from fairweather.weather.sources.stored import place_key

FRESH_FOR = 5 * 60
NWS_COUNTRIES = ("US", "PR", "GU", "VI", "AS", "MP")


class Checked(NamedTuple):
    """A failed check may still have found some."""

    status: AlertStatus
    alerts: list[Alert]
    reason: str = ""  # why it failed


def check_alerts(ctx: Context, place: Place, budget: Budget | None = None) -> Checked:
    key, now = f"alerts:{place_key(place)}", ctx.clock.timestamp()
    saved = ctx.cache.get(key)
    if saved and 0 <= now - saved[0] < FRESH_FOR:
        return Checked(saved[1], in_force((Alert(*each) for each in saved[2]), now))
    try:
        found = _fetch(ctx, place, budget or Budget())
    except ServiceError as error:
        return Checked("failed", [], str(error))
    if found.status != "failed":
        ctx.cache.put(key, (now, found.status, found.alerts), FRESH_FOR)
    return found


def _fetch(ctx: Context, place: Place, budget: Budget) -> Checked:
    from fairweather.weather.alerts import fpas, nws

    now = ctx.clock.timestamp()
    if place.country in NWS_COUNTRIES:
        return Checked("checked", in_force(nws.fetch(ctx, place, budget), now))
    messages, failure = fpas.fetch(ctx, place, budget)
    alerts = in_force(messages, now)
    if failure:
        return Checked("failed", alerts, str(failure))
    is_covered = alerts or fpas.covers(ctx, place, budget)
    return Checked("checked" if is_covered else "not covered", alerts)
