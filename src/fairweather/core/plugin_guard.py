"""Stands between dispatch and a plugin's functions: a crash or a bad result fails one request."""

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from fairweather.core.actions import Action, Nothing, load
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Result, line
from fairweather.core.shapes import check

if TYPE_CHECKING:
    from fairweather.core.context import Context


def guarded(action: Action) -> Action:
    """Actions name their functions, so these names lead to `__getattr__` below."""
    return action._replace(
        handler=f"{__name__}:handler {action.name} {action.handler}",
        pin=action.pin and f"{__name__}:pin {action.name} {action.pin}",
        examples=tuple(action.examples or action.phrases),
    )


def __getattr__(name: str) -> Callable[["Context", dict[str, Any]], Any]:
    match name.split():
        case ["handler", action, target]:
            return partial(_call, _checked_result, action, target)
        case ["pin", action, target]:
            return partial(_call, _checked_args, action, target)
    raise AttributeError(name)


def _call(
    checked: Callable[[Action, Any], Any],
    name: str,
    target: str,
    ctx: "Context",
    args: dict[str, Any],
) -> Any:
    action = ctx.registry.action(name)
    try:
        return checked(action, load(target)(ctx, args))
    except FairweatherError:
        raise
    except (Exception, SystemExit) as error:
        if ctx.wiring.environ.get("FAIRWEATHER_DEBUG"):
            import traceback

            traceback.print_exc()
        raise FairweatherError(  # the error's own text might hold a key
            f"The plugin's action {name} failed with {type(error).__name__}. "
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
