"""What the user's language model adds. Nothing that it says is used unchecked or unlabelled."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import one_line
from fairweather.places.place import Place
from fairweather.travel.sights.activities import Activity

T = TypeVar("T")

MOST_CITIES, MOST_ACTIVITIES = 20, 20
LONGEST_REASON, LONGEST_ACTIVITY = 400, 120
LIST_CITIES = (
    f"List up to {MOST_CITIES} of the most visited cities in the region, each with its English"
    " name and its two-letter ISO country code. If it is not a real region, list none."
)
CHOOSE_CITY = (
    "Choose the one candidate that best fits the traveller's preference and wishes. Give its"
    " 'city' exactly as written, and your reason in one or two sentences. Quote no figures but"
    " those given, which are in °C, km/h, mm and %."
)
SUGGEST_ACTIVITIES = (
    "Suggest 'count' things to do in the city that suit its weather and the traveller's wishes,"
    " each as one short line that starts with a verb. Include a local experience. Name only real,"
    " well-known, lasting places; give fewer rather than guess. Leave out those 'already_seen'."
)


class NamedCity(TypedDict):
    name: str
    country_code: str


class CityList(TypedDict):
    cities: list[NamedCity]


class Suggestion(TypedDict):
    name: str
    outdoor: bool


class Suggestions(TypedDict):
    activities: list[Suggestion]


class Pick(NamedTuple):
    place: Place
    reason: str


class Advice:
    """Each method gives nothing if there is no model or it fails; `failure` then says why."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.failure: str | None = None

    @property
    def is_available(self) -> bool:
        try:
            return self._ctx.advisor is not None
        except FairweatherError:
            return False

    def cities_in(self, region: str) -> list[Place]:
        """Those that the gazetteer knows, in the country that the model gave for them."""
        answer = self._ask(LIST_CITIES, {"region": region}, CityList)
        known = map(_in_gazetteer, answer["cities"][: MOST_CITIES * 2] if answer else ())
        return list(dict.fromkeys(filter(None, known)))[:MOST_CITIES]

    def pick(
        self, offered: Mapping[Place, Mapping[str, object]], request: Mapping[str, object]
    ) -> Pick | None:
        candidates = [{"city": place.full_name, **facts} for place, facts in offered.items()]
        by_name = _by_name(list(offered))
        facts = {**request, "candidates": candidates}
        answer: Any = self._ask(CHOOSE_CITY, facts, _choice_among(tuple(by_name)))
        if answer is None:
            return None
        return Pick(by_name[answer["city"]], _shortened(answer["reason"], LONGEST_REASON))

    def activities(self, count: int, facts: Mapping[str, object]) -> list[Activity]:
        count = min(count, MOST_ACTIVITIES)
        answer = self._ask(SUGGEST_ACTIVITIES, {**facts, "count": count}, Suggestions)
        if answer is None:
            return []
        outdoor = {
            name: each["outdoor"]
            for each in answer["activities"]
            if (name := _shortened(each["name"], LONGEST_ACTIVITY))
        }
        if not outdoor:
            self._give_up("Your model suggested nothing to do.")
        return [Activity(*each, source="model") for each in outdoor.items()][:count]

    def _ask(self, instructions: str, facts: Mapping[str, object], shape: type[T]) -> T | None:
        try:
            advisor = self._ctx.advisor
            return advisor.advise(instructions, facts, shape) if advisor else None
        except FairweatherError as error:
            self._give_up(str(error))
            return None

    def _give_up(self, failure: str) -> None:
        self.failure = failure
        self._ctx.advisor = None  # nothing else in this request waits for it


def _in_gazetteer(city: NamedCity) -> Place | None:
    from fairweather.places.gazetteer import search

    country = city["country_code"].strip().upper().replace("UK", "GB")
    return next((place for place in search(city["name"]) if place.country == country), None)


def _by_name(places: list[Place]) -> dict[str, Place]:
    """Each by its full name, and by its own alone unless another has that too."""
    names = [place.name for place in places]
    alone = {place.name: place for place in places if names.count(place.name) == 1}
    return {place.full_name: place for place in places} | alone


def _choice_among(names: tuple[str, ...]) -> type:
    """With the names in the schema, any other choice is a bad reply, and so is tried again."""
    fields = {"city": Literal[names], "reason": str}
    return TypedDict("CityChoice", fields)  # type: ignore[no-any-return, operator]


def _shortened(text: str, longest: int) -> str:
    text = one_line(text)
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
