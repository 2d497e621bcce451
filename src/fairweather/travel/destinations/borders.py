"""Whether a place lies in a region, part, country, state or town that was named."""

from collections.abc import Callable

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.places.place import Place
from fairweather.places.spelling import bare_region
from fairweather.travel.destinations.cities import SAME_CITY_KM
from fairweather.travel.destinations.parts import find_part
from fairweather.travel.destinations.regions import WORLD, find_region, spans_countries

Test = Callable[[Place], bool]

BY_ZONE = {
    "Europe": "Europe",
    "Atlantic": "Europe",
    "Arctic": "Europe",
    "America": "North America",
    "Africa": "Africa",
    "Indian": "Africa",
    "Australia": "Oceania",
    "Pacific": "Oceania",
}
BY_COUNTRY = {
    "South America": "AR BO BR CL CO EC FK GF GY PE PY SR UY VE",
    "the Middle East": "AE BH IL IQ IR JO KW LB OM PS QA SA SY YE",
    "North America": "US BM",
    "Africa": "CV",
    "Asia": "MV",
    "Europe": "CY",
}
# A part has no borders here, so it is the surroundings of its towns.
WIDE_PART_KM, SMALL_PART_KM, ISLAND_KM = 150, 35, 60


def region_of(place: Place) -> str:
    listed = (name for name, codes in BY_COUNTRY.items() if place.country in codes.split())
    return next(listed, None) or BY_ZONE.get(place.timezone.partition("/")[0], "Asia")


def inside(ctx: Context, words: str) -> Test:
    from fairweather.places.gazetteer import cities_of, find_country
    from fairweather.places.resolve import resolve

    if region := find_region(words):
        return lambda place: region in (WORLD, region_of(place))
    if part := find_part(words):
        towns = part.places(seaside=False)
        km = WIDE_PART_KM if len({town.country for town in towns}) > 1 else SMALL_PART_KM
        return lambda place: any(
            place.country == town.country and place.km_from(town) < km for town in towns
        )
    if spans_countries(words):
        raise FairweatherError(f"I don't know the bounds of '{words}'. Name its countries.")
    if country := find_country(words):
        return lambda place: place.country == country
    if state := {(each.country, bare_region(each.region)) for each in cities_of(words, 2)}:
        return lambda place: (place.country, bare_region(place.region)) in state
    town = resolve(ctx, words).place
    return lambda place: place.km_from(town) <= (ISLAND_KM if town.stands_for else SAME_CITY_KM)
