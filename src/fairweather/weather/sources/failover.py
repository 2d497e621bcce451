"""Asks the providers in turn for the forecasts that the cache lacks."""

from collections.abc import Callable, Sequence

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from fairweather.places.place import Place
from fairweather.weather.model import Series
from fairweather.weather.providers.catalog import MET, OPEN_METEO, Extent, Provider
from fairweather.weather.providers.limits import Budget, turn
from fairweather.weather.providers.readings import FRESH_FOR, Fetched, Report, Request
from fairweather.weather.sources import stored
from fairweather.weather.sources.stored import Stored

WRONG_DAYS = "sent a forecast for other days (is this computer's date right?)"
SHARES = {1: 1.0, 2: 0.6, 3: 0.45}  # of the time left, by how many providers remain


class Failover:
    """`found` fills as providers answer. `errors` holds the last failure of each."""

    def __init__(self, ctx: Context, places: Sequence[Place], extent: Extent) -> None:
        self.found: dict[Place, Stored] = {}
        self.errors: dict[str, ServiceError] = {}
        self._ctx = ctx
        self._places = places
        self._extent = extent

    def run(self, providers: Sequence[tuple[Provider, Service]], budget: Budget) -> None:
        for position, (provider, service) in enumerate(providers):
            share = Budget(budget.left * SHARES[len(providers) - position])
            try:
                if self._lacking(provider):
                    self._ctx.http.check_rested(service)
                    with turn(self._ctx, provider, share):
                        self._fetch(provider, service, share)
            except ServiceError as error:
                self.errors[provider.name] = error

    def _lacking(self, provider: Provider) -> list[Place]:
        """Those still worth asking it for. Another process may just have fetched some."""
        lacking = []
        for place in self._places:
            if place in self.found:
                continue
            if entry := stored.fresh(self._ctx, provider, place, self._extent):
                self.found[place] = entry
            elif reason := self._ctx.cache.get(_blank_key(provider, place)):
                self.errors[provider.name] = ServiceError(provider.name, reason)
            else:
                lacking.append(place)
        return lacking

    def _fetch(self, provider: Provider, service: Service, budget: Budget) -> None:
        ctx, extent = self._ctx, self._extent
        if not (places := self._lacking(provider)):
            return

        def earlier(place: Place) -> Report | None:
            entry = stored.load(ctx, provider, place, extent)
            return Report(*entry[2:]) if entry else None

        request = Request(service, extent, budget, earlier)
        fetched = _fetcher(provider)(ctx, places, request)
        now, entries = ctx.clock.timestamp(), {}
        for place, outcome in fetched.items():
            if isinstance(outcome, ServiceError):
                self.errors[provider.name] = outcome
            elif outcome.series.has_temperatures_from(now):
                entries[place] = Stored(provider.name, now, *outcome)
            else:  # one place's gap is no reason to rest the provider, nor to keep asking
                reason = _why_useless(outcome.series, now)
                self.errors[provider.name] = ServiceError(provider.name, reason)
                ctx.cache.put(_blank_key(provider, place), reason, FRESH_FOR)
        stored.save(ctx, provider, extent, entries)
        self.found |= entries


def _fetcher(provider: Provider) -> Callable[[Context, Sequence[Place], Request], Fetched]:
    if provider == OPEN_METEO:
        from fairweather.weather.providers.open_meteo import fetch
    elif provider == MET:
        from fairweather.weather.providers.met import fetch
    else:
        from fairweather.weather.providers.openweathermap import fetch
    return fetch


def _blank_key(provider: Provider, place: Place) -> str:
    return f"blank:{provider.key}:{stored.place_key(place)}"


def _why_useless(series: Series, now: float) -> str:
    ends = series.start + series.length * HOUR
    is_elsewhen = series.has_temperatures_from(series.start) and not series.start <= now < ends
    return WRONG_DAYS if is_elsewhen else "has no usable readings"
