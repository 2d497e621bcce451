"""The geocoder's address, and the actions that keep an answer to "Which place?" or "Where?".

They are declared this low so that a look-up can offer them. `personal` lists and runs them.
"""

from typing import Annotated, TypedDict

from fairweather.core.actions import Action
from fairweather.core.settings import Setting, address

OPEN_METEO_URL: Setting[str | None] = Setting(
    "open_meteo_url", "Scheme and host that replace every Open-Meteo host", address, None
)


class NewSetting(TypedDict):
    name: Annotated[str, "A personal setting, such as place or units"]
    value: Annotated[str, "Empty for its default"]


class SettingValues(TypedDict):
    settings: dict[str, str | None]


class PlaceName(TypedDict):
    words: Annotated[str, "What the user calls it, such as 'the office'"]
    place: str


class LessonData(TypedDict):
    kind: str
    words: str
    meaning: str


class Lessons(TypedDict):
    learned: list[LessonData]


SET_SETTING = Action(
    "settings.set",
    "Change a personal setting",
    "write",
    NewSetting,
    SettingValues,
    ("I live in Leeds", "use fahrenheit"),
    commits_alone=True,
)


LEARN_PLACE = Action(
    "learned.place",
    "Remember what the user calls a place",
    "write",
    PlaceName,
    Lessons,
    ("by the office I mean Reading",),
    commits_alone=True,
)
