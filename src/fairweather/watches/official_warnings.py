"""Official warnings: each chain of updates is told once, and again if it worsens."""

from datetime import datetime, timedelta
from typing import Any

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Line, Span, line
from fairweather.notices.manifest import QUIET_HOURS
from fairweather.places.place import Place
from fairweather.watches.reports import Finding
from fairweather.watches.store import Watch
from fairweather.weather.alerts.alert import Alert
from fairweather.weather.alerts.checking import check_alerts
from fairweather.weather.alerts.wording import in_full, shortfall
from fairweather.weather.sources.stored import place_key
from fairweather.weather.units import units_of

MEANING = (
    "I'll tell you of each warning once, and again if it worsens. A severe one passes your quiet"
    " hours if it begins before they end. Your rough position goes to the warning service."
)
REMEMBERED_FOR = 3 * DAY  # after a chain was last listed
IDS_KEPT = 40

Chain = dict[str, Any]  # stored: ids, event, issuer, rank, end and seen


def check(ctx: Context, watch: Watch, places: list[Place]) -> Finding:
    now, units = ctx.clock.timestamp(), units_of(ctx)
    told = {
        key: kept
        for key, chains in (watch.told or {}).items()
        if (kept := [each for each in chains if now - each["seen"] < REMEMBERED_FOR])
    }
    news: list[Line] = []
    standing: list[Line] = []
    is_urgent, failures = False, []
    for place in places:
        found, chains = check_alerts(ctx, place), told.setdefault(place_key(place), [])
        for alert in found.alerts:
            first, *rest = in_full(alert, place, now, units)
            standing.append((Span(f"{place.short_name}: "), *first))
            if lead := _note(chains, alert, now):
                news += [(Span(f"{lead} for {place.short_name} ({watch.name}): "), *first), *rest]
                is_urgent = is_urgent or _cannot_wait(ctx, alert)
        if reason := shortfall(found, place):
            standing.append(line(reason))
            failures += [reason] * (found.status == "failed")
            is_first = found.status == "not covered" and not watch.run.runs
            news += [line(reason)] * is_first
    if failures and not news:
        raise FairweatherError(failures[0])
    lines = news or standing or [line("None is in force.")]
    return Finding(lines, bool(news), told, urgent=is_urgent)


def _note(chains: list[Chain], alert: Alert, now: float) -> str:
    """Adds it to its chain, and gives the words that announce it if it is news."""
    ids = [*alert.replaces, alert.id]
    chain = next((each for each in chains if _continues(each, alert, ids, now)), None)
    lead = "Official warning" if not chain else "Worse warning" * (alert.rank > chain["rank"])
    if not chain:
        chains.append(chain := {"ids": [], "rank": 0})
    chain |= {
        "ids": list(dict.fromkeys([*chain["ids"], *ids]))[-IDS_KEPT:],
        "rank": max(chain["rank"], alert.rank),
        "event": alert.event,
        "issuer": alert.issuer,
        "end": alert.end,
        "seen": now,
    }
    return lead


def _continues(chain: Chain, alert: Alert, ids: list[str], now: float) -> bool:
    """A link may be missed between two checks, so the same event over the same hours counts."""
    if not set(ids).isdisjoint(chain["ids"]):
        return True
    is_alike = (chain["event"], chain["issuer"]) == (alert.event, alert.issuer)
    return bool(is_alike and alert.replaces and max(now, alert.start or now) < (chain["end"] or 0))


def _cannot_wait(ctx: Context, alert: Alert) -> bool:
    if not alert.is_severe or not (quiet := ctx.settings.get(QUIET_HOURS)):
        return False
    now = ctx.clock.now()
    ends = datetime.combine(now.date(), quiet[1], ctx.clock.zone)
    ends += timedelta(days=ends <= now)
    return (alert.start or 0) < ends.timestamp()
