"""The regions whose most visited cities are bundled, and the ways that people write them."""

from fairweather.places.spelling import TOO_LARGE, fold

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
WIDE = (
    "americas|andes|arctic|eu|gulf|himalayas|indochina|levant|maghreb|polynesia|pyrenees|riviera"
    "|tropics"
)


def find_region(words: str) -> str | None:
    """The region's name as replies give it, or None if the words are not a bundled region."""
    key = fold(words).removeprefix("the ").replace(" ", "")
    return next((name for name, spelled in SPELLINGS.items() if key in spelled.split()), None)


def spans_countries(words: str) -> bool:
    """Whether this is a region of many countries, whatever village or province shares its name."""
    key = fold(words).removeprefix("the ")
    side, _, rest = key.partition(" ")
    is_part = side.startswith(("north", "south", "east", "west", "central")) and find_region(rest)
    return key in TOO_LARGE or key in WIDE.split("|") or bool(is_part and key != "south africa")
