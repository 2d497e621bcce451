"""How a skill declares what it can do. Every interface is built from these declarations."""

from importlib import import_module
from typing import Any, Literal, NamedTuple, TypedDict

from fairweather.core.settings import Setting

Effect = Literal["read", "write", "destructive"]


class Nothing(TypedDict):
    """The arguments of an action that takes none."""


class Action(NamedTuple):
    """`handler` and `pin` are "module:function" names, imported only when the action runs.

    The handler takes the context and the checked arguments, and returns a Result. If the action
    writes, it runs inside a transaction and must not use the network. `pin` takes the same two
    and returns the arguments with places looked up; it runs first, outside the transaction, and
    a watch stores what it returns.
    """

    name: str
    summary: str
    effect: Effect
    handler: str
    args: type = Nothing
    result: type = Nothing
    examples: tuple[str, ...] = ()
    pin: str | None = None
    phrases: tuple[str, ...] = ()  # for plugins: "look up the film {title}"
    spoken_only: bool = False  # part of a conversation's workings, so no tool offers it


class Skill(NamedTuple):
    name: str
    summary: str
    actions: tuple[Action, ...]
    settings: tuple[Setting[Any], ...] = ()


def load(target: str) -> Any:
    """The object named by "module:attribute"."""
    module, _, attribute = target.partition(":")
    return getattr(import_module(module), attribute)
