"""Frames the world outline around some cities, and places their marks and names."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from fairweather.travel.manifest import Ranked

WIDTH, HEIGHT = 720, 450  # the size in pixels at which names are kept from overlapping
MARGIN = 1.25
LEAST_DEGREES = 16  # from top to bottom; closer in, the outline is too coarse to help
NUMBERED = 10
RADIUS, LETTER = 12, 7  # pixels

Box = tuple[float, float, float, float]


class Mark(NamedTuple):
    rank: int
    city: Ranked
    x: float  # per cent
    y: float
    side: int = 0  # of its name: 1 right, -1 left, 0 no room
    numbered: bool = False


class WorldMap(NamedTuple):
    land: str
    view_box: str
    marks: list[Mark]


def draw_map(ranking: Sequence[Ranked]) -> WorldMap:
    """Longitudes are squeezed as they are at the middle latitude, so that shapes look right."""
    longitudes = _unwrapped([city["place"]["longitude"] for city in ranking])
    latitudes = [city["place"]["latitude"] for city in ranking]
    east, north = (max(longitudes) + min(longitudes)) / 2, (max(latitudes) + min(latitudes)) / 2
    squeeze = min(0.85, max(0.5, math.cos(math.radians(north))))
    across = (max(longitudes) - min(longitudes)) * squeeze * HEIGHT / WIDTH
    tall = max(LEAST_DEGREES, max(across, max(latitudes) - min(latitudes)) * MARGIN)
    wide = tall * WIDTH / HEIGHT / squeeze
    west, top = east - wide / 2, north + tall / 2
    marks = [
        Mark(rank, city, round((x - west) / wide * 100, 2), round((top - y) / tall * 100, 2))
        for rank, (city, x, y) in enumerate(zip(ranking, longitudes, latitudes, strict=True), 1)
    ]
    view_box = " ".join(f"{degrees * 10:.1f}" for degrees in (west, -top, wide, tall))
    return WorldMap(_land(), view_box, _named(_numbered(marks)))


def _unwrapped(longitudes: list[float]) -> list[float]:
    """Cuts the globe at the widest gap, so that Auckland and Tahiti are neighbours."""
    ordered = sorted(longitudes)
    gaps = pairwise([ordered[-1] - 360, *ordered])
    _, start = max(gaps, key=lambda gap: gap[1] - gap[0])
    return [longitude + 360 * (longitude < start) for longitude in longitudes]


def _numbered(marks: list[Mark]) -> list[Mark]:
    """The best cities show their rank, unless a better one would cover it."""
    shown: list[Mark] = []
    for mark in marks:
        larger = [_box(other, -RADIUS, RADIUS) for other in shown if other.numbered]
        has_room = _is_free(_box(mark, -RADIUS / 2, RADIUS / 2), larger)
        shown.append(mark._replace(numbered=mark.rank <= NUMBERED and has_room))
    return shown


def _named(marks: list[Mark]) -> list[Mark]:
    """Better cities choose first. A name that would cover a number or a name is left out."""
    taken = [_box(mark, -RADIUS, RADIUS) for mark in marks if mark.numbered]
    named = []
    for mark in marks:
        length = RADIUS + 4 + LETTER * len(mark.city["place"]["name"])
        sides = {1: _box(mark, RADIUS + 1, length), -1: _box(mark, -length, -RADIUS - 1)}
        # The best is the one name that a phone shows, where only its wider side has room.
        order = (1, -1) if mark.x < (50 if mark.rank == 1 else 70) else (-1, 1)
        side = next((side for side in order if _is_free(sides[side], taken)), 0)
        side = order[0] if mark.rank == 1 else side
        taken += [_box(mark, -RADIUS / 2, RADIUS / 2), *([sides[side]] if side else [])]
        named.append(mark._replace(side=side))
    return named


def _box(mark: Mark, left: float, right: float) -> Box:
    x, y = mark.x * WIDTH / 100, mark.y * HEIGHT / 100
    return x + left, y - 9, x + right, y + 9


def _is_free(box: Box, taken: list[Box]) -> bool:
    left, top, right, bottom = box
    covers = any(left < r and x < right and top < b and y < bottom for x, y, r, b in taken)
    return left > 0 and right < WIDTH and not covers


@cache
def _land() -> str:
    return (Path(__file__).with_name("data") / "land.txt").read_text("utf-8")
