"""Ski resorts. A line of data/ski.txt is `name | region | country | lat | lon | zone | ranges`.

Each position is on the slopes, since the village below may have no snow.
"""

from functools import cache

from fairweather.places.place import Place
from fairweather.places.spelling import fold
from fairweather.travel.destinations.cities import read_data


@cache
def resorts() -> dict[Place, list[str]]:
    """Each with the names of the mountains and parts of the world that it is in."""
    found = {}
    for entry in read_data("ski").splitlines():
        name, region, country, north, east, zone, ranges = entry.split(" | ")
        found[Place(name, region, country, float(north), float(east), zone)] = ranges.split(", ")
    return found


def resorts_called(words: str) -> list[Place]:
    """Those of a range such as "the Dolomites", or the one of that name."""
    key = fold(words).removeprefix("the ")
    return [place for place, ranges in resorts().items() if key in map(fold, (place.name, *ranges))]
