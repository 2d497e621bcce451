"""The weather skill: its action and its settings."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, TypedDict

from fairweather.core.actions import Action, Skill
from fairweather.core.settings import Setting, address, one_of
from fairweather.measures.table import MEASURES, Scale
from fairweather.places.manifest import OPEN_METEO_URL
from fairweather.places.place import PlaceData

PROVIDER: Setting[str] = Setting(
    "provider",
    "First choice for weather: open-meteo, met or openweathermap",
    one_of("open-meteo", "met", "openweathermap"),
    "open-meteo",
)
MET_URL: Setting[str] = Setting(
    "met_url", "Scheme and host of MET Norway", address, "https://api.met.no"
)
OPENWEATHERMAP_URL: Setting[str] = Setting(
    "openweathermap_url",
    "Scheme and host of OpenWeatherMap",
    address,
    "https://api.openweathermap.org",
)
OPENWEATHERMAP_API_KEY: Setting[str | None] = Setting(
    "openweathermap_api_key",
    "Your OpenWeatherMap key",
    str,
    None,
    secret=True,
    usual_variable="OPENWEATHERMAP_API_KEY",
)
CONTACT: Setting[str | None] = Setting(
    "contact",
    "Your email or web address, for MET Norway and Wikivoyage, which ask who is calling",
    str,
    None,
)

Topic = Literal[
    "rain",
    "rainfall",
    "dry",
    "snow",
    "sun",
    "cloud",
    "wind",
    "temperature",
    "hot",
    "warm",
    "cold",
    "frost",
    "fog",
    "storm",
    "humidity",
    "uv",
    "air",
    "sunrise",
    "sunset",
    "umbrella",
    "clothes",
    "nice",
    "pollen",
    "pressure",
    "alerts",
]


class WeatherQuestion(TypedDict, total=False):
    place: Annotated[str, "A town, country, airport code or coordinates; else where the user is"]
    when: Annotated[str, "In words: 'tomorrow', 'Friday at 3pm', 'next week'; else now and today"]
    topic: Annotated[Topic, "What the question is about; 'rainfall' asks how much"]
    condition: Annotated[str, "In place of a topic, ask when it is 'above 20' or 'low UV and dry'"]
    yes_or_no: Annotated[bool, "Start the answer with yes or no"]
    past: Annotated[bool, "Asked in the past tense: 'Monday' is the last one, 'today' so far"]
    units: Annotated[Literal["metric", "imperial"], "For the text; the data is always metric"]


class LocatedQuestion(WeatherQuestion, total=False):
    """What looking the place up makes of a question."""

    rivals: str  # the line about other places of that name


if TYPE_CHECKING:  # a type checker can't read fields from a table
    HourData = dict[str, Any]
else:
    HourData = TypedDict(
        "HourData",
        {"start": str, "daylight": bool, "condition": str | None}
        | {
            name: NotRequired[float | None] if row.fetched == "if needed" else float | None
            for name, row in MEASURES.items()
        },
    )


class DayData(TypedDict):
    date: str
    low: float | None
    high: float | None
    precipitation: float | None
    basis: Literal["forecast", "typical"]
    complete: Annotated[bool, "False if the figures cover only a part of the day"]
    precipitation_chance: float | None
    condition: str | None
    wind_speed: Annotated[float | None, "The strongest"]
    humidity: float | None
    uv: float | None
    sunrise: str | None
    sunset: str | None


class AirData(TypedDict):
    index: float
    scale: Scale
    level: str


class Weather(TypedDict):
    """Units are °C, km/h, mm and %."""

    place: PlaceData
    source: Annotated[str, "A provider; 'calculated' for sunrise or sunset when none answers"]
    stale: bool
    fetched_at: str
    basis: Literal["forecast", "typical"]
    days: list[DayData]
    current: NotRequired[HourData]
    hours: NotRequired[Annotated[list[HourData], "For a day or less"]]
    air: NotRequired[AirData]
    answer: NotRequired[Annotated[bool | None, "To a yes-or-no question; null if unknown"]]


GET = Action(
    "weather.get",
    "Get the weather for a place and time, or answer a question about it",
    "read",
    WeatherQuestion,
    Weather,
    (
        "weather in London",
        "will it rain tomorrow",
        "weather in Paris next week",
        "how much rain fell this week",
        "do I need an umbrella",
        "when is sunset",
        "air quality in Delhi",
    ),
)

SKILL = Skill(
    "weather",
    "The weather anywhere, now and up to 16 days ahead",
    (GET,),
    (PROVIDER, OPEN_METEO_URL, MET_URL, OPENWEATHERMAP_URL, OPENWEATHERMAP_API_KEY, CONTACT),
)
