"""How far places are by land, on the grid that scripts/build_land.py writes."""

import heapq
import math
import zlib
from collections.abc import Iterable
from functools import cache
from itertools import product

from fairweather.places.place import DATA, Place

FILE = DATA / "land.bin"
PER_DEGREE = 10  # cells, of a bit each
ROWS, COLUMNS = 180 * PER_DEGREE, 360 * PER_DEGREE
CELL_KM = 111.2 / PER_DEGREE
AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]

Cell = tuple[int, int]


def km_by_land(origin: Place, places: Iterable[Place], furthest: float) -> dict[Place, float]:
    """The shortest way to each that can be reached within `furthest` km, crossing no open sea."""
    reached = _spread(_ashore(origin), furthest)
    ways = {}
    for place in places:
        direct = origin.km_from(place)
        km = reached.get(shore) if (shore := _ashore(place)) else None
        if km is None and direct < CELL_KM:  # both are on an island smaller than a cell
            km = direct
        if km is not None and max(km, direct) <= furthest:
            ways[place] = max(km, direct)
    return ways


def is_by_the_sea(place: Place) -> bool:
    row, column = cell_of(place.latitude, place.longitude)
    return not all(_is_land((row + up, (column + across) % COLUMNS)) for up, across in AROUND)


def cell_of(latitude: float, longitude: float) -> Cell:
    row = min(ROWS - 1, int((latitude + 90) * PER_DEGREE))
    return row, int((longitude + 180) * PER_DEGREE) % COLUMNS


def _spread(start: Cell | None, furthest: float) -> dict[Cell, float]:
    reached: dict[Cell, float] = {}
    queue = [(0.0, start)] if start else []
    while queue:
        km, cell = heapq.heappop(queue)
        if km > furthest:
            break
        if cell in reached:
            continue
        reached[cell] = km
        squeeze = math.cos(math.radians(cell[0] / PER_DEGREE - 90))
        for up, across in AROUND:
            step = cell[0] + up, (cell[1] + across) % COLUMNS
            if step not in reached and _is_land(step):
                heapq.heappush(queue, (km + CELL_KM * math.hypot(up, across * squeeze), step))
    return reached


def _ashore(place: Place) -> Cell | None:
    """A coastal town's own cell may be mostly sea."""
    row, column = cell_of(place.latitude, place.longitude)
    cells = ((row + up, (column + across) % COLUMNS) for up, across in ((0, 0), *AROUND))

    def km_to(cell: Cell) -> float:
        return place.km_to((cell[0] + 0.5) / PER_DEGREE - 90, (cell[1] + 0.5) / PER_DEGREE - 180)

    return min(filter(_is_land, cells), key=km_to, default=None)


def _is_land(cell: Cell) -> bool:
    at = cell[0] * COLUMNS + cell[1]
    return 0 <= cell[0] < ROWS and bool(_land()[at // 8] >> at % 8 & 1)


@cache
def _land() -> bytes:
    return zlib.decompress(FILE.read_bytes())
