"""Official warnings for those who have asked to hear of them. Nobody else's place is sent."""

from fairweather.core.context import Context
from fairweather.core.replies import Line, Span, line
from fairweather.places.place import Place
from fairweather.weather.manifest import ALERTS
from fairweather.weather.providers.limits import Budget
from fairweather.weather.units import units_of

PATIENCE = 3  # seconds, since the forecast has had its share


def alert_lines(ctx: Context, place: Place) -> list[Line]:
    """A line for each warning in force, and one if the check failed."""
    watching = "SELECT 1 FROM watches WHERE action = ? AND removed_at IS NULL AND NOT paused"
    if not ctx.db.execute(watching, (ALERTS.name,)).fetchone():
        return []
    from fairweather.weather.alerts.checking import check_alerts
    from fairweather.weather.alerts.wording import headline, shortfall

    found, units = check_alerts(ctx, place, Budget(PATIENCE)), units_of(ctx)
    lines = [headline(each, place, ctx.clock.timestamp(), units) for each in found.alerts]
    return lines + [line(Span(shortfall(found, place), "warn"))] * (found.status == "failed")
