"""Things to do, and which of them suit the weather."""

from collections.abc import Sequence
from itertools import cycle
from typing import Literal, NamedTuple

from fairweather.places.place import Place
from fairweather.travel.manifest import ActivityData, Interest
from fairweather.travel.ranking.figures import Figures

Need = Literal["warm", "snow", "clear"]
NEEDS: tuple[Need, ...] = ("warm", "snow", "clear")
Outlook = Literal["fine", "mixed", "foul"]
NO_SIGHTS = ("food", "nightlife", "day trips")
USUAL_COUNT = 5
SWIMMING_FROM, SKIING_UP_TO, VIEW_CLOUD = 22, 2, 60  # °C, °C, %


class Activity(NamedTuple):
    name: str
    outdoor: bool
    local: bool = False
    needs: Need | None = None
    source: Literal["bundled", "wikivoyage", "model"] = "bundled"
    interests: tuple[Interest, ...] = ()  # besides the outdoors

    def suits(self, interest: Interest | None) -> bool:
        """Wikivoyage's restaurants, bars and other towns come only when asked for."""
        if interest is None:
            return self.source != "wikivoyage" or not {*NO_SIGHTS} & {*self.interests}
        return self.outdoor if interest == "outdoors" else interest in self.interests

    def title_in(self, place: Place) -> str:
        """As a task, which says where. Wikivoyage gives names of sights, not suggestions."""
        title = f"Visit {self.name}" if self.source == "wikivoyage" else self.name
        where = place.stands_for.removeprefix("the ") or place.name
        return title if where in title else f"{title} ({where})"

    def to_data(self) -> ActivityData:
        return {
            "name": self.name,
            "outdoor": self.outdoor,
            "local": self.local,
            "interests": list(self.interests),
            "source": self.source,
        }


class Wanted(NamedTuple):
    many: int = USUAL_COUNT
    offset: int = 0  # how many to pass over
    cycle: bool = False  # after the last comes the first again


def outlook(weather: Figures) -> Outlook:
    """Whether it is a day to be out, to be in and out, or to stay in."""
    wet, mean = weather.day_equivalent, weather.temperature
    if wet >= 2 or weather.wind_max >= 45 or not -2 <= mean <= 34 or weather.hazard:
        return "foul"
    return "mixed" if wet >= 0.5 or weather.wind_max >= 32 or not 12 <= mean <= 31 else "fine"


def choose(
    activities: Sequence[Activity],
    wanted: Wanted,
    weather: Figures | None = None,
    favour: Need | None = None,
) -> list[Activity]:
    """The most suitable first."""
    suited, others = (
        _by_weather(activities, weather, favour) if weather else (_with_local(activities), [])
    )
    local = next((at for at, activity in enumerate(suited) if activity.local), 0)
    if local >= USUAL_COUNT:
        suited.insert(USUAL_COUNT - 1, suited.pop(local))
    if not wanted.cycle:
        return [*suited, *others][wanted.offset :][: wanted.many]
    turn = wanted.offset % len(suited) if suited else 0
    return [*suited[turn:], *suited[:turn], *others][: wanted.many]


def _by_weather(
    activities: Sequence[Activity], weather: Figures, favour: Need | None
) -> tuple[list[Activity], list[Activity]]:
    """Those that suit, and those that can be done at a pinch. Nobody is sent to swim in January."""
    possible = [activity for activity in activities if is_possible(activity.needs, weather)]
    first = [activity for activity in possible if favour and activity.needs == favour]
    rest = [activity for activity in possible if activity not in first]
    indoor = _with_local([activity for activity in rest if not activity.outdoor])
    outdoor = _with_local([activity for activity in rest if activity.outdoor])
    match outlook(weather):
        case "fine":
            return first + _woven(outdoor, indoor, 4), []
        case "mixed":
            return first + _woven(indoor, outdoor, 1), []
        case "foul":
            return first + indoor, outdoor


def is_possible(need: Need | None, weather: Figures) -> bool:
    dry = weather.day_equivalent < 1
    match need:
        case None:
            return True
        case "warm":
            return dry and weather.temperature >= SWIMMING_FROM and outlook(weather) != "foul"
        case "snow":
            return weather.temperature <= SKIING_UP_TO and weather.wind_max < 45
        case "clear":
            return dry and weather.cloud <= VIEW_CLOUD and weather.condition != "fog"


def _with_local(activities: Sequence[Activity]) -> list[Activity]:
    """Every third is a local experience, while they last."""
    sights = [activity for activity in activities if not activity.local]
    return _woven(sights, [activity for activity in activities if activity.local], 2)


def _woven(most: list[Activity], some: list[Activity], run: int) -> list[Activity]:
    """`run` of the one and then one of the other, until both are used up."""
    turns = cycle([iter(most)] * run + [iter(some)])
    woven: list[Activity] = []
    while len(woven) < len(most) + len(some):
        if activity := next(next(turns), None):
            woven.append(activity)
    return woven
