"""The bundled cities and their things to do. A file is read only when it is needed.

In data/REGION.txt a city starts with `# name | region | country | lat | lon | zone | coast/inland`.
Each line below it is `in` or `out`, any of `local`, `warm`, `snow` and `clear`, any of the
interests in LABELS, and a suggestion.
data/world.txt names the world's top cities, and data/seaside.txt the beach towns of a country.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from fairweather.places.place import Place
from fairweather.travel.destinations.regions import FILES, WORLD
from fairweather.travel.manifest import Interest
from fairweather.travel.sights.activities import NEEDS, Activity

DATA = Path(__file__).parents[1] / "data"
SAME_CITY_KM = 18
LABELS: dict[str, Interest] = {
    "kids": "children",
    "food": "food",
    "museum": "museums",
    "night": "nightlife",
    "trip": "day trips",
}


class City(NamedTuple):
    place: Place
    coastal: bool
    entries: str  # its lines of the file, which only a winner needs read

    @property
    def activities(self) -> list[Activity]:
        return [_activity(entry) for entry in self.entries.splitlines() if entry.strip()]


@cache
def cities_of_region(region: str) -> tuple[City, ...]:
    """The most visited first."""
    if region == WORLD:
        by_name = {city.place.name: city for city in all_cities()}
        return tuple(by_name[name] for name in read_data("world").splitlines())
    return tuple(_city(block) for block in f"\n{read_data(FILES[region])}".split("\n# ")[1:])


def all_cities() -> list[City]:
    return [city for region in FILES for city in cities_of_region(region)]


def bundled_city(place: Place) -> City | None:
    """Goes by distance, since names differ: Bali is Denpasar, and Paris, Texas is not Paris."""
    nearest = min(all_cities(), key=lambda city: place.km_from(city.place))
    return nearest if place.km_from(nearest.place) <= SAME_CITY_KM else None


def seaside_names(country: str) -> list[str]:
    for entry in read_data("seaside").splitlines():
        code, _, names = entry.partition(": ")
        if code == country:
            return names.split("; ")
    return []


def read_data(name: str) -> str:
    return (DATA / f"{name}.txt").read_text(encoding="utf-8")


def _city(block: str) -> City:
    header, _, entries = block.partition("\n")
    name, region, country, latitude, longitude, zone, setting = header.split(" | ")
    place = Place(name, region, country, float(latitude), float(longitude), zone)
    return City(place, setting == "coast", entries)


def _activity(entry: str) -> Activity:
    where, *words = entry.split()
    tags = set()
    while words[0] in ("local", *NEEDS, *LABELS):
        tags.add(words.pop(0))
    needs = next((need for need in NEEDS if need in tags), None)
    interests = tuple(interest for tag, interest in LABELS.items() if tag in tags)
    return Activity(" ".join(words), where == "out", "local" in tags, needs, interests=interests)
