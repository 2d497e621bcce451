"""A point on the map, with the names that people know it by."""

import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fairweather.places.spelling import bare_region, fold

DATA = Path(__file__).parent / "data"
EARTH_RADIUS_KM = 6371
_NUMBER = r"-?\d{1,3}(?:\.\d+)?"
_REF = (
    r"(?P<name>[^,]+)(?:, (?P<region>.+?))??(?:, (?P<country>[A-Z]{2}))?"
    rf" \((?P<latitude>{_NUMBER}), (?P<longitude>{_NUMBER}), (?P<timezone>[\w/+-]+)\)"
    r"(?: for (?P<stands_for>.+))?"
)
LONGEST_REF = 400


class PlaceData(TypedDict):
    name: str
    region: str
    country: str
    latitude: float
    longitude: float
    timezone: str


class Place(NamedTuple):
    name: str
    region: str  # a state or province; may be empty
    country: str  # two letters; empty on the open sea
    latitude: float
    longitude: float
    timezone: str
    stands_for: str = ""  # the country or area that was asked for, if this town represents one

    @property
    def full_name(self) -> str:
        """Such as "Paris, Île-de-France, France"."""
        region = "" if self._region_repeats_name() else self.region
        parts = dict.fromkeys(filter(None, (self.name, region, country_name(self.country))))
        text = ", ".join(parts)
        if self.stands_for.removeprefix("the ") in text:
            return text
        return f"{text} (for {self.stands_for})"

    @property
    def short_name(self) -> str:
        """Such as "Paris", or "Denpasar (Bali)" for a town that represents an area."""
        area = self.stands_for.removeprefix("the ")
        return self.name if area in self.name else f"{self.name} ({area})"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def ref(self) -> str:
        """Readable text that `from_ref` turns back into this place with no lookup."""
        names = ", ".join(filter(None, (self.name.replace(",", ""), self.region, self.country)))
        area = f" for {self.stands_for}" if self.stands_for else ""
        return f"{names} ({self.latitude:.3f}, {self.longitude:.3f}, {self.timezone}){area}"

    @classmethod
    def from_ref(cls, text: str) -> "Place | None":
        if "(" not in text or len(text) > LONGEST_REF:
            return None
        match = re.fullmatch(_REF, text.strip())
        if not match:
            return None
        part = match.groupdict("")
        latitude, longitude = float(part["latitude"]), float(part["longitude"])
        if not on_earth(latitude, longitude) or not is_zone(part["timezone"]):
            return None
        names = part["name"], part["region"], part["country"]
        return cls(*names, latitude, longitude, part["timezone"], part["stands_for"])

    def to_data(self) -> PlaceData:
        return {
            "name": self.name,
            "region": self.region,
            "country": self.country,
            "latitude": self.latitude,
            "longitude": self.longitude,
            "timezone": self.timezone,
        }

    def km_to(self, latitude: float, longitude: float) -> float:
        """The distance along the Earth's surface."""
        here, there = math.radians(self.latitude), math.radians(latitude)
        across = math.radians(longitude - self.longitude)
        haversine = (
            math.sin((there - here) / 2) ** 2
            + math.cos(here) * math.cos(there) * math.sin(across / 2) ** 2
        )
        return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine)))

    def km_from(self, other: "Place") -> float:
        return self.km_to(other.latitude, other.longitude)

    def _region_repeats_name(self) -> bool:
        """As in "Berlin, State of Berlin" and "Kyiv, Kyiv City"."""
        return bare_region(self.region) == fold(self.name)


def country_name(code: str) -> str:
    """The English name of a country, or the code itself if there is no such country."""
    return _country_names().get(code.upper(), code)


def on_earth(latitude: float, longitude: float) -> bool:
    return abs(latitude) <= 90 and abs(longitude) <= 180


def is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True


@cache
def _country_names() -> dict[str, str]:
    lines = (DATA / "countries.txt").read_text(encoding="utf-8").splitlines()
    return {line[:2]: line[3:] for line in lines}
