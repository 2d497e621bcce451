"""KDE's FOSS Public Alert Server, which gathers national services' warnings."""

import math
from uuid import UUID

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from fairweather.places.place import Place
from fairweather.weather.alerts.alert import Alert
from fairweather.weather.alerts.cap import read_cap
from fairweather.weather.manifest import ALERTS_URL
from fairweather.weather.providers.limits import SHORTEST_TRY, Budget
from fairweather.weather.providers.readings import reading

NAME = "The FOSS Public Alert Server"
CELLS_IN_DEGREE = 10
GONE = 404


def fetch(ctx: Context, place: Place, budget: Budget) -> tuple[list[Alert], ServiceError | None]:
    """The messages that could be read, and why any other could not."""
    service = _service(ctx)
    south, west = (math.floor(each * CELLS_IN_DEGREE) for each in (place.latitude, place.longitude))
    edges = {"min_lat": south, "max_lat": south + 1, "min_lon": west, "max_lon": west + 1}
    box = {name: edge / CELLS_IN_DEGREE for name, edge in edges.items()}
    reply = ctx.http.get(service, "/alert/area", box, seconds=budget.left)
    with reading(ctx, service):
        names = ctx.http.json_of(service, reply)
        if not isinstance(names, list):
            raise ValueError("it is not a list")
        wanted = [UUID(name) for name in names]
    messages, failure = list[Alert](), None
    for name in wanted:
        if budget.left < SHORTEST_TRY:
            return messages, ServiceError(NAME, "did not send every warning in time")
        try:
            document = ctx.http.get(service, f"/alert/{name}", seconds=budget.left).body
            messages += read_cap(document, (place.latitude, place.longitude))
        except ServiceError as error:
            failure = failure if error.http_status == GONE else error
        except ValueError:
            failure = ServiceError(NAME, "sent a warning that could not be read")
    return messages, failure


def covers(ctx: Context, place: Place, budget: Budget) -> bool:
    """Whether it has a working feed for the country."""
    service, country = _service(ctx), (place.country or "").lower()
    if not country:
        return False
    if (known := ctx.cache.get(key := f"alerts:covered:{service.url}:{country}")) is None:
        query = {"country_codes": country}
        seconds = max(budget.left, SHORTEST_TRY)
        reply = ctx.http.get(service, "/sources/area_status", query, seconds=seconds)
        with reading(ctx, service):
            feeds = ctx.http.json_of(service, reply)["results"]
            known = any(each["cap_alert_feed_status"] == "operating" for each in feeds)
        ctx.cache.put(key, known, DAY)
    return bool(known)


def _service(ctx: Context) -> Service:
    return Service(NAME, ctx.settings.get(ALERTS_URL))
