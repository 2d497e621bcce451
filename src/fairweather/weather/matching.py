"""Whether the weather meets Conditions, and if not, why. Missing data never does."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fairweather.core.clock import HOUR
from fairweather.measures.conditions import Conditions, Limit, Spell
from fairweather.measures.table import MEASURES
from fairweather.weather.model import WET, Hour
from fairweather.weather.severity import GALE, GALE_GUST, MEANT_BY
from fairweather.weather.units import Units

LIKELY = 50  # an hour with this chance of rain is not counted on to be dry
SOAKING = 1.0  # mm that make a spell a wet one
UNKNOWN = "no forecast"


class Fault(NamedTuple):
    """One way in which weather falls short. `weight` ranks faults: 1 is about a light shower."""

    reason: str  # may hold {}, for the reading
    weight: float
    measure: str = ""
    reading: float | None = None

    def describe(self, units: Units) -> str:
        return self.reason.format(self.measure and units.show(self.measure, self.reading))

    @property
    def label(self) -> str:
        """The reason without its reading, such as "too cold"."""
        return self.reason.partition(" (")[0].replace("{}", "a high")


MISSING = Fault(UNKNOWN, math.inf)


def episodes(hours: Sequence[Hour], conditions: Conditions) -> list[list[Hour]]:
    """Each unbroken run of these consecutive hours that meets the conditions."""

    def suits(hour: Hour) -> bool:
        return not span_faults(hours, hour.start.timestamp(), hour.end.timestamp(), conditions)

    return [list(run) for good, run in groupby(hours, suits) if good]


def worst(faults: Sequence[Fault]) -> Fault:
    """The fault to name. What is known to be wrong says more than what is not known."""
    return max(faults, key=lambda fault: (fault != MISSING, fault.weight))


def hour_faults(hour: Hour, conditions: Conditions) -> list[Fault]:
    """Of one hour alone. For the weather before and after as well, use `span_faults`."""
    options = (list(_faults(hour, each)) for each in conditions.options)
    return min(options, key=lambda faults: sum(fault.weight for fault in faults))


def has_readings_for(hour: Hour, conditions: Conditions) -> bool:
    return any(
        all(hour.readings.get(limit.measure) is not None for limit in option.limits)
        for option in conditions.options
    )


def span_faults(
    hours: Sequence[Hour], start: float, end: float, conditions: Conditions
) -> list[Fault]:
    """What is wrong between two timestamps, and around them. `hours` are consecutive."""
    during = overlapping(hours, start, end)
    if during is None:
        return [MISSING]
    faults = [fault for hour in during for fault in hour_faults(hour, conditions)]
    for spell in conditions.spells:
        length = spell.hours * HOUR
        edges = (start - length, start) if spell.side == "before" else (end, end + length)
        faults += _spell_faults(hours, *edges, spell)
    return faults


def overlapping(hours: Sequence[Hour], start: float, end: float) -> Sequence[Hour] | None:
    """Those of the consecutive hours that touch the period. None unless they cover it."""
    first, last = _indexes(hours, start, end)
    return hours[first:last] if hours and first >= 0 and last <= len(hours) else None


def thresholds(conditions: Conditions, units: Units) -> list[str]:
    """What vague words were taken to mean, such as "windy means 20 km/h or more"."""
    meanings: dict[str, list[str]] = {}
    if any(each.dry for each in conditions.options):
        meanings["dry"] = [f"under {units.amount(WET)} an hour", f"a chance below {LIKELY}%"]
    gale = f"wind of {units.speed(GALE)} or gusts of {units.speed(GALE_GUST)}"
    dangers = {
        "gale": gale,
        "storm": f"thunder, very heavy rain, or {gale}",
        "severe weather": "a storm, snow, ice, or extreme heat or cold",
    }
    named = {kind for each in conditions.options for kind in (each.falling, *each.lacking)}
    meanings |= {word: [meaning] for word, meaning in dangers.items() if word in named}
    for limit in dict.fromkeys(limit for each in conditions.options for limit in each.limits):
        if limit.word:
            meanings.setdefault(limit.word, []).append(_bound(limit, units))
    for spell in conditions.spells:
        if spell.assumed:
            reach = "for" if spell.kind in ("dry", "frost-free") else "within"
            meanings[f"{spell.kind} {spell.side}"] = [f"{reach} {spell.hours:g} hours"]
    return [f"'{word}' means {' and '.join(parts)}" for word, parts in meanings.items()]


def _indexes(hours: Sequence[Hour], start: float, end: float) -> tuple[int, int]:
    origin = hours[0].start.timestamp() if hours else 0
    return math.floor((start - origin) / HOUR), math.ceil((end - origin) / HOUR)


def _bound(limit: Limit, units: Units) -> str:
    shown = units.show(limit.measure, limit.value) + " cloud" * (limit.measure == "cloud")
    bound = f"{shown} or more" if limit.end == "min" else f"up to {shown}"
    return f"{bound} on the {limit.scale} index" if limit.scale else bound


def _faults(hour: Hour, c: Conditions) -> Iterator[Fault]:
    if c.dry:
        yield from _wetness(hour)
    if c.falling or c.lacking:
        yield from _kind_faults(hour, c)
    for limit in c.limits:
        if limit.scale and hour.scale and limit.scale != hour.scale:
            continue
        if (reading := hour.readings.get(limit.measure)) is None:
            yield MISSING
        elif reading < limit.value if limit.end == "min" else reading > limit.value:
            yield _beyond(limit, reading)
    if c.light and hour.daylight != (c.light == "day"):
        yield Fault("not dark" if hour.daylight else "dark", 10)
    if c.part and not c.part[0] <= hour.start.hour < c.part[1]:
        yield Fault("another part of the day", 10)


def _wetness(hour: Hour) -> Iterator[Fault]:
    if hour.precipitation is None:
        yield MISSING
    elif hour.wet:
        what = "snow" if hour.snowy else "rain"
        yield Fault(what + " ({})", 1 + hour.precipitation, "precipitation", hour.precipitation)
    elif (chance := hour.precipitation_chance or 0) >= LIKELY:
        yield Fault("{} chance of rain", chance / 100, "precipitation_chance", chance)


def _kind_faults(hour: Hour, c: Conditions) -> Iterator[Fault]:
    if hour.precipitation is None and (c.falling or "snow" in c.lacking):
        yield MISSING
        return
    kinds = {"snow" if hour.snowy else hour.kind, "rain" if hour.wet and not hour.snowy else None}
    kinds.update(word for word, meant in MEANT_BY.items() if {*meant} & {*hour.hazards})
    if c.falling and c.falling not in kinds:
        yield Fault(f"no {c.falling}", 2)
    yield from (Fault(kind, 10) for kind in c.lacking if kind in kinds)


def _beyond(limit: Limit, reading: float) -> Fault:
    row = MEASURES[limit.measure]
    own, way = (row.too_little, "low") if limit.end == "min" else (row.too_much, "high")
    reason = own or f"{row.label} too {way} ({{}})"
    return Fault(reason, abs(reading - limit.value) / row.step, row.name, reading)


def _spell_faults(hours: Sequence[Hour], start: float, end: float, spell: Spell) -> list[Fault]:
    first, last = _indexes(hours, start, end)
    known = hours[max(first, 0) : max(last, 0)]
    if spell.kind in ("frost", "frost-free"):
        readings = [hour.temperature for hour in known if hour.temperature is not None]
        amount = min(readings, default=math.inf)
        came = amount <= 0
    else:
        readings = [hour.precipitation for hour in known if hour.precipitation is not None]
        wanted = [h for h in known if h.wet and (h.snowy or spell.kind != "snow")]
        amount = sum(hour.precipitation or 0 for hour in wanted)
        came = amount >= SOAKING if spell.kind == "rain" else bool(wanted)
    gaps = [MISSING] if len(readings) < last - first else []
    when = f"in the {spell.hours:g} h {spell.side}"
    if spell.kind == "dry":
        chance = max((hour.precipitation_chance or 0 for hour in known), default=0)
        if not came and spell.side == "after" and chance >= LIKELY:
            return [
                Fault(f"{{}} chance of rain {when}", chance / 200, "precipitation_chance", chance),
                *gaps,
            ]
        return [
            Fault(f"rain {when} ({{}})", 0.5 + amount / 4, "precipitation", amount)
        ] * came + gaps
    if spell.kind == "frost-free":
        return [Fault(f"frost {when} ({{}})", 2, "temperature", amount)] * came + gaps
    return [] if came else gaps or [Fault(f"no {spell.kind} {when}", 2)]
