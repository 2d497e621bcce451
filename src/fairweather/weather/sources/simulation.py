"""Made-up weather for the demo: the same for a place and an hour, whenever it is asked for."""

import math
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from fairweather.core.clock import DAY, HOUR
from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.model import SIMULATED, Forecast, Kind, Series
from fairweather.weather.providers.catalog import Extent
from fairweather.weather.sources.stored import place_key
from fairweather.weather.sun import sun_height

# The chance of rain on each day of a place's own week: always one wet day and three dry ones.
WEEK = (1, 0.5, 0, 0, 0, 0.2, 0.4)


class SimulatedDay(NamedTuple):
    temperature: float
    cloud: float
    wind: float
    direction: int
    rain_hours: range
    rain: float
    foggy: bool


def simulated_forecast(place: Place, now: float, extent: Extent) -> Forecast:
    start = now - (extent.days_back + 1) * DAY
    return simulated_period(place, start, now + (extent.days - 0.5) * DAY, now)


def simulated_period(place: Place, start: float, end: float, now: float) -> Forecast:
    first = int(start // HOUR * HOUR)
    rows = [_hour(place, at) for at in range(first, int(end), HOUR)]
    usual = [name for name in rows[0] if name == "kind" or MEASURES[name].fetched != "if needed"]
    columns = {name: [row[name] for row in rows] for name in usual}
    return Forecast(place, SIMULATED, Series(first, columns), fetched_at=now, now=now)


def simulated_measure(place: Place, name: str, start: float, end: float) -> Series:
    """Its readings are missing if it is not simulated."""
    first = int(start // HOUR * HOUR)
    return Series(
        first, {name: [_hour(place, at).get(name) for at in range(first, int(end), HOUR)]}
    )


def _hour(place: Place, at: int) -> dict[str, Any]:
    number, hour = divmod(int(at / HOUR + place.longitude / 15), 24)  # by the sun
    day, following = _day(place, number), _day(place, number + 1)
    raining = hour in day.rain_hours
    cloud = 100 if raining else max(0, min(100, day.cloud + 14 * math.sin(hour / 3 + number)))
    warmth = math.cos((hour - 15) / 24 * math.tau)
    mean = day.temperature + (following.temperature - day.temperature) * hour / 24
    temperature = mean + warmth * (5 - day.cloud / 35) - raining
    wind = day.wind * (1 + warmth / 4)
    rain = day.rain * (1 + math.sin(hour * 1.7) / 2) if raining else 0
    return {
        "temperature": round(temperature, 1),
        "feels_like": round(temperature - wind / 9 + max(0, temperature - 22) / 3, 1),
        "humidity": round(min(98, 42 + cloud * 0.4 - warmth * 12 + raining * 12)),
        "cloud": round(cloud),
        "precipitation": round(rain, 1),
        "precipitation_chance": 80 if raining else round(cloud / (3 if day.rain_hours else 12)),
        "wind_speed": round(wind, 1),
        "wind_gusts": round(wind * 1.6, 1),
        "wind_direction": day.direction,
        "uv": round(12 * max(0, sun_height(place, at)) ** 2.4 * (1 - cloud / 160), 1),
        "dew_point": round(temperature - 8 + cloud / 16, 1),
        "pressure": round(1028 - day.cloud / 4),
        "soil_temperature": round(mean + warmth, 1),
        "snow_depth": 0,
        "visibility": 6 if raining else 24,
        "pollen": 0 if raining else round(max(0, temperature - 12) * 6),
        "air": round(58 - 1.4 * day.wind),  # wind clears it
        "kind": _kind(temperature, rain, day.foggy and 4 <= hour < 9),
    }


def _kind(temperature: float, rain: float, fog: bool) -> Kind | None:
    if not rain:
        return "fog" if fog else None
    if temperature < 1:
        return "snow"
    return "thunderstorm" if rain > 3 and temperature > 20 else "rain"


@lru_cache(maxsize=64)
def _day(place: Place, number: int) -> SimulatedDay:
    name, latitude = place_key(place), place.latitude
    own, luck = Random(name), Random(f"{name} {number}")
    wet = luck.random() < WEEK[(number + own.randrange(7)) % 7]
    season = -math.cos((number - 20) / 365.25 * math.tau) * max(-11, min(11, latitude / 5))
    spell = 2.5 * math.sin(number / 2.3 + own.uniform(0, math.tau))
    begins = luck.randrange(3, 17)
    wind = luck.uniform(12, 34) if wet else luck.uniform(4, 22)
    return SimulatedDay(
        28 - latitude**2 / 150 + own.uniform(-1.5, 1.5) + season + spell + luck.uniform(-1, 1),
        luck.uniform(70, 95) if wet else luck.uniform(0, 80),
        wind,
        luck.randrange(150, 330),
        range(begins, begins + luck.randrange(3, 8) * wet),
        luck.uniform(0.6, 3),
        wind < 6 and abs(latitude) > 30,
    )
