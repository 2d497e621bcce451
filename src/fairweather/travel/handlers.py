"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle_found
from fairweather.travel import best, manifest, scope, sights

HANDLERS: tuple[Handler, ...] = (
    handle_found(manifest.BEST, best.best, scope.look_up, manifest.LocatedBest),
    handle_found(manifest.SIGHTS, sights.sights, sights.look_up, manifest.LocatedSights),
)
