"""Rebuilds the bundled climate normals from the WMO's set for 1991-2020 (see CREDITS.md).

    python scripts/build_normals.py normals.csv

The CSV has a row for each station and measure: country, station, latitude, longitude, elevation,
measure, and a column for each month.
"""

import csv
import math
import re
import sqlite3
import statistics
import sys
from collections import defaultdict
from contextlib import closing
from typing import NamedTuple

from fairweather.weather.climate.stations import FIGURES, FILE, MISSING

MEASURES = ("low", "high", "rain", "wet_days", "vapour_pressure", "sun_hours")  # as in Month
PLAUSIBLE = ((-75, 40), (-70, 50), (0, 3200), (0, 31), (0, 45), (0, 500))
LOWEST_LAND = -430  # m; a height below this stands for "unknown"
SUMMIT_RISE, NEIGHBOURS, NEIGHBOUR_KM = 600, 3, 80
SCHEMA = """CREATE TABLE stations (
    north INTEGER, east INTEGER,  -- thousandths of a degree
    name TEXT, height INTEGER, is_summit INTEGER, figures BLOB,
    PRIMARY KEY (north, east)
) WITHOUT ROWID"""

Rows = dict[str, list[float | None]]


class Station(NamedTuple):
    name: str
    latitude: float
    longitude: float
    height: float | None


def read(path: str) -> dict[Station, Rows]:
    stations: dict[Station, Rows] = defaultdict(dict)
    with open(path, encoding="utf-8-sig", newline="") as file:
        for _, name, north, east, height, measure, *months in list(csv.reader(file))[1:]:
            metres = float(height) if height and float(height) >= LOWEST_LAND else None
            station = Station(name, float(north), float(east), metres)
            stations[station][measure] = [float(cell) if cell else None for cell in months]
    return stations


def checked(rows: Rows) -> list[list[float | None]] | None:
    """Each measure's year. None unless the lows, highs and rain are all there and all possible."""
    years: list[list[float | None]] = []
    for measure, (least, most) in zip(MEASURES, PLAUSIBLE, strict=True):
        year = rows.get(measure, [None] * 12)
        years.append([v if v is not None and least <= v <= most else None for v in year])
    months = zip(*years[:3], strict=True)
    is_sound = all(
        a is not None and b is not None and c is not None and a < b for a, b, c in months
    )
    return years if is_sound else None


def is_summit(station: Station, others: list[Station]) -> bool:
    """Far above the stations around it, so that it says nothing of the towns below."""
    if (station.height or 0) < SUMMIT_RISE:
        return False
    squeeze = math.cos(math.radians(station.latitude))
    around = sorted(
        (km, other.height)
        for other in others
        if other is not station and other.height is not None
        for north in [other.latitude - station.latitude]
        if (km := 111 * math.hypot(north, (other.longitude - station.longitude) * squeeze))
        < NEIGHBOUR_KM
    )[:NEIGHBOURS]
    level = statistics.median(height for _, height in around) if around else math.inf
    return (station.height or 0) - level > SUMMIT_RISE


def tidy(name: str) -> str:
    """Names come as "SEVILLASANPABLO", "Ain_Sefra" and "AinSefra"."""
    name = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name.replace("_", " "))
    return " ".join((name.title() if name.isupper() else name).split())


def main(source: str) -> None:
    stations = read(source)
    everywhere = list(stations)
    rows = [
        (
            *(round(1000 * degrees) for degrees in (station.latitude, station.longitude)),
            tidy(station.name),
            None if station.height is None else round(station.height),
            is_summit(station, everywhere),
            FIGURES.pack(*(MISSING if v is None else round(10 * v) for y in years for v in y)),
        )
        for station, measures in stations.items()
        if (years := checked(measures))
    ]
    FILE.unlink(missing_ok=True)
    with closing(sqlite3.connect(FILE)) as database:
        database.execute(SCHEMA)
        database.executemany("INSERT OR IGNORE INTO stations VALUES (?, ?, ?, ?, ?, ?)", rows)
        database.executescript("VACUUM")  # it commits first
    print(f"{len(rows):,} of {len(stations):,} stations, {FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(sys.argv[1])
