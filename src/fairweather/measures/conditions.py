"""The weather that something waits for, as a value: limits on measures, and what may fall."""

from typing import Any, Literal, NamedTuple

from fairweather.measures.table import Scale

STEP = 0.01  # finer than any reading, so that "above 10" leaves out 10

End = Literal["min", "max"]
Side = Literal["before", "after"]
Falling = Literal["rain", "snow", "thunderstorm", "fog", "storm", "gale", "severe weather"]
SpellKind = Literal["dry", "rain", "snow", "frost", "frost-free"]


class Limit(NamedTuple):
    """The least or the most of a measure, in its own unit. The value itself is within the limit."""

    measure: str
    end: End
    value: float
    word: str = ""  # the vague word that it stands for, if no figure was given
    scale: Scale | None = None  # it holds only in places that use this index

    def opposite(self) -> "Limit":
        """The limit that just those readings meet which miss this one."""
        if self.end == "min":
            return self._replace(end="max", value=round(self.value - STEP, 6))
        return self._replace(end="min", value=round(self.value + STEP, 6))


class Spell(NamedTuple):
    """Weather around a slot. Dry and frost-free must last; the others must come at some point."""

    kind: SpellKind
    side: Side
    hours: float
    assumed: bool = False  # no length was given


class Conditions(NamedTuple):
    """All of these must hold, or all of any one of the alternatives. Spells hold for both."""

    limits: tuple[Limit, ...] = ()
    dry: bool = False
    falling: Falling | None = None
    lacking: tuple[str, ...] = ()  # of the same, but for rain
    light: Literal["day", "night"] | None = None
    part: tuple[int, int] | None = None  # hours of the day, as in "on a dry morning"
    spells: tuple[Spell, ...] = ()
    alternatives: tuple["Conditions", ...] = ()  # "rain or snow"
    skips: bool = False  # "unless it rains": rain excuses a repeating task. Any other needs dry
    skip_amount: float | None = None  # "unless it rains 10 mm"
    last_frost: bool = False  # the winter's frosts must be over
    ahead: bool = (
        False  # "before the storm": something is to be done before this weather, not in it
    )

    @property
    def options(self) -> tuple["Conditions", ...]:
        return (self, *self.alternatives)

    @property
    def measures(self) -> tuple[str, ...]:
        """Those that it limits, in any of its options."""
        return tuple(dict.fromkeys(each.measure for c in self.options for each in c.limits))

    def lowest(self, measure: str, scale: Scale | None = None) -> float | None:
        return max(self._values(measure, "min", scale), default=None)

    def highest(self, measure: str, scale: Scale | None = None) -> float | None:
        return min(self._values(measure, "max", scale), default=None)

    def limited(self, measure: str, end: End, value: float) -> "Conditions":
        return self._replace(limits=(*self.limits, Limit(measure, end, value)))

    def _values(self, measure: str, end: End, scale: Scale | None) -> list[float]:
        own = (each for each in self.limits if each[:2] == (measure, end))
        return [each.value for each in own if each.scale in (None, scale)]

    def to_data(self) -> dict[str, Any]:
        """As it is stored, so these field names never change."""
        return _filled(
            self._replace(limits=(), spells=(), alternatives=()),
            limits=[_filled(limit) for limit in self.limits],
            spells=[_filled(spell) for spell in self.spells],
            alternatives=[each.to_data() for each in self.alternatives],
        )

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Conditions":
        return cls(**data)._replace(
            limits=tuple(Limit(**each) for each in data.get("limits", ())),
            spells=tuple(Spell(**each) for each in data.get("spells", ())),
            alternatives=tuple(map(cls.from_data, data.get("alternatives", ()))),
            lacking=tuple(data.get("lacking", ())),
            part=tuple(data["part"]) if "part" in data else None,
        )


def _filled(record: Limit | Spell | Conditions, **lists: list[Any]) -> dict[str, Any]:
    """The fields that differ from their defaults, and the lists that hold anything."""
    usual = record._field_defaults
    own = {k: v for k, v in record._asdict().items() if k not in usual or v != usual[k]}
    return own | {name: items for name, items in lists.items() if items}
