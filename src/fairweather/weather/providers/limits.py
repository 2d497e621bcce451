"""Limits on asking: the user's patience, each provider's quota, and one request at a time."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from fairweather.weather.providers.catalog import OPEN_METEO, Provider

# An answer is promised within 10 s, of which start-up and looking up a place may take 3.
PATIENCE = 6.8
SHORTEST_TRY = 0.8  # with less time than this, a healthy provider might be taken for a sick one


class Budget:
    """Real seconds left for the network."""

    def __init__(self, seconds: float = PATIENCE) -> None:
        self._ends = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return self._ends - time.monotonic()


def permit(
    ctx: Context, provider: Provider, service: Service, budget: Budget, calls: float
) -> None:
    """Raise unless a request that costs this many calls may be sent now."""
    ctx.http.check_rested(service)
    if budget.left < SHORTEST_TRY:
        raise ServiceError(service.name, "could not be asked in time")
    _spend(ctx, provider, calls)


def _spend(ctx: Context, provider: Provider, calls: float) -> None:
    """Count calls against the quota that all processes share, or refuse them."""
    now, allowed = ctx.clock.timestamp(), False

    def count(stored: dict[str, float] | None) -> dict[str, float]:
        nonlocal allowed
        limits = {f"{period}:{now // period}": most for period, most in provider.quota.items()}
        used = {window: (stored or {}).get(window, 0) for window in limits}
        allowed = all(used[window] + calls <= most for window, most in limits.items())
        return {window: so_far + calls * allowed for window, so_far in used.items()}

    ctx.cache.change(f"quota:{provider.key}", count, DAY)
    if not allowed:
        raise ServiceError(provider.name, "has been asked as often as its quota allows for now")


@contextmanager
def turn(ctx: Context, provider: Provider, budget: Budget) -> Iterator[None]:
    """Wait until no other thread or process is asking this provider.

    A turn lapses with its holder's budget, in real time, so a killed holder blocks nobody long.
    """
    key, token = f"turn:{provider.key}", os.urandom(8).hex()

    def take(held: list[Any] | None) -> list[Any]:
        now = time.time()
        return held if held and held[1] <= now < held[2] else [token, now, now + budget.left]

    while ctx.cache.change(key, take, DAY)[0] != token:
        if budget.left < SHORTEST_TRY:
            raise ServiceError(provider.name, "is still busy with another request")
        time.sleep(0.02)
    try:
        yield
    finally:
        ctx.cache.change(key, lambda held: None if held and held[0] == token else held, DAY)


def cached_or_fetched(
    ctx: Context,
    key: str,
    keep: float,
    service: Service,
    budget: Budget,
    fetch: Callable[[Service], Any],
) -> Any:
    """For Open-Meteo's other services, which share its turns. Callers at once make one fetch."""
    if (value := ctx.cache.get(key)) is None:
        ctx.http.check_rested(service)  # first, so that it costs no turn
        with turn(ctx, OPEN_METEO, budget):
            if (value := ctx.cache.get(key)) is None:
                ctx.cache.put(key, value := fetch(service), keep)
    return value
