"""Shares things to do among the mornings, afternoons and evenings of a visit."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from fairweather.travel.ranking.figures import Figures
from fairweather.travel.ranking.preferences import IDEAL
from fairweather.travel.ranking.scoring import score_day
from fairweather.travel.sights.activities import Activity, is_possible, outlook

Part = Literal["morning", "afternoon", "evening", "all day"]
HOURS: dict[Part, tuple[int, int]] = {
    "morning": (9, 13),
    "afternoon": (13, 18),
    "evening": (18, 22),
}
DAYS_FOR_A_TRIP = 3  # one in so many is a day trip


class Slot(NamedTuple):
    day: int  # from 0
    part: Part
    weather: Figures | None  # None if it is not known

    @property
    def outlook(self) -> str:
        """As `outlook`, but the cool of an ordinary dry day keeps nobody in."""
        if not self.weather:
            return "mixed"
        verdict = outlook(self.weather)
        return "foul" if self.weather.day_equivalent >= 1 else verdict

    @property
    def merit(self) -> tuple[bool, float]:
        return self.outlook != "foul", score_day(self.weather, IDEAL).value if self.weather else 0

    def allows(self, activity: Activity) -> bool:
        if activity.outdoor and self.outlook == "foul":
            return False
        return is_possible(activity.needs, self.weather) if self.weather else not activity.needs


def arrange(activities: Sequence[Activity], slots: Sequence[Slot]) -> list[tuple[Slot, Activity]]:
    """In order of time. `activities` come best first; none is used twice, and none is forced in."""
    trips = [each for each in activities if "day trips" in each.interests]
    left = [each for each in activities if each not in trips]
    days = len({slot.day for slot in slots})
    plan = _day_trips(trips, slots, days // DAYS_FOR_A_TRIP if left else days)
    free = [slot for slot in slots if slot.day not in {taken.day for taken, _ in plan}]
    by_night = [each for each in left if "nightlife" in each.interests]
    by_day = [each for each in left if each not in by_night]
    daytime = _thinned([slot for slot in free if slot.part != "evening"], len(by_day))
    plan += _by_weather(daytime, by_day)
    dinners = [each for each in by_day if "food" in each.interests and _is_dinner(each)]
    by_night = [each for pair in zip_longest(dinners, by_night) for each in pair if each]
    for slot in (slot for slot in free if slot.part == "evening"):
        if activity := next(filter(slot.allows, by_night), None):
            by_night.remove(activity)
            plan.append((slot, activity))
    order = ["all day", *HOURS]
    return sorted(plan, key=lambda pair: (pair[0].day, order.index(pair[0].part)))


def _day_trips(
    trips: list[Activity], slots: Sequence[Slot], most: int
) -> list[tuple[Slot, Activity]]:
    """Each on a day of its own: the finest whole one, and the first only as a last resort."""
    halves: dict[int, list[Slot]] = {}
    for slot in slots:
        if slot.part != "evening":
            halves.setdefault(slot.day, []).append(slot)
    whole = [min(both, key=lambda slot: slot.merit) for both in halves.values() if len(both) == 2]
    plan: list[tuple[Slot, Activity]] = []
    for slot in sorted(whole, key=lambda slot: (slot.day > 0, slot.merit), reverse=True):
        unused = (trip for trip in trips if all(trip is not taken for _, taken in plan))
        if len(plan) < most and (trip := next(filter(slot.allows, unused), None)):
            plan.append((slot._replace(part="all day"), trip))
    return plan


def _thinned(slots: list[Slot], most: int) -> list[Slot]:
    """With too little to do, every day has one thing before any has two."""
    firsts = list({slot.day: slot for slot in reversed(slots)}.values())[::-1]
    return [*firsts, *(slot for slot in slots if slot not in firsts)][:most]


def _by_weather(slots: list[Slot], pool: list[Activity]) -> list[tuple[Slot, Activity]]:
    """Takes from `pool`. The worst hours choose first, and the indoors, while it lasts."""
    slots = sorted(slots, key=lambda slot: slot.merit)
    foul = sum(slot.outlook == "foul" for slot in slots)
    indoors = max(foul, min(sum(not each.outdoor for each in pool[: len(slots)]), len(slots) // 2))
    plan = []
    for at, slot in enumerate(slots):
        allowed = [each for each in pool if slot.allows(each)]
        liked = [each for each in allowed if each.outdoor == (at >= indoors)]
        if activity := next(iter(liked or allowed), None):
            pool.remove(activity)
            plan.append((slot, activity))
    return plan


def _is_dinner(activity: Activity) -> bool:
    return not any(
        word in activity.name.lower() for word in ("market", "breakfast", "lunch", "tea")
    )
