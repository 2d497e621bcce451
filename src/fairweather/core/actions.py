"""How a skill declares what it can do. Every interface is built from these declarations."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypedDict, TypeVar

from fairweather.core.calls import Call
from fairweather.core.replies import Result
from fairweather.core.settings import Setting

Effect = Literal["read", "write", "destructive"]
Args = TypeVar("Args", bound=Mapping[str, object])


class Nothing(TypedDict):
    """The arguments of an action that takes none."""


class Action(NamedTuple, Generic[Args]):
    """`args` and `result` are TypedDicts of JSON values. The skill's handlers.py says what runs."""

    name: str
    summary: str
    effect: Effect
    args: type[Args]
    result: type = Nothing
    examples: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()  # for plugins: "look up the film {title}"
    spoken_only: bool = False  # part of a conversation's workings, so no tool offers it
    commits_alone: bool = False  # the look-ups of later calls depend on what it writes

    def call(self, args: Args) -> Call:
        return Call(self.name, dict(args))


class Skill(NamedTuple):
    name: str
    summary: str
    actions: tuple[Action[Any], ...]
    settings: tuple[Setting[Any], ...] = ()


class Handler(NamedTuple):
    """An action's functions of (context, arguments). `handlers.handle` makes one, checked."""

    action: str
    run: Callable[[Any, Any], Result]
    look_up: Callable[[Any, Any], Mapping[str, object]] | None
    takes: type  # what `run` is given, and so what a stored call may hold
