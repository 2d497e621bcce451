"""Gathers things to do from the bundle, Wikivoyage or the user's model, and shows them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, ServiceError
from fairweather.core.replies import Line, Span, line
from fairweather.places.place import Place
from fairweather.travel.destinations.cities import bundled_city
from fairweather.travel.manifest import Credit
from fairweather.travel.memory import SUGGESTIONS
from fairweather.travel.sights.activities import USUAL_COUNT, Activity

NAME_WIDTH = 64  # what leaves room for "outdoors" within 80 columns


class Things(NamedTuple):
    activities: Sequence[Activity] = ()
    credit: Credit | None = None
    trouble: str | None = None  # why Wikivoyage gave none, as a sentence without its full stop

    def to_data(self) -> dict[str, Any]:
        activities = [activity.to_data() for activity in self.activities]
        credit = {"credit": self.credit} if self.credit and activities else {}
        return {"activities": activities, **credit}


def how_many(args: Mapping[str, Any]) -> tuple[int, int]:
    """The count and the offset."""
    count = args.get("count", USUAL_COUNT)
    if count < 0:
        raise FairweatherError(f"I can't list {count} things to do. Ask for one or more.")
    return count, args.get("offset", 0)


def from_bundle(place: Place) -> Things | None:
    city = bundled_city(place)
    return Things(city.activities) if city else None


def from_wikivoyage(ctx: Context, place: Place, seconds: float) -> Things:
    if ctx.demo:
        return Things(trouble="The demo does not read Wikivoyage")
    from fairweather.travel.sights.wikivoyage import credit_for, guide_to

    try:
        guide = guide_to(ctx, place, seconds)
    except ServiceError as error:
        return Things(trouble=str(error).removesuffix("."))
    if guide is None or not guide.activities:
        return Things(trouble=f"Wikivoyage lists no sights for {place.short_name}")
    return Things(guide.activities, credit_for(ctx, guide))


def numbered(ctx: Context, place: Place, activities: Sequence[Activity]) -> list[Line]:
    """Also remembers them, so that "add 2 to my list" means the second."""
    ctx.memory[SUGGESTIONS] = [activity.title_in(place) for activity in activities]
    digits = len(str(len(activities)))
    width = min(NAME_WIDTH, max((len(activity.name) for activity in activities), default=0))
    return [
        line(
            Span(f"  {number:>{digits}}. ", "faint"),
            activity.name.ljust(width),
            Span("  outdoors" if activity.outdoor else "  indoors", "faint"),
        )
        for number, activity in enumerate(activities, 1)
    ]


def shortfall(activities: Sequence[Activity], count: int) -> list[str]:
    if 0 < len(activities) < count:
        return [f"You asked for {count:,}, and I have only {len(activities)} to suggest."]
    return []


def credit_lines(things: Things) -> list[Line]:
    if not (things.activities and (credit := things.credit)):
        return []
    text = f"From Wikivoyage's guide to {credit['title']} ({credit['licence']}):"
    return [line(Span(f"{text} {credit['url']}", "faint"))]


def note_lines(notes: Sequence[str]) -> list[Line]:
    return [line(Span(note, "warn")) for note in notes]
