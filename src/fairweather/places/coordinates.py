"""Places given as latitude and longitude."""

import math
import re

from fairweather.places import index
from fairweather.places.place import Place, on_earth

KM_PER_DEGREE = 111
OFFSHORE_KM = 200
_DEGREES = r"([-+]?\d{1,3}(?:\.\d+)?) ?°? ?"
_PAIR = rf"(?i)\(?{_DEGREES}([NS])?(?: ?[,;] ?| ){_DEGREES}([EW])?\)?"


def read_coordinates(words: str) -> tuple[float, float] | None:
    """The numbers in "51.5, -0.1" or "33.9°S 151.2°E", whether or not they are on the map."""
    text = " ".join(words.replace("−", "-").split())
    if not text.lstrip("(+-")[:1].isdigit() or text.replace(" ", "").isdigit():
        return None  # "114 55" is a postcode
    match = re.fullmatch(_PAIR, text)
    if not match:
        return None
    north, hemisphere, east, side = match.groups("")
    latitude = -abs(float(north)) if hemisphere.upper() == "S" else float(north)
    return latitude, -abs(float(east)) if side.upper() == "W" else float(east)


def place_at(latitude: float, longitude: float) -> Place | None:
    """That very point, in the time zone of the nearest town."""
    if not on_earth(latitude, longitude):
        return None
    latitude, longitude = round(latitude, 3), round(longitude, 3)
    town = nearest(latitude, longitude)
    name = f"{abs(latitude):g}°{'NS'[latitude < 0]} {abs(longitude):g}°{'EW'[longitude < 0]}"
    if town.km_to(latitude, longitude) > OFFSHORE_KM:
        return Place(name, "", "", latitude, longitude, town.timezone)
    return town._replace(name=f"{name} near {town.name}", latitude=latitude, longitude=longitude)


def nearest(latitude: float, longitude: float) -> Place:
    """The closest town in the gazetteer."""
    tall = 0.25
    while True:
        shrink = math.cos(math.radians(min(90, abs(latitude) + tall)))
        towns = index.towns_around(latitude, longitude, tall, min(180, tall / shrink))
        town = min(towns, key=lambda town: town.km_to(latitude, longitude), default=None)
        # One in a corner of the box may be further than another just outside it.
        if town and town.km_to(latitude, longitude) <= tall * KM_PER_DEGREE:
            return town
        tall *= 2
