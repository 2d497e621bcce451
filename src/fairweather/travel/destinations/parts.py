"""Parts of the world, such as the Caribbean, as lists of towns in the gazetteer.

A line of data/parts.txt is `name | other name: town, country; ...`, with `*` after a coastal town.
"""

from typing import NamedTuple

from fairweather.places.place import Place
from fairweather.places.spelling import fold
from fairweather.travel.destinations.cities import read_data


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
    for entry in read_data("parts").splitlines():
        heading, _, towns = entry.partition(": ")
        names = heading.split(" | ")
        if _key(words) in map(_key, names):
            return Part(names[0], towns.split("; "))
    return None


def towns_named(names: list[str]) -> list[Place]:
    from fairweather.places.gazetteer import search

    return [place._replace(stands_for="") for name in names for place in search(name)[:1]]


def _key(name: str) -> str:
    return fold(name).removeprefix("the ").replace(" ", "")
