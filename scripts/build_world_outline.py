"""Rebuilds the page's world outline from Natural Earth's land, which is in the public domain.

    npm install --prefix FOLDER world-atlas@2.0.2
    python scripts/build_world_outline.py FOLDER/node_modules/world-atlas/land-110m.json

The result is one SVG path, in tenths of a degree east and south.
"""

import json
import sys
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

TARGET = Path(__file__).parents[1] / "src/fairweather/interfaces/web/data/land.txt"
FULL_TURN = 3600
ANTARCTIC = 600

Point = tuple[int, int]


def arcs_of(topology: dict[str, Any]) -> list[list[Point]]:
    """TopoJSON keeps each arc as steps on a grid."""
    (across, up), (west, south) = (topology["transform"][key] for key in ("scale", "translate"))
    return [
        [
            (round((x * across + west) * 10), -round((y * up + south) * 10))
            for x, y in accumulate(steps, lambda at, step: (at[0] + step[0], at[1] + step[1]))
        ]
        for steps in topology["arcs"]
    ]


def ring_of(indexes: list[int], arcs: list[list[Point]]) -> list[Point]:
    return [point for at in indexes for point in (arcs[at] if at >= 0 else arcs[~at][::-1])]


def path_of(ring: list[Point]) -> str:
    """A step over the date line goes the short way, so that Siberia and Fiji stay whole."""
    half = FULL_TURN // 2
    steps = [
        ((x - last_x + half) % FULL_TURN - half, y - last_y)
        for (last_x, last_y), (x, y) in pairwise(ring)
    ]
    lines = " ".join(f"{x} {y}" for x, y in steps if x or y).replace(" -", "-")
    return f"M{ring[0][0]} {ring[0][1]}l{lines}z"


def main(source: str) -> None:
    topology = json.loads(Path(source).read_text("utf-8"))
    arcs = arcs_of(topology)
    (land,) = topology["objects"]["land"]["geometries"]
    rings = [ring_of(indexes, arcs) for polygon in land["arcs"] for indexes in polygon]
    inhabited = [ring for ring in rings if min(y for _, y in ring) < ANTARCTIC]
    TARGET.write_text("\n".join(map(path_of, inhabited)) + "\n", "utf-8")
    print(f"{len(inhabited)} outlines, {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(sys.argv[1])
