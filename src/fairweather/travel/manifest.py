"""The travel skill: its actions and its settings."""

from typing import Annotated, Literal, NotRequired, TypedDict

from fairweather.core.actions import Action, Skill
from fairweather.core.settings import Setting, address
from fairweather.places.place import PlaceData

WIKIVOYAGE_URL: Setting[str] = Setting(
    "wikivoyage_url", "Scheme and host of Wikivoyage", address, "https://en.wikivoyage.org"
)


class BestQuestion(TypedDict, total=False):
    places: Annotated[list[str], "Regions, countries, states or cities; else the world"]
    when: Annotated[str, "In words: 'right now', 'Saturday', 'next week'; else the coming daytime"]
    prefer: Annotated[str, "'beach', 'snow', 'warm and sunny', 'between 15 and 20' or 'driest'"]
    count: Annotated[int, "How many things to do; five if not given"]
    offset: Annotated[int, "How many things to do to pass over, for fresh ones"]
    wishes: Annotated[str, "Anything else that the user wants; read only by their language model"]


class LocatedBest(BestQuestion, total=False):
    """What looking the places up makes of a question."""

    listed: dict[str, list[str]]  # which of `places` a model gave, by region
    model_failure: str  # why it gave none


class SightsQuestion(TypedDict, total=False):
    place: Annotated[str, "A town or an island; else where the user is"]
    count: Annotated[int, "How many things to do; five if not given"]
    offset: Annotated[int, "How many things to do to pass over, for fresh ones"]
    kind: Literal["indoor", "outdoor"]
    when: Annotated[str, "In words: 'tomorrow', 'on Saturday'. They then suit that weather"]


class LocatedSights(SightsQuestion, total=False):
    """What looking the place up makes of a question."""

    rivals: str  # the line about other places of that name


class ActivityData(TypedDict):
    name: str
    outdoor: bool
    local: Annotated[bool, "A local experience, such as a market, a dish or a walk"]
    source: Literal["bundled", "wikivoyage", "model"]


class Parts(TypedDict):
    """Each from 0 to 100."""

    temperature: float
    precipitation: float
    sky: float
    wind: float
    humidity: float


class FiguresData(TypedDict):
    """Over the hours judged, in °C, km/h, mm and %."""

    temperature: Annotated[float, "The mean, as are humidity, cloud and wind_speed"]
    low: float
    high: float
    humidity: float
    cloud: float
    wind_speed: float
    precipitation: Annotated[float, "For an average day; for 'right now', in an hour"]
    snow: Annotated[float, "The part of that which is snow or sleet, as water"]
    condition: str


class Ranked(TypedDict):
    place: PlaceData
    score: Annotated[float, "From 0 to 100"]
    label: Annotated[str, "ideal, excellent, very good, good, fair or poor"]
    parts: Parts
    held_back_by: Annotated[str | None, "What capped the score, such as 'extreme heat'"]
    figures: FiguresData
    days: Annotated[list[str], "The dates judged, by the city's own calendar"]


class RegionBest(TypedDict):
    region: str
    place: PlaceData
    score: float


class ModelChoice(TypedDict):
    place: PlaceData
    reason: str


class Credit(TypedDict):
    title: str
    url: str
    licence: str


class Best(TypedDict):
    ranking: Annotated[list[Ranked], "Best first: by score, or by a superlative's own figure"]
    skipped: Annotated[list[PlaceData], "Places with no usable weather"]
    reason: Annotated[str, "Why the first of the ranking is best"]
    poor: Annotated[bool, "Even the best is poor"]
    place: Annotated[PlaceData, "Where the activities are: the first, or the model's choice"]
    activities: list[ActivityData]
    regions: Annotated[list[RegionBest], "The best of each, if several were asked about"]
    period: Annotated[str, "Such as 'right now' or 'Sat 16 Jan to Sun 17 Jan'"]
    preference: Annotated[str, "Such as 'beach weather'"]
    sources: Annotated[list[str], "The weather providers used"]
    stale: bool
    notes: list[str]
    model_choice: NotRequired[ModelChoice]
    credit: NotRequired[Annotated[Credit, "For activities from Wikivoyage"]]


class Sights(TypedDict):
    place: PlaceData
    activities: list[ActivityData]
    notes: list[str]
    credit: NotRequired[Annotated[Credit, "For activities from Wikivoyage"]]


BEST = Action(
    "travel.best",
    "Rank cities by their weather, and suggest things to do in the best",
    "read",
    BestQuestion,
    Best,
    (
        "best weather in Europe",
        "best beach weather in Asia this weekend",
        "where is it warm and sunny next week",
        "which has better weather on Saturday, Lisbon or Rome",
        "five activities in the city in North America and Europe with the best current weather",
    ),
)
SIGHTS = Action(
    "travel.sights",
    "Suggest things to see and do in a place",
    "read",
    SightsQuestion,
    Sights,
    ("what should I see in Kyoto", "3 indoor things to do in Paris"),
)

SKILL = Skill(
    "travel", "Where the weather is best, and what to do there", (BEST, SIGHTS), (WIKIVOYAGE_URL,)
)
