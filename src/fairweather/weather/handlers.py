"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle_found
from fairweather.weather import actions, manifest

HANDLERS: tuple[Handler, ...] = (
    handle_found(manifest.GET, actions.get, actions.look_up, manifest.LocatedQuestion),
)
