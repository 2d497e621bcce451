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


class Agreement(TypedDict, total=False):
    confirmed: Annotated[bool, "The user agreed to remove tasks that were changed elsewhere"]
    request: Annotated[int, "The request that the question was about"]


class Reversal(TypedDict):
    request: Annotated[str, "What the reversed request had done"]
    kept: Annotated[list[str], "Fields that were left alone, having changed since"]


class Topic(TypedDict, total=False):
    topic: Annotated[str, "A skill, such as tasks or weather"]


class Examples(TypedDict):
    examples: list[str]


class Courtesy(TypedDict):
    kind: Literal["hello", "thanks"]


SET_SETTING = Action(
    "settings.set",
    "Change a personal setting",
    "write",
    NewSetting,
    SettingValues,
    ("I live in Leeds", "use fahrenheit"),
    commits_alone=True,
)
SHOW_SETTINGS = Action(
    "settings.show",
    "Show the personal settings",
    "read",
    Nothing,
    SettingValues,
    ("show my settings",),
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
LEARN_COMFORT = Action(
    "learned.comfort",
    "Remember a temperature that is too hot or cold for the user",
    "write",
    Comfort,
    Lessons,
    ("28 degrees is too hot for me",),
    commits_alone=True,
)
LEARN_PHRASE = Action(
    "learned.phrase",
    "Remember what the user meant by a phrase",
    "write",
    Phrase,
    Lessons,
    spoken_only=True,
    commits_alone=True,
)
LIST_LESSONS = Action(
    "learned.list",
    "List what has been learned",
    "read",
    Nothing,
    Lessons,
    ("what have you learned",),
)
FORGET = Action(
    "learned.forget",
    "Forget something that was learned",
    "destructive",
    Forget,
    Lessons,
    ("forget the office",),
    commits_alone=True,
)
UNDO = Action(
    "history.undo", "Reverse the user's last request", "destructive", Agreement, Reversal, ("undo",)
)
REDO = Action(
    "history.redo",
    "Make again the change that was last undone",
    "destructive",
    Agreement,
    Reversal,
    ("redo",),
)
HELP = Action("help.show", "Show example requests", "read", Topic, Examples, ("help tasks",))
CHAT = Action(
    "help.chat",
    "Answer a greeting with what is due, or thanks with a word",
    "read",
    Courtesy,
    spoken_only=True,
)

SKILL = Skill(
    "you",
    "Your preferences, and what I have learned",
    (
        SET_SETTING,
        SHOW_SETTINGS,
        LEARN_PLACE,
        LEARN_COMFORT,
        LEARN_PHRASE,
        LIST_LESSONS,
        FORGET,
        UNDO,
        REDO,
        HELP,
        CHAT,
    ),
)
