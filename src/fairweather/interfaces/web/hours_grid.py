"""The free hours as a grid with a cell for each hour, which loses no minutes on the way back."""

import re
from calendar import day_name
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.planner.availability.free_hours import (
    DEFAULT,
    MIDNIGHT,
    Week,
    describe_period,
    describe_week,
    read_week,
)
from fairweather.planner.manifest import FREE_HOURS

Period = tuple[int, int]  # minutes of the day


class Cell(NamedTuple):
    value: str  # its weekday, and the periods that ticking it makes free
    label: str
    is_free: bool
    is_whole: bool


def cells(ctx: Context) -> dict[str, list[Cell]]:
    return {
        day_name[day]: [_cell(day, periods, start) for start in range(0, MIDNIGHT, 60)]
        for day, periods in enumerate(_week(ctx).days)
    }


def in_words(ctx: Context, ticked: list[str]) -> str:
    days: list[list[Period]] = [[] for _ in range(7)]
    for value in ticked:
        if not re.fullmatch(r"[0-6]( [0-9]{1,4}-[0-9]{1,4})+", value):
            raise FairweatherError("That is not a cell of the grid.")
        days[int(value[0])] += ((int(a), int(b)) for a, b in re.findall(r"(\d+)-(\d+)", value))
    return describe_week(_week(ctx)._replace(days=tuple(map(_joined, days))))


def _week(ctx: Context) -> Week:
    try:
        return read_week(text) if (text := ctx.settings.get(FREE_HOURS)) else DEFAULT
    except FairweatherError:  # the setting's own field says what is wrong with it
        return DEFAULT


def _cell(day: int, periods: tuple[Period, ...], start: int) -> Cell:
    hour = (start, start + 60)
    free = [(max(a, start), min(b, hour[1])) for a, b in periods if a < hour[1] and start < b]
    value = " ".join([str(day), *(f"{a}-{b}" for a, b in free or [hour])])
    return Cell(
        value, " and ".join(map(describe_period, free or [hour])), bool(free), free == [hour]
    )


def _joined(periods: list[Period]) -> tuple[Period, ...]:
    joined: list[Period] = []
    for start, end in sorted(periods):
        if joined and joined[-1][1] == start:
            start = joined.pop()[0]
        joined.append((start, end))
    return tuple(joined)
