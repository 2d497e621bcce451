"""Actions about the user and the agent itself."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from fairweather.core.actions import Action, Nothing, Skill


class NewSetting(TypedDict):
    name: Annotated[str, "A personal setting, such as place or units"]
    value: Annotated[str, "Empty for its default"]


class SettingValues(TypedDict):
    settings: dict[str, str | None]


class PlaceName(TypedDict):
    words: Annotated[str, "What the user calls it, such as 'the office'"]
    place: str


class Phrase(TypedDict):
    words: str
    calls: Annotated[list[Any], "What they mean: pairs of an action and its arguments"]


class Comfort(TypedDict):
    feeling: Literal["hot", "cold"]
    degrees: NotRequired[
        Annotated[
            str, "The temperature that is too much, as said: '28', '85F'; else the last shown"
        ]
    ]


class Forget(TypedDict):
    what: Annotated[str, "Words of an item that was learned, or 'everything'"]


class LessonData(TypedDict):
    kind: str
    words: str
    meaning: str


class Lessons(TypedDict):
    learned: list[LessonData]


class Reversal(TypedDict):
    request: Annotated[str, "What the reversed request had done"]
    kept: Annotated[list[str], "Fields that were left alone, having changed since"]


class Topic(TypedDict, total=False):
    topic: Annotated[str, "A skill, such as tasks or weather"]


class Examples(TypedDict):
    examples: list[str]


class Courtesy(TypedDict):
    kind: Literal["hello", "thanks"]


SKILL = Skill(
    "you",
    "Your preferences, and what I have learned",
    (
        Action(
            "settings.set",
            "Change a personal setting",
            "write",
            "fairweather.personal.preferences:change",
            NewSetting,
            SettingValues,
            ("I live in Leeds", "use fahrenheit"),
            pin="fairweather.personal.preferences:pin",
        ),
        Action(
            "settings.show",
            "Show the personal settings",
            "read",
            "fairweather.personal.preferences:show",
            Nothing,
            SettingValues,
            ("show my settings",),
        ),
        Action(
            "learned.place",
            "Remember what the user calls a place",
            "write",
            "fairweather.personal.lessons:learn_place",
            PlaceName,
            Lessons,
            ("by the office I mean Reading",),
            pin="fairweather.personal.lessons:pin_place",
        ),
        Action(
            "learned.comfort",
            "Remember a temperature that is too hot or cold for the user",
            "write",
            "fairweather.personal.lessons:learn_comfort",
            Comfort,
            Lessons,
            ("28 degrees is too hot for me",),
        ),
        Action(
            "learned.phrase",
            "Remember what the user meant by a phrase",
            "write",
            "fairweather.personal.lessons:learn_phrase",
            Phrase,
            Lessons,
            spoken_only=True,
        ),
        Action(
            "learned.list",
            "List what has been learned",
            "read",
            "fairweather.personal.lessons:list_lessons",
            Nothing,
            Lessons,
            ("what have you learned",),
        ),
        Action(
            "learned.forget",
            "Forget something that was learned",
            "destructive",
            "fairweather.personal.lessons:forget",
            Forget,
            Lessons,
            ("forget the office",),
        ),
        Action(
            "history.undo",
            "Reverse the user's last request",
            "destructive",
            "fairweather.personal.history:undo",
            Nothing,
            Reversal,
            ("undo",),
        ),
        Action(
            "history.redo",
            "Make again the change that was last undone",
            "destructive",
            "fairweather.personal.history:redo",
            Nothing,
            Reversal,
            ("redo",),
        ),
        Action(
            "help.show",
            "Show example requests",
            "read",
            "fairweather.personal.help:show",
            Topic,
            Examples,
            ("help tasks",),
        ),
        Action(
            "help.chat",
            "Answer a greeting with what is due, or thanks with a word",
            "read",
            "fairweather.personal.help:chat",
            Courtesy,
            spoken_only=True,
        ),
    ),
)
