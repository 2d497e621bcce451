"""Stands between dispatch and a plugin's functions: a crash or a bad result fails one request."""

import json
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from fairweather.core.actions import Handler, Nothing
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.plugins.declarations import Action
from fairweather.core.replies import Result, line
from fairweather.core.shapes import check


def guarded(action: Action) -> Handler:
    run = partial(_call, _checked_result, action, action.handler)
    look_up = partial(_call, _checked_args, action, action.pin) if action.pin else None
    return Handler(action.name, run, look_up, action.args)


def _call(
    checked: Callable[[Action, Any], Any], action: Action, target: str, ctx: Context, args: Any
) -> Any:
    try:
        return checked(action, resolve_name(target)(ctx, args))
    except FairweatherError:
        raise
    except (Exception, SystemExit) as error:
        if ctx.wiring.environ.get("FAIRWEATHER_DEBUG"):
            import traceback

            traceback.print_exc()
        raise FairweatherError(  # the error's own text might hold a key
            f"The plugin's action {action.name} failed with {type(error).__name__}. "
            "Run it again with FAIRWEATHER_DEBUG=1 to see where."
        ) from error


def _checked_result(action: Action, result: Any) -> Result:
    if not isinstance(result, Result):
        raise FairweatherError(f"The plugin's action {action.name} did not return a Result.")
    shape = dict[str, Any] if action.result is Nothing else action.result
    given = result.lines.splitlines() if isinstance(result.lines, str) else result.lines
    lines = [line(each) if isinstance(each, str) else line(*each) for each in given]
    return Result(_fitted(action, shape, result.data), lines, result.offer)


def _checked_args(action: Action, args: Any) -> Any:
    return _fitted(action, action.args, args)


def _fitted(action: Action, shape: Any, value: Any) -> Any:
    try:
        value = json.loads(json.dumps(value, allow_nan=False))
        check(shape, value, "its fields")
    except (FairweatherError, TypeError, ValueError) as error:
        raise FairweatherError(
            f"The plugin's action {action.name} returned what it did not declare: {error}"
        ) from error
    return value
