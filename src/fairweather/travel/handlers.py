"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle, handle_found
from fairweather.travel import itinerary, manifest
from fairweather.travel.destinations import selection
from fairweather.travel.ranking import best
from fairweather.travel.seasons import season
from fairweather.travel.sights import actions

HANDLERS: tuple[Handler, ...] = (
    handle_found(manifest.BEST, best.best, selection.look_up, manifest.LocatedBest),
    handle_found(manifest.SIGHTS, actions.sights, actions.look_up, manifest.LocatedSights),
    handle(manifest.PLAN, itinerary.plan),
    handle(manifest.SEASON, season.season),
)
