"""The regions whose most visited cities are bundled, and the ways that people write them."""

from fairweather.places.spelling import fold

WORLD = "the world"
FILES = {
    "North America": "north-america",
    "Europe": "europe",
    "Asia": "asia",
    "the Middle East": "middle-east",
    "Africa": "africa",
    "South America": "south-america",
    "Oceania": "oceania",
}
# Spellings have no spaces, so that "NorthAmerica" and "north-america" are one.
SPELLINGS = {
    WORLD: "world global globally globe worldwide earth planet wholeworld anywhere everywhere",
    "North America": "northamerica northamerican namerica",
    "Europe": "europe european",
    "Asia": "asia asian",
    "the Middle East": "middleeast middleeastern mideast",
    "Africa": "africa african",
    "South America": "southamerica southamerican samerica",
    "Oceania": "oceania australasia",
}


def find_region(words: str) -> str | None:
    """The region's name as replies give it, or None if the words are not a bundled region."""
    key = fold(words).removeprefix("the ").replace(" ", "")
    return next((name for name, spelled in SPELLINGS.items() if key in spelled.split()), None)
