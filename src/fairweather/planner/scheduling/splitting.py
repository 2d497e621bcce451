"""Cuts a job into sittings, only when no day's free hours could hold it whole."""

import math

from fairweather.core.clock import DAY, HOUR
from fairweather.planner.availability.spans import stretches
from fairweather.planner.scheduling.fit import GRID, Prospects
from fairweather.planner.scheduling.needs import Need

SHORTEST = HOUR
MOST = 24
SEEN_ENOUGH = 7 * DAY  # of a window, for every weekday's hours to have come round


def sitting_lengths(outlook: Prospects, need: Need) -> list[float]:
    """As few and as even as will fit. A job that can't be helped by it stays whole."""
    reach = outlook.reach(need)
    is_seen = need.closes <= reach or reach - max(need.opens, outlook.now) >= SEEN_ENOUGH
    if need.own_hours or need.length < 2 * SHORTEST or not is_seen or outlook.open_starts(need):
        return [need.length]
    room = stretches(outlook.good_starts(need._replace(length=SHORTEST)), SHORTEST)
    for count in range(2, min(MOST, int(need.length // SHORTEST)) + 1):
        quarters, odd = divmod(need.length, GRID)
        each, longer = divmod(int(quarters), count)
        lengths = [(each + (n < longer)) * GRID + odd * (n == count - 1) for n in range(count)]
        if sum(math.floor((end - start) / max(lengths)) for start, end in room) >= count:
            return lengths
    return [need.length]
