"""Requests for the most of one thing, such as "the warmest", which no score can answer."""

import re
from collections.abc import Callable
from typing import NamedTuple

from fairweather.travel.ranking.figures import Figures


class Extreme(NamedTuple):
    name: str
    comparatives: str
    plain: str
    figure: Callable[[Figures], float]  # the lowest wins


EXTREMES = (
    Extreme("warmest", "warmer", "warm", lambda day: -day.temperature),
    Extreme("hottest", "hotter", "hot", lambda day: -day.temperature),
    Extreme("coolest", "cooler", "cool", lambda day: day.temperature),
    Extreme("coldest", "colder", "cold", lambda day: day.temperature),
    Extreme("sunniest", "sunnier", "sunny", lambda day: day.cloud),
    Extreme("driest", "drier|dryer|dryest", "dry", lambda day: day.day_equivalent),
    Extreme("wettest", "wetter|rainier|rainiest", "wet", lambda day: -day.day_equivalent),
    Extreme("snowiest", "snowier", "snow", lambda day: -day.over_a_day(day.snow)),
    Extreme("windiest", "windier", "windy", lambda day: -day.wind_speed),
    Extreme("calmest", "calmer", "calm", lambda day: day.wind_speed),
)


def without_superlatives(words: str) -> tuple[str, list[Extreme]]:
    """The words with "warm" for "warmest" and so on, and the superlatives that they held."""
    found = []
    for each in EXTREMES:
        words, count = re.subn(
            rf"\b({each.name}|{each.comparatives})\b(?! than)", each.plain, words
        )
        found += [each] * bool(count)
    return words, found
