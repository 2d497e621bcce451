"""Rebuilds the grid of land that a drive may cross, from Natural Earth (public domain).

npm install --prefix FOLDER world-atlas@2.0.2
python -m scripts.build_land FOLDER/node_modules/world-atlas/land-10m.json
"""

import json
import math
import sys
import zlib
from itertools import accumulate, pairwise
from pathlib import Path

from fairweather.places.overland import COLUMNS, FILE, PER_DEGREE, ROWS, cell_of

Point = tuple[float, float]  # in cells east and north
# Roads over water, and land too narrow for the grid: from one latitude and longitude to another.
CROSSINGS = {
    "Great Belt": (55.30, 10.75, 55.35, 11.20),
    "Little Belt": (55.50, 9.60, 55.48, 9.90),
    "Øresund": (55.62, 12.55, 55.56, 13.05),
    "Severn": (51.55, -2.60, 51.62, -2.80),
    "Confederation Bridge": (46.12, -63.90, 46.28, -63.65),
    "Upper Florida Keys": (25.45, -80.48, 24.72, -81.05),
    "Lower Florida Keys": (24.72, -81.05, 24.56, -81.78),
    "Johor causeway": (1.55, 103.75, 1.30, 103.85),
    "King Fahd Causeway": (26.22, 50.12, 26.17, 50.55),
}


def rings_in(source: str) -> list[list[Point]]:
    topology = json.loads(Path(source).read_text("utf-8"))
    (across, up), (west, south) = (topology["transform"][key] for key in ("scale", "translate"))
    arcs = [
        [
            ((x * across + west + 180) * PER_DEGREE, (y * up + south + 90) * PER_DEGREE)
            for x, y in accumulate(steps, lambda at, step: (at[0] + step[0], at[1] + step[1]))
        ]
        for steps in topology["arcs"]
    ]
    return [
        [point for at in ring for point in (arcs[at] if at >= 0 else arcs[~at][::-1])]
        for land in topology["objects"]["land"]["geometries"]
        for polygon in land["arcs"]
        for ring in polygon
    ]


def fill(rows: list[int], ring: list[Point]) -> None:
    """Flips each cell whose centre is inside, so that a ring within another is a hole."""
    crossings: dict[int, list[float]] = {}
    x = ring[0][0]
    for (last_x, y), (next_x, next_y) in pairwise(ring):
        step = (next_x - last_x + COLUMNS / 2) % COLUMNS - COLUMNS / 2  # over the date line too
        for row in range(math.ceil(min(y, next_y) - 0.5), math.ceil(max(y, next_y) - 0.5)):
            crossings.setdefault(row, []).append(x + step * (row + 0.5 - y) / (next_y - y))
        x += step
    if abs(x - ring[0][0]) > 1:
        return  # Antarctica goes right round
    for row, edges in crossings.items():
        ends = sorted(map(round, edges))
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            run = ((1 << end - start) - 1) << start % COLUMNS
            rows[row] ^= (run | run >> COLUMNS) & (1 << COLUMNS) - 1


def main(source: str) -> None:
    rows = [0] * ROWS
    for ring in rings_in(source):
        fill(rows, ring)
    for north, east, far_north, far_east in CROSSINGS.values():
        for share in (step / 50 for step in range(51)):
            row, column = cell_of(
                north + share * (far_north - north), east + share * (far_east - east)
            )
            rows[row] |= 1 << column
    FILE.write_bytes(zlib.compress(b"".join(r.to_bytes(COLUMNS // 8, "little") for r in rows), 9))
    print(f"{FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(sys.argv[1])
