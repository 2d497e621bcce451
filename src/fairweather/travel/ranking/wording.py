"""A ranking in words and as a table."""

from collections.abc import Sequence
from typing import cast

from fairweather.core import layout
from fairweather.core.replies import Line, Span, Style, line, listed
from fairweather.places.place import Place, country_name
from fairweather.travel.ranking.order import RankedCity
from fairweather.travel.ranking.period import JudgedHours
from fairweather.travel.ranking.preferences import Preference
from fairweather.travel.ranking.scoring import label
from fairweather.weather.units import Units, percent
from fairweather.weather.wording import temperature_style

WIDTH, OTHER_COLUMNS = 80, 34  # the second leaves out the city, temperatures and sky
CLEAR_LEAD = 10  # points of one part of the score
CITY_STATES = ("HK", "MO", "SG", "MC", "GI", "VA")
SHORT_COUNTRIES = {"GB": "UK", "AE": "UAE"}  # in tables; others are cut to two letters if need be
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
    sky = f"{weather.condition} and dry"
    if weather.precipitation or any(day.precipitation for day in entry.stay.days):
        every = " an hour" if period.is_now else " a day" if len(entry.stay.days) > 1 else ""
        falling = "snow" if weather.snow * 2 > weather.precipitation else "rain"
        what = "" if falling in weather.condition else f" of {falling}"
        sky = f"{weather.condition} ({units.amount(weather.precipitation)}{what}{every})"
    return (
        f"{units.temperatures(weather.low, weather.high)}, {sky}, with"
        f" {percent(weather.humidity)} humidity and wind of {units.speed(weather.wind_speed)}"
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


def table(entries: Sequence[tuple[int, RankedCity]], units: Units) -> list[Line]:
    """Each entry comes with its position in the ranking."""
    ranges = [units.temperatures(entry.weather.low, entry.weather.high) for _, entry in entries]
    span = max(map(len, [*ranges, "Temp"]))
    room = WIDTH - OTHER_COLUMNS - span - max(len(entry.weather.condition) for _, entry in entries)
    names = [_fitted(entry.place, room) for _, entry in entries]
    width = max(map(len, [*names, "City"]))
    rain = "Rain/day" if any(len(entry.stay.days) > 1 for _, entry in entries) else "Rain"
    heading = [" " * 5, "City".ljust(width), "  Score", f"  {'Temp':>{span}}", f" {rain:>8}"]
    rows = [
        (
            Span(f"{position:>3}  ", "faint"),
            Span(name.ljust(width), "strong" if position == 1 else ""),
            Span(f"  {round(entry.score.value):>5}", _score_style(entry.score.value)),
            Span(f"  {degrees:>{span}}", temperature_style(weather.temperature)),
            _amount(weather.precipitation, units),
            f" {units.speed(weather.wind_speed):>8}",
            f"  {weather.condition}",
        )
        for (position, entry), name, degrees in zip(entries, names, ranges, strict=True)
        for weather in [entry.weather]
    ]
    return layout.table(rows, [*heading, f"  {'Wind':>7}", "  Sky"], (0, 2, 3, 4, 5))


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
    if round(best.score.value) == round(next_best.score.value):
        return f"{rival} is a close second."
    ours, theirs = (cast("dict[str, float]", each.score.parts) for each in (best, next_best))
    names = PART_NAMES | ({"precipitation": "snow"} if snow else {})
    leads = sorted(ours, key=lambda part: theirs[part] - ours[part])[:2]
    if clear := [names.get(part, part) for part in leads if ours[part] - theirs[part] > CLEAR_LEAD]:
        return f"It beats {rival} on {listed(clear)}."
    return f"{rival} comes next."


def _fitted(place: Place, room: int) -> str:
    """The country is shortened first, and then the city."""
    if len(name := city_name(place)) <= room and place.country not in SHORT_COUNTRIES:
        return name
    country = SHORT_COUNTRIES.get(place.country, place.country)
    ending = f", {country}" if country else ""
    room -= len(ending)
    return (place.name if len(place.name) <= room else f"{place.name[: room - 1]}…") + ending


def _amount(mm: float, units: Units) -> Span:
    text = units.amount(round(mm) if mm >= 10 else mm) if mm else "dry"
    return Span(f"  {text:>7}", "rain" if mm else "")


def _score_style(score: float) -> Style:
    return "good" if score >= 70 else "bad" if label(score) == "poor" else ""
