"""Ties an action to the functions that run it, so that mypy checks them against its arguments."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from fairweather.core.actions import Action, Args, Handler
from fairweather.core.context import Context
from fairweather.core.replies import Result

Found = TypeVar("Found", bound=Mapping[str, object])


def handle(
    action: Action[Args],
    run: Callable[[Context, Args], Result],
    look_up: Callable[[Context, Args], Args] | None = None,
) -> Handler:
    """If the action writes, `run` is inside a transaction and must not use the network.

    `look_up` may. It runs first, and returns the arguments with their places made definite.
    """
    return Handler(action.name, run, look_up, action.args)


def handle_found(
    action: Action[Args],
    run: Callable[[Context, Found], Result],
    look_up: Callable[[Context, Args], Found],
    found: type[Found],
) -> Handler:
    """As `handle`, for a look-up whose result, `found`, holds more than the arguments."""
    return Handler(action.name, run, look_up, found)
