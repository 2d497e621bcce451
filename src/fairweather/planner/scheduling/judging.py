"""Judges one condition against one forecast, working out each hour only once."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from fairweather.core.clock import HOUR
from fairweather.measures.conditions import Conditions
from fairweather.planner.scheduling.last_frost import frosts_may_come
from fairweather.weather.matching import MISSING, Fault, has_readings_for, hour_faults, span_faults
from fairweather.weather.model import Forecast, Hour
from fairweather.weather.severity import GALE, GALE_GUST

DOWNPOUR = 4  # mm in an hour
FROSTS_TO_COME = Fault("frost may still come", 3)


class Judge:
    def __init__(
        self, hours: Sequence[Hour], conditions: Conditions, forecast: Forecast | None
    ) -> None:
        self._hours, self._conditions, self._forecast = hours, conditions, forecast
        self._origin = hours[0].start.timestamp() if hours else 0
        self._in_hour = cache(self._judge_hour)
        self._around = cache(self._judge_spell)
        # Some measures, such as air quality, end before the others.
        known = (hour for hour in reversed(hours) if has_readings_for(hour, conditions))
        readings_end = next((hour.end.timestamp() for hour in known), -math.inf)
        after = max((each.hours for each in conditions.spells if each.side == "after"), default=0)
        self.reach = min(readings_end, self._origin + (len(hours) - after) * HOUR)
        """The latest end of a slot that it can judge."""
        frosty = (h for h in reversed(hours) if h.temperature is not None and h.temperature <= 0)
        last_frost = next(frosty, None) if conditions.last_frost else None
        self._frost_ends = last_frost.end.timestamp() if last_frost else -math.inf

    def faults(self, start: float, end: float) -> list[Fault]:
        return list(self._faults(start, end))

    def suiting(self, starts: Sequence[float], length: float) -> list[float]:
        return [at for at in starts if not any(self._faults(at, at + length))]

    def _faults(self, start: float, end: float) -> Iterator[Fault]:
        first = math.floor((start - self._origin) / HOUR)
        last = math.ceil((end - self._origin) / HOUR)
        if first < 0 or last > len(self._hours):
            yield MISSING
            return
        for index in range(first, last):
            yield from self._in_hour(index)
        for number, spell in enumerate(self._conditions.spells):
            yield from self._around(number, start if spell.side == "before" else end)

    def _judge_hour(self, index: int) -> list[Fault]:
        hour, c = self._hours[index], self._conditions
        faults = [*hour_faults(hour, c), *_unasked_dangers(hour, c)]
        if c.last_frost and self._forecast:
            is_early = frosts_may_come(self._forecast.place, hour.start.date())
            faults += [FROSTS_TO_COME] * (is_early or hour.start.timestamp() < self._frost_ends)
        return faults

    def _judge_spell(self, number: int, edge: float) -> list[Fault]:
        alone = Conditions(spells=(self._conditions.spells[number],))
        return span_faults(self._hours, edge, edge, alone)


def _unasked_dangers(hour: Hour, conditions: Conditions) -> Iterator[Fault]:
    """ "Breezy" sets no upper limit, but nobody means a gale by it."""
    kinds = {each.falling for each in conditions.options}
    if not kinds.isdisjoint(("storm", "gale", "thunderstorm", "severe weather")):
        return
    limits = [limit for each in conditions.options for limit in each.limits]
    asked = {each.measure: each.value for each in sorted(limits, key=lambda each: each.value)}
    gales = {"wind_speed": GALE, "wind_gusts": GALE_GUST}
    if all(asked.get(measure, 0) < gale for measure, gale in gales.items()):
        for measure, gale in gales.items():
            if (reading := hour.readings.get(measure) or 0) >= gale:
                yield Fault("a gale ({})", 10, measure, reading)
    is_settled = (
        conditions.dry
        or not kinds.isdisjoint(("rain", "snow"))
        or asked.get("precipitation", 0) >= DOWNPOUR
    )
    if not is_settled and (fall := hour.precipitation or 0) >= DOWNPOUR:
        yield Fault("a downpour ({})", 1 + fall, "precipitation", fall)
