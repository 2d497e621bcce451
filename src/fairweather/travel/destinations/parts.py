"""Parts of the world, such as the Caribbean, as lists of towns in the gazetteer.

A line of data/parts.txt is `name | other name: town, country; ...`, with `*` after a coastal town.
"""

from functools import cache
from typing import NamedTuple

from fairweather.places.place import Place
from fairweather.places.spelling import fold
from fairweather.travel.destinations.cities import all_cities, read_data


class Part(NamedTuple):
    name: str
    towns: list[str]

    @property
    def has_coast(self) -> bool:
        return any(town.endswith("*") for town in self.towns)

    def places(self, *, seaside: bool) -> list[Place]:
        wanted = [town for town in self.towns if town.endswith("*") or not seaside]
        return towns_named([town.removesuffix("*") for town in wanted or self.towns])


def find_part(words: str) -> Part | None:
    return _parts().get(_key(words))


@cache
def _parts() -> dict[str, Part]:
    found: dict[str, Part] = {}
    for entry in read_data("parts").splitlines():
        heading, _, towns = entry.partition(": ")
        names = heading.split(" | ")
        found |= dict.fromkeys(map(_key, names), Part(names[0], towns.split("; ")))
    return found


def holiday_places(*, seaside: bool) -> list[Place]:
    """Every bundled city, and every town of a part, those of the larger parts first."""
    cities = [city.place for city in all_cities() if city.coastal or not seaside]
    towns = dict.fromkeys(
        town.removesuffix("*")
        for part in sorted(_parts().values(), key=lambda part: -len(part.towns))
        for town in part.towns
        if town.endswith("*") or not seaside
    )
    return [*cities, *towns_named(list(towns))]


def towns_named(names: list[str]) -> list[Place]:
    from fairweather.places.gazetteer import search

    return [place._replace(stands_for="") for name in names for place in search(name)[:1]]


def _key(name: str) -> str:
    return fold(name).removeprefix("the ").replace(" ", "")
