"""Tasks that the weather sets off: "remind me to cover the seedlings if there's frost".

They take no share of the free hours. Each is due shortly before its weather comes.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import NamedTuple

from fairweather.core.clock import HOUR
from fairweather.core.errors import FairweatherError
from fairweather.measures.conditions import Conditions, Limit
from fairweather.planner.availability import busy_time
from fairweather.planner.availability.spans import Interval
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.needs import Need, conditions_of, place_of, window_of
from fairweather.tasks.task import Slot, Task
from fairweather.weather.matching import episodes

MARGIN = HOUR / 2  # between the end of the job and the weather
NIGHT = time(21), time(7)  # what would be due in it is due that evening
EVENING = time(18)
LULL = 3 * HOUR  # weather that comes back within this long is the same spell of it
_EVENTS = {
    "rain": Conditions(falling="rain"),
    "snow": Conditions(falling="snow"),
    "frost": Conditions((Limit("temperature", "max", 0),)),
}


class HeadsUp(NamedTuple):
    task: Task
    need: Need  # its conditions are the weather that sets it off
    spell: Interval | None = None  # the next of that weather
    at: float = math.inf  # when to tell the user

    @property
    def slot(self) -> Slot | None:
        if not self.spell:
            return None
        end = self.at + self.need.length
        return busy_time.slot_of(
            (self.at, min(end, self.spell[0]) if self.at < self.spell[0] else end)
        )


def heads_ups(outlook: Prospects, tasks: Iterable[Task]) -> dict[int, HeadsUp]:
    found, spells = {}, dict[tuple[object, Conditions], list[Interval]]()
    for task in tasks:
        with suppress(FairweatherError):  # one task that can't be followed stops no other
            event, lead = _event(conditions_of(task))
            opens, closes, _ = window_of(outlook.ctx, task)
            if task.due and not task.repeat and task.is_overdue(outlook.ctx.clock):
                closes = outlook.now  # "if it rains tomorrow" is not about the days after
            need = Need(event, place_of(task), busy_time.length_of(task), opens, closes)
            if (key := (need.place, event)) not in spells:
                spells[key] = _spells(outlook, need)
            found[task.id] = _next(outlook, HeadsUp(task, need), spells[key], lead)
    return found


def _event(conditions: Conditions) -> tuple[Conditions, float | None]:
    """The weather itself, and the notice that was asked for, as in "2 hours before it rains"."""
    for spell in conditions.spells:
        if spell.side == "after" and spell.kind in _EVENTS:
            return _EVENTS[spell.kind], None if spell.assumed else spell.hours * HOUR
    return conditions, None


def _spells(outlook: Prospects, need: Need) -> list[Interval]:
    spells: list[Interval] = []
    for run in episodes(outlook.hours(need), need.conditions):
        start, end = run[0].start.timestamp(), run[-1].end.timestamp()
        spells.append((spells.pop()[0] if spells and start - spells[-1][1] <= LULL else start, end))
    return spells


def _next(
    outlook: Prospects, heads_up: HeadsUp, spells: list[Interval], lead: float | None
) -> HeadsUp:
    need, planned = heads_up.need, heads_up.task.planned
    ahead = (e for e in spells if e[1] > max(outlook.now, need.opens) and e[0] < need.closes)
    if not (spell := next(ahead, None)):
        return heads_up
    at = max(spell[0], need.opens) - (lead or need.length + MARGIN)
    if not lead and not NIGHT[1] <= (local := outlook.local(at)).time() <= NIGHT[0]:
        day = local.date() - timedelta(days=local.time() < NIGHT[1])
        at = datetime.combine(day, EVENING, local.tzinfo).timestamp()
    if at < outlook.now:  # it is due at once, and stays where that first put it
        kept = planned.start.timestamp() if planned else math.inf
        at = kept if at <= kept <= outlook.now else outlook.now // 60 * 60
    return heads_up._replace(spell=spell, at=at)
