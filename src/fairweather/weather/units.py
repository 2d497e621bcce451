"""Readings in the user's units. Everything else in the program is metric."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, time
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.settings import PLACE, UNITS
from fairweather.language.locale import locale_country
from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.manifest import CLOCK, WIND_UNIT

IMPERIAL_COUNTRIES = frozenset(
    ["US", "PR", "GU", "VI", "AS", "MP", "BS", "BZ", "KY", "PW", "FM", "MH", "LR"]
)
KM_IN_MILE = 1.609344
MM_IN_INCH = 25.4
KMH_IN_MS = 3.6
HPA_IN_INCH = 33.8639
KMH_IN = {"km/h": 1, "mph": KM_IN_MILE, "knots": 1.852, "m/s": KMH_IN_MS}
MISSING = "–"


class Units(NamedTuple):
    """Each method takes a metric reading, or None, and gives the text to show."""

    imperial: bool = False
    wind: str | None = None  # one of KMH_IN, if it is set apart
    twelve_hour: bool = False

    @property
    def temperature_unit(self) -> str:
        return "°F" if self.imperial else "°C"

    @property
    def speed_unit(self) -> str:
        return self.wind or ("mph" if self.imperial else "km/h")

    @property
    def amount_unit(self) -> str:
        return "in" if self.imperial else "mm"

    def show(self, measure: str, reading: float | None) -> str:
        """A reading of any measure, by its unit."""
        unit = MEASURES[measure].unit
        ways: dict[str, Callable[[float | None], str]] = {
            "°C": self.temperature,
            "km/h": self.speed,
            "mm": self.amount,
            "%": percent,
            "cm": self.depth,
            "km": self.distance,
            "hPa": self._pressure,
        }
        if unit in ways:
            return ways[unit](reading)
        return MISSING if reading is None else f"{round(reading)} {unit}".rstrip()

    def span(self, measure: str, readings: Sequence[float]) -> str:
        """Such as "humidity 55% to 80%"."""
        ends = dict.fromkeys(self.show(measure, each) for each in (min(readings), max(readings)))
        return f"{MEASURES[measure].label} {' to '.join(ends)}"

    def temperature(self, celsius: float | None, *, bare: bool = False) -> str:
        """Such as "12°C"; bare, "12°"."""
        if celsius is None:
            return MISSING
        degrees = round(celsius * 1.8 + 32 if self.imperial else celsius)
        return f"{degrees}{'°' if bare else self.temperature_unit}"

    def temperatures(self, low: float | None, high: float | None) -> str:
        """Such as "3 to 9°C"."""
        lowest, highest = self.temperature(low), self.temperature(high)
        if lowest == highest:
            return highest
        return f"{lowest.removesuffix(self.temperature_unit)} to {highest}"

    def speed(self, kmh: float | None, *, bare: bool = False) -> str:
        if kmh is None:
            return MISSING
        number = round(kmh / KMH_IN[self.speed_unit])
        return str(number) if bare else f"{number} {self.speed_unit}"

    def amount(self, mm: float | None, *, bare: bool = False) -> str:
        """Such as "2.5 mm". Some rain never rounds to none."""
        if mm is None:
            return MISSING
        value, digits = (mm / MM_IN_INCH, 2) if self.imperial else (mm, 1)
        number = f"{max(round(value, digits), 10**-digits if mm else 0):g}"
        return number if bare else f"{number} {self.amount_unit}"

    def depth(self, cm: float | None) -> str:
        return self._either(cm, "cm", "in", MM_IN_INCH / 10)

    def distance(self, km: float | None) -> str:
        return self._either(km, "km", "miles", KM_IN_MILE)

    def _pressure(self, hpa: float | None) -> str:
        if hpa is None:
            return MISSING
        return f"{hpa / HPA_IN_INCH:.2f} inHg" if self.imperial else f"{round(hpa)} hPa"

    def _either(self, value: float | None, metric: str, imperial: str, size: float) -> str:
        if value is None:
            return MISSING
        number, unit = (value / size, imperial) if self.imperial else (value, metric)
        return f"{round(number, 1 if number < 10 else 0):g} {unit}"

    def clock(self, moment: datetime | time) -> str:
        """Such as "17:30", or "5:30pm"."""
        if not self.twelve_hour:
            return f"{moment:%H:%M}"
        minutes = f":{moment.minute:02}" if moment.minute else ""
        return f"{moment.hour % 12 or 12}{minutes}{'am' if moment.hour < 12 else 'pm'}"


def percent(share: float | None) -> str:
    return MISSING if share is None else f"{round(share)}%"


def units_of(ctx: Context, asked: str | None = None, wind: str | None = None) -> Units:
    """`asked` is "metric" or "imperial" for one request, and `wind` a unit for it."""
    return Units(
        asked == "imperial" if asked else is_imperial(ctx),
        wind or ctx.settings.get(WIND_UNIT),
        ctx.settings.get(CLOCK) == "12",
    )


def with_wind_unit(words: str, units: Units) -> str:
    """A condition in which "gusts over 40" is in the user's own unit for wind."""
    figure = r"(?i)\b((?:winds?|gusts?|gusting)\b[a-z ]*? \d+(?: (?:to|and) \d+)?)"
    bare = figure + r"(?=$|,| and\b(?! \d)| or\b| on\b)"
    return re.sub(bare, rf"\1 {units.wind}", words) if units.wind else words


def is_imperial(ctx: Context) -> bool:
    """By the setting, or else by the user's country."""
    if chosen := ctx.settings.get(UNITS):
        return chosen == "imperial"
    return (_home_country(ctx) or locale_country(ctx.wiring.environ)) in IMPERIAL_COUNTRIES


def _home_country(ctx: Context) -> str | None:
    """Never uses the network, as this is also asked inside a write."""
    words = ctx.settings.get(PLACE)
    if not words:
        return None
    if home := Place.from_ref(words):
        return home.country
    from fairweather.places.gazetteer import search

    return next((place.country for place in search(words)), None)
