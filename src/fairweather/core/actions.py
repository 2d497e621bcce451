"""How a skill declares what it can do. Every interface is built from these declarations."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypedDict, TypeVar

from fairweather.core.calls import Call
from fairweather.core.replies import Result
from fairweather.core.settings import Setting
from fairweather.core.shapes import check, json_schema

Effect = Literal["read", "write", "destructive"]
Args = TypeVar("Args", bound=Mapping[str, object])
Confirmed = Annotated[bool, "The user agreed to change many things at once"]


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
    confirmable: bool = False  # it heeds `Call.confirmed`, which tools give as an argument

    def call(self, args: Args) -> Call:
        return Call(self.name, dict(args))

    def read_call(self, call: Call) -> Call:
        """A call from a tool or from storage, with `confirmed` moved out of its arguments."""
        call = call.with_args({})
        if not self.confirmable or "confirmed" not in call.args:
            return call
        check(bool, confirmed := call.args["confirmed"], "'confirmed'")
        return call.with_args({"confirmed": None})._replace(confirmed=confirmed or call.confirmed)

    def tool_schema(self, *, closed: bool = False) -> dict[str, Any]:
        schema = json_schema(self.args, closed=closed)
        if self.confirmable:
            schema["properties"]["confirmed"] = json_schema(Confirmed)
        return schema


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
