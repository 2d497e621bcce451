"""What a month is usually like in a place."""

from collections.abc import Mapping
from typing import NamedTuple

DAYS_IN = dict(enumerate((31, 28.25, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31), 1))
YEAR = tuple(DAYS_IN)
NORMALS = "WMO climate normals, 1991-2020"
ARCHIVE = "Open-Meteo's archive"


class Month(NamedTuple):
    low: float  # the mean of its days' lows, in °C
    high: float
    rain: float  # mm in the month, with snow as water
    wet_days: float | None = None  # with 1 mm or more
    vapour_pressure: float | None = None  # hPa
    sun_hours: float | None = None  # in the month


class Climate(NamedTuple):
    months: Mapping[int, Month]  # January is 1; the archive gives only those asked for
    source: str
    detail: str = ""  # the station, or the years

    @property
    def credit(self) -> str:
        return f"{self.source} ({self.detail})" if self.detail else self.source
