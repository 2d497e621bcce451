"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.context import Context
from fairweather.core.handlers import handle, handle_found
from fairweather.core.replies import Result
from fairweather.weather import actions, manifest


def _alerts(ctx: Context, args: manifest.AlertsQuestion) -> Result:
    from fairweather.weather.alerts.action import alerts

    return alerts(ctx, args)


def _pin_place(ctx: Context, args: manifest.AlertsQuestion) -> manifest.AlertsQuestion:
    place = actions.look_up(ctx, {"place": args.get("place", "")})["place"]
    return args | {"place": place} if place else args


HANDLERS: tuple[Handler, ...] = (
    handle_found(manifest.GET, actions.get, actions.look_up, manifest.LocatedQuestion),
    handle(manifest.ALERTS, _alerts, _pin_place),
)
