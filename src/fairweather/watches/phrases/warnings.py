"""Takes from a request for a warning the words that say how and where, leaving its condition."""

from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.language.engine.request import Request
from fairweather.language.engine.said import Said
from fairweather.language.engine.slots import count
from fairweather.places.trips import Trip, trips
from fairweather.watches.awaited import ON_MY_COMMUTE

DAYS_IN_A_SPELL = 3
SHORTLY = "30 minutes"


class Terms(NamedTuple):
    rest: Request
    condition: str = ""  # in place of what is left of the words
    ending: str = ""  # follows the condition
    on_trip: bool = False
    is_official: bool = False


def coming_trip(ctx: Context, place: str) -> Trip | None:
    coming = (trip for trip in trips(ctx) if trip.last_day >= ctx.clock.today())
    return next((trip for trip in coming if place.lower() in trip.place.full_name.lower()), None)


def terms_of(said: Said, awaited: Request) -> Terms:
    def cut(template: str) -> Request | None:
        nonlocal awaited
        if not (found := awaited.find(template)):
            return None
        taken = awaited.about(awaited.words.part(*found))
        awaited = awaited.about(awaited.words.without(awaited.words.spans[slice(*found)]))
        return taken

    is_official, on_trip = bool(cut("<official_warnings>")), bool(cut("<on_my_trip>"))
    ending, condition = f" {ON_MY_COMMUTE}" * bool(cut("<on_my_commute>")), ""
    if spell := cut("<dry_spell>"):
        number = spell.find("<number>")
        days = count(spell.words.part(*number), said.situation) if number else DAYS_IN_A_SPELL
        condition = f"{days or 0} dry days in a row"
    is_imminent = bool(awaited.find("<about_to>") or said.hint("shortly"))
    if lead := said.take("lead") or SHORTLY * is_imminent:
        ending += f", {lead} ahead"
    return Terms(awaited, condition, ending, on_trip, is_official)
