"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle_found
from fairweather.travel import manifest
from fairweather.travel.destinations import scope
from fairweather.travel.ranking import best
from fairweather.travel.sights import actions

HANDLERS: tuple[Handler, ...] = (
    handle_found(manifest.BEST, best.best, scope.look_up, manifest.LocatedBest),
    handle_found(manifest.SIGHTS, actions.sights, actions.look_up, manifest.LocatedSights),
)
