"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle
from fairweather.planner import availability, brief, explain, manifest, outings, wishes

HANDLERS: tuple[Handler, ...] = (
    handle(manifest.BRIEF, brief.brief),
    handle(manifest.OUTSIDE, outings.outside, outings.look_up),
    handle(manifest.WHEN, outings.when, outings.look_up),
    handle(manifest.EXPLAIN, explain.explain),
    handle(manifest.REJECT, wishes.reject),
    handle(manifest.KEEP, wishes.keep),
    handle(manifest.RELEASE, wishes.release),
    handle(manifest.HOURS, availability.hours),
    handle(manifest.TRIP, availability.trip, outings.look_up),
    handle(manifest.END_TRIP, availability.end_trip),
)
