"""A ranking in words."""

from collections.abc import Sequence
from typing import cast

from fairweather.core.replies import Line, Span, counted, line, listed
from fairweather.places.place import Place, country_name
from fairweather.travel.destinations.reach import Journey
from fairweather.travel.ranking.order import RankedCity
from fairweather.travel.ranking.period import JudgedHours
from fairweather.travel.ranking.preferences import Preference
from fairweather.travel.ranking.scoring import label
from fairweather.travel.ranking.typical import Typical
from fairweather.weather.units import MM_IN_INCH, Units, percent

CLEAR_LEAD = 10  # points of one part of the score
CITY_STATES = ("HK", "MO", "SG", "MC", "GI", "VA")
PART_NAMES = {"sky": "sunshine", "precipitation": "rain"}


def city_name(place: Place) -> str:
    """Such as "Lisbon, Portugal" or "Portland, Maine"."""
    within = place.region if place.country == "US" else country_name(place.country)
    name = place.short_name
    is_plain = not within or within in name or place.country in CITY_STATES
    return name if is_plain else f"{name}, {within}"


def in_figures(entry: RankedCity, period: JudgedHours, units: Units) -> str:
    """Such as "19 to 23°C, clear and dry, with 50% humidity and wind of 10 km/h"."""
    weather = entry.weather
    if entry.typical:
        return f"typically {typically(entry.typical, units)}"
    lying = "" if entry.snow_depth is None else f"{depth(entry.snow_depth, units)} of snow, "
    sky = f"{weather.condition} and dry"
    if weather.precipitation or any(day.precipitation for day in entry.stay.days):
        every = " an hour" if period.is_now else " a day" if len(entry.stay.days) > 1 else ""
        falling = "snow" if weather.snow * 2 > weather.precipitation else "rain"
        what = "" if falling in weather.condition else f" of {falling}"
        sky = f"{weather.condition} ({units.amount(weather.precipitation)}{what}{every})"
    return (
        f"{lying}{units.temperatures(weather.low, weather.high)}, {sky}, with"
        f" {percent(weather.humidity)} humidity and wind of {units.speed(weather.wind_speed)}"
    )


def typically(usual: Typical, units: Units) -> str:
    """Such as "8 to 17°C, with 58 mm of rain a month on 7 days and 6 hours of sun a day"."""
    day = usual.average_day
    falling = "rain and snow" if day.snow else "rain"
    wet = f" on {counted(days, 'day')}" if (days := round(usual.wet_days or 0)) else ""
    rain = f"{month_of_rain(usual.rain, units)} of {falling} a month{wet}"
    sun = f" and {counted(round(usual.sun_hours), 'hour')} of sun a day" if usual.sun_hours else ""
    warmth = units.temperatures(day.low, day.high)
    return f"{warmth}, with {rain if round(usual.rain) else 'no rain'}{sun}"


def month_of_rain(mm: float, units: Units, *, bare: bool = False) -> str:
    number = f"{mm / MM_IN_INCH:.1f}" if units.imperial else f"{mm:.0f}"
    return number if bare else f"{number} {units.amount_unit}"


def depth(metres: float, units: Units) -> str:
    return f"{metres * 1000 / MM_IN_INCH:.0f} in" if units.imperial else f"{metres * 100:.0f} cm"


def hours_of(journey: Journey) -> str:
    """Such as "1h 40m", to ten minutes, since it is an estimate."""
    hours, tens = divmod(max(1, round((journey.hours or 0) * 6)), 6)
    return f"{hours}h {tens}0m".removesuffix(" 00m") if hours else f"{tens}0 min"


def standing(
    entry: RankedCity, entries: Sequence[RankedCity], period: JudgedHours, preference: Preference
) -> str:
    """Why a place is where it is in the ranking."""
    best, score, name = entries[0], entry.score, entry.place.short_name
    if entry is best:
        return reason(entries, period, preference)
    drawback = f" The drawback: {score.held_back_by}." if score.held_back_by else ""
    return (
        f"{name} is number {entries.index(entry) + 1} of {len(entries)}, scoring"
        f" {round(score.value)} ({label(score.value)}):"
        f" {in_figures(entry, period, preference.units)}.{drawback}"
        f" {best.place.short_name} is first, scoring {round(best.score.value)}:"
        f" {in_figures(best, period, preference.units)}."
    )


def reason(entries: Sequence[RankedCity], period: JudgedHours, preference: Preference) -> str:
    best, *others = entries
    score, figures = best.score, in_figures(best, period, preference.units)
    if others and (extreme := preference.extreme):
        ties = extreme.figure(best.weather) == extreme.figure(others[0].weather)
        rank = (
            f"ties for {extreme.name}, and has the best score" if ties else f"is the {extreme.name}"
        )
        return f"{best.place.short_name} {rank}: {figures}."
    sentences = [
        f"{best.place.short_name} scores {round(score.value)} out of 100"
        f" ({label(score.value)}): {figures}."
    ]
    if score.held_back_by:
        on_some = " on its worst day" if len(best.stay.days) > 1 else ""
        sentences.append(f"The drawback{on_some}: {score.held_back_by}.")
    if others:
        sentences.append(_lead(best, others[0], preference.falling == "snow"))
    return " ".join(sentences)


def region_lines(bests: Sequence[tuple[str, RankedCity]]) -> list[Line]:
    return [
        line(
            f"Best in {name}: ",
            Span(city_name(entry.place), "strong"),
            f" ({round(entry.score.value)}, {label(entry.score.value)})",
        )
        for name, entry in bests
    ]


def _lead(best: RankedCity, next_best: RankedCity, snow: bool) -> str:
    rival = next_best.place.short_name
    if best.score.value < next_best.score.value:  # they are in order of distance
        return f"{rival} is further, but scores {round(next_best.score.value)}."
    if round(best.score.value) == round(next_best.score.value):
        return f"{rival} is a close second."
    ours, theirs = (cast("dict[str, float]", each.score.parts) for each in (best, next_best))
    names = PART_NAMES | ({"precipitation": "snow"} if snow else {})
    leads = sorted(ours, key=lambda part: theirs[part] - ours[part])[:2]
    if clear := [names.get(part, part) for part in leads if ours[part] - theirs[part] > CLEAR_LEAD]:
        return f"It beats {rival} on {listed(clear)}."
    return f"{rival} comes next."
