"""Open-Meteo's geocoding, for villages and postcodes that the gazetteer lacks."""

import math
import time
from typing import Any, NamedTuple

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.http import Service
from fairweather.core.replies import printable
from fairweather.places import gazetteer, index
from fairweather.places.coordinates import nearest
from fairweather.places.index import Match
from fairweather.places.manifest import OPEN_METEO_URL
from fairweather.places.place import Place, is_zone, on_earth
from fairweather.places.postcodes import Postcode
from fairweather.places.spelling import bare_region, fold

HOST = "https://geocoding-api.open-meteo.com"
MOST_RESULTS = 100  # the service may filter after it counts, so ask for all that it allows
SECONDS = 2.5  # for all lookups of one name, which leaves time for the forecast that follows
KEEP_FOUND, KEEP_NOT_FOUND = 365 * DAY, DAY
UNKNOWN_POPULATION = 300


class Geocoded(NamedTuple):
    exact: list[Match]
    similar: list[Match]  # the service also matches the start of a name, and old names


def by_name(ctx: Context, words: str, *, online: bool = True) -> Geocoded:
    """Tries the words as one name, then as a name with a state or country after it."""
    readings = list(gazetteer.splits(words))
    qualified = [reading for reading in readings[1:] if gazetteer.is_region(reading[1])]
    similar: list[Match] = []
    deadline = time.monotonic() + SECONDS
    for key, qualifier in readings[:1] + qualified[-1:]:
        seconds = deadline - time.monotonic() if online else 0
        rows = _search(ctx, _as_typed(words, key), _country_of(qualifier), seconds)
        matches = [m for m in map(_match, rows) if m and gazetteer.lies_in(m, qualifier)]
        # Replies are in English, so a name in another script never comes back as typed.
        if exact := [m for m in matches if fold(m.place.name) == key or not key.isascii()]:
            return Geocoded(exact, [])
        similar += matches
    return Geocoded([], similar)


def by_postcode(ctx: Context, postcode: Postcode, *, online: bool = True) -> list[Match]:
    """Places that have this very code, in any country that its shape allows."""
    rows = _search(ctx, postcode.code, postcode.country, SECONDS if online else 0)
    matches = (_match(row) for row in rows if postcode.code in row["postcodes"])
    return [m for m in matches if m and postcode.country in ("", m.place.country)]


def _as_typed(words: str, key: str) -> str:
    """The service does not know that "st" is "Saint", so it gets the user's own spelling."""
    typed = words.replace(",", " ").split()
    starts = (" ".join(typed[:size]) for size in range(1, len(typed) + 1))
    return next((start for start in starts if fold(start) == key), key)


def _country_of(qualifier: str) -> str:
    if not qualifier:
        return ""
    countries = {*index.countries_named(qualifier), *index.countries_with_region(qualifier)}
    return countries.pop() if len(countries) == 1 else ""


def _search(ctx: Context, name: str, country: str, seconds: float) -> list[dict[str, Any]]:
    """With no seconds to spend, only what is cached."""
    if ctx.demo or len(name) < 2:
        return []
    service = Service("Open-Meteo geocoding", ctx.settings.get(OPEN_METEO_URL) or HOST)
    cache_key = f"geocoding:{service.url}:{country}:{name.casefold()}"
    rows: list[dict[str, Any]] | None = ctx.cache.get(cache_key)
    if rows is None and seconds > 0:
        query = {"name": name, "count": MOST_RESULTS, "language": "en"}
        query |= {"countryCode": country} if country else {}
        response = ctx.http.get(service, "/v1/search", query, seconds=seconds)
        try:
            rows = [_trimmed(row) for row in ctx.http.json_of(service, response).get("results", [])]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ctx.http.failed(service, "sent a reply that could not be read") from None
        ctx.http.succeeded(service)
        ctx.cache.put(cache_key, rows, KEEP_FOUND if rows else KEEP_NOT_FOUND)
    return rows or []


def _trimmed(row: dict[str, Any]) -> dict[str, Any]:
    """The fields that we use. The service leaves out any that is empty or zero."""
    return {
        "name": printable(row["name"]).replace(",", "")[:100],
        "regions": [printable(row.get(f"admin{level}", ""))[:100] for level in range(1, 5)],
        "country": printable(row.get("country_code", "")).upper()[:2],
        "latitude": round(float(row.get("latitude", 0)), 3),
        "longitude": round(float(row.get("longitude", 0)), 3),
        "timezone": str(row.get("timezone", "")),
        "population": int(row.get("population", 0)),
        "postcodes": list(row.get("postcodes", [])),
    }


def _match(row: dict[str, Any]) -> Match | None:
    point = row["latitude"], row["longitude"]
    if not on_earth(*point) or not row["name"]:
        return None
    zone = row["timezone"] if is_zone(row["timezone"]) else nearest(*point).timezone
    region, county = row["regions"][:2]
    keys = "|".join(
        key for name in row["regions"] if name for key in (fold(name), bare_region(name))
    )
    if row["country"] == "GB" and county:  # England has many a village of one name
        region = f"{county}, {region}"
    place = Place(row["name"], region, row["country"], *point, zone)
    fame = math.log10(max(row["population"], UNKNOWN_POPULATION)) + 1
    return Match(place, fame, f"|{keys}|{index.region_keys(place.country, region)}")
