"""Air quality as a reply gives it: the index, its scale, and the level's name."""

from collections.abc import Iterable

from fairweather.measures.table import MEASURES
from fairweather.weather.manifest import AirData
from fairweather.weather.model import Forecast, Hour
from fairweather.weather.sources.further_measures import SOURCES

AIR = MEASURES["air"]
DAYS = SOURCES[AIR.service].days


def worst_air(forecast: Forecast, hours: Iterable[Hour | None]) -> AirData | None:
    """None if no hour has a reading."""
    known = [index for hour in hours if hour and (index := hour.readings.get(AIR.name)) is not None]
    if not known:
        return None
    level = next(name for name, top in AIR.levels[forecast.scale].items() if max(known) <= top)
    return {"index": max(known), "scale": forecast.scale, "level": level}
