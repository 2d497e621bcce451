"""What a plugin declares. `fairweather.plugin` gives it these names."""

from typing import Any, NamedTuple

from fairweather.core.actions import Effect, Nothing
from fairweather.core.settings import Setting


class Action(NamedTuple):
    """`handler` and `pin` are "module:function" names, imported only when the action runs.

    The handler takes the context and the checked arguments, and returns a Result. If the action
    writes, it runs inside a transaction and must not use the network. `pin` is its look-up: it
    takes the same two, runs first, and returns the arguments to use, which a watch stores.
    """

    name: str
    summary: str
    effect: Effect
    handler: str
    args: type = Nothing
    result: type = Nothing
    examples: tuple[str, ...] = ()
    pin: str | None = None
    phrases: tuple[str, ...] = ()  # "look up the film {title}"
    spoken_only: bool = False  # no tool offers it


class Skill(NamedTuple):
    name: str
    summary: str
    actions: tuple[Action, ...]
    settings: tuple[Setting[Any], ...] = ()
