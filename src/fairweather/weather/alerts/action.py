"""The weather.alerts action."""

from contextlib import suppress
from datetime import timedelta

from fairweather.core.context import Context
from fairweather.core.replies import Line, Result, Span, line
from fairweather.places.memory import LAST_PLACES
from fairweather.places.place import Place
from fairweather.weather.alerts.alert import Alert
from fairweather.weather.alerts.checking import check_alerts
from fairweather.weather.alerts.wording import in_full, shortfall
from fairweather.weather.hazards import hazard_lines
from fairweather.weather.manifest import AlertData, Alerts, AlertsQuestion
from fairweather.weather.providers.limits import Budget
from fairweather.weather.sources.forecasts import NoWeather, forecast_for
from fairweather.weather.subject import now_in, place_and_period
from fairweather.weather.sun import local_time
from fairweather.weather.units import units_of
from fairweather.weather.wording import Spell, in_own_clock, source_lines

OWN_READING = timedelta(days=5)  # about as far ahead as warnings are issued


def alerts(ctx: Context, args: AlertsQuestion) -> Result:
    when = args.get("when", "").strip()
    place, period = place_and_period(ctx, {"place": args.get("place", ""), "when": when})
    budget, now = Budget(), now_in(ctx, place)
    found = check_alerts(ctx, place, budget)
    start, end = (period.start, period.end) if when else (now, now + OWN_READING)
    shown = [each for each in found.alerts if not when or _touches(each, (start, end))]
    units = units_of(ctx)
    lines = [row for each in shown for row in in_full(each, place, now.timestamp(), units)]
    if reason := shortfall(found, place):
        lines.append(line(Span(reason, "warn")))
    elif not shown:
        scope = f"have been issued for {place.short_name}{f' {period.label}' if when else ''}"
        others = f" There are {len(found.alerts)} for other times." if found.alerts else ""
        lines.append(line(f"No official warnings {scope}.", others.replace("are 1 ", "is one ")))
    if not shown:
        lines += _own_reading(ctx, place, (start, end), budget)
    ctx.memory[LAST_PLACES] = [place.ref]
    data: Alerts = {
        "place": place.to_data(),
        "status": found.status,
        "alerts": [_data(each, place) for each in shown],
    }
    return Result(data, [*lines, line(Span(place.full_name, "faint"))])


def _own_reading(ctx: Context, place: Place, span: Spell, budget: Budget) -> list[Line]:
    """No warning must not be taken for no danger."""
    with suppress(NoWeather):
        forecast, units = forecast_for(ctx, place, budget=budget), units_of(ctx)
        if lines := hazard_lines(forecast, *span, units):
            return [*in_own_clock(lines, units), *source_lines([forecast])]
    return []


def _touches(alert: Alert, span: Spell) -> bool:
    start, end = (each.timestamp() for each in span)
    return (alert.start or start) < end and (alert.end or end) > start


def _data(alert: Alert, place: Place) -> AlertData:
    start, end = (
        None if each is None else local_time(each, place.zone).isoformat()
        for each in (alert.start, alert.end)
    )
    return {
        "event": alert.event,
        "severity": alert.severity,
        "start": start,
        "end": end,
        "issuer": alert.issuer,
        "headline": alert.headline,
        "instruction": alert.instruction,
        "link": alert.link,
    }
