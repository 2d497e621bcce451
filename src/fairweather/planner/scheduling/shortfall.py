"""Why a task has no slot, and the best that can be offered instead."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from fairweather.core.clock import HOUR
from fairweather.planner.scheduling.fit import DARK, NOT_FREE, Prospects
from fairweather.planner.scheduling.needs import Need
from fairweather.weather.matching import MISSING, worst

WAKING_HOURS = range(7, 22)
DANGERS = ("a gale", "thunderstorm")  # never offered as the least bad


class Shortfall(NamedTuple):
    reasons: list[str]  # what spoils the free hours, commonest first; empty if there are none
    least_bad: float | None  # a start in free time, in the weather that falls least short
    unfree: float | None  # a start that only the free hours rule out
    late: float | None  # a good start after the deadline


def shortfall(outlook: Prospects, need: Need, task: int | None) -> Shortfall:
    judged = [
        (sum(fault.weight for fault in outlook.faults(need, start)), start)
        for start in outlook.open_starts(need)
        if not any(outlook.rivals(need, start, task))
        and not any(fault.label in DANGERS for fault in outlook.faults(need, start))
    ]
    weight, least_bad = min(judged, default=(math.inf, 0))
    opens = max(need.opens, need.closes - need.length)
    afterwards = need._replace(opens=opens, closes=math.inf, own_hours=False)
    return Shortfall(
        hindrances(outlook, need, task) or [],
        least_bad if weight < math.inf else None,
        next(unfree_starts(outlook, need, task), None),
        next(iter(outlook.clear_starts(afterwards, task)), None),
    )


def unfree_starts(outlook: Prospects, need: Need, task: int | None) -> Iterator[float]:
    """Starts at a civil hour that would be good if the user were free."""
    return (
        start
        for start in outlook.starts(need)
        if _is_civil(outlook, need, start) or need.conditions.light == "night"
        if not outlook.faults(need, start)
        and [*outlook.obstacles(need, start), *outlook.rivals(need, start, task)] == [NOT_FREE]
    )


def _is_civil(outlook: Prospects, need: Need, start: float) -> bool:
    hour = outlook.local(start).hour
    return hour in WAKING_HOURS and hour + need.length / HOUR <= WAKING_HOURS.stop


def hindrances(
    outlook: Prospects, need: Need, task: int | None, *, after: float = 0, before: float = math.inf
) -> list[str] | None:
    """What rules out the free hours in a period, weather first. None if some of them will do."""
    weather, others = Counter[str](), Counter[str]()
    starts = [at for at in outlook.free_starts(need) if after <= at < before]
    obstacles = {start: next(outlook.obstacles(need, start), None) for start in starts}
    # Every evening ends in the dark. That is a reason only on a day when it leaves no start.
    lit_days = {outlook.local(start).date() for start in starts if obstacles[start] != DARK}
    for start, obstacle in obstacles.items():
        if obstacle == DARK:
            if outlook.local(start).date() not in lit_days:
                others["too little daylight"] += 1
        elif obstacle:
            others[obstacle.text] += 1
        elif faults := outlook.faults(need, start):
            fault = worst(faults)
            weather["gaps in the forecast" if fault == MISSING else fault.label] += 1
        elif rival := next(outlook.rivals(need, start, task), None):
            others[rival.text] += 1
        else:
            return None
    ranked = [*weather.most_common(2), *others.most_common(3)]
    return list(dict.fromkeys(reason for reason, _ in ranked))[:4]
