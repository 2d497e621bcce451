"""Puts cities in order of their weather."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.places.place import Place
from fairweather.travel.manifest import Ranked
from fairweather.travel.ranking.figures import Figures, averaged
from fairweather.travel.ranking.period import JudgedHours, Stay
from fairweather.travel.ranking.preferences import Preference
from fairweather.travel.ranking.scoring import Score, label, score_days, tie_break
from fairweather.weather.model import Forecast
from fairweather.weather.sources.forecasts import forecasts_for


class RankedCity(NamedTuple):
    forecast: Forecast
    stay: Stay
    weather: Figures  # an average day of the stay
    score: Score

    @property
    def place(self) -> Place:
        return self.forecast.place

    def to_data(self) -> Ranked:
        return {
            "place": self.place.to_data(),
            "score": self.score.value,
            "label": label(self.score.value),
            "parts": self.score.parts,
            "held_back_by": self.score.held_back_by,
            "figures": self.weather.to_data(),
            "days": [day.isoformat() for day in self.stay.dates],
        }


class Ranking(NamedTuple):
    entries: list[RankedCity]  # best first, and never empty
    skipped: list[Place]
    horizon: date  # no later day was judged


def rank(
    ctx: Context, places: Sequence[Place], period: JudgedHours, preference: Preference
) -> Ranking:
    """Cities that tie in every way keep their order, which for a region is the most visited."""
    forecasts = forecasts_for(ctx, places, through=period.last_needed)
    horizon = period.horizon(forecasts.values())
    entries = [
        RankedCity(forecast, stay, averaged(stay.days), score_days(stay.days, preference))
        for forecast in forecasts.values()
        if (stay := period.stay(forecast, horizon))
    ]
    if not entries:
        where = places[0].full_name if len(places) == 1 else "every one of those places"
        raise FairweatherError(f"The forecast for {where} has gaps then, so I can't judge it.")
    entries.sort(key=lambda entry: (-entry.score.value, tie_break(entry.weather, preference)))
    if extreme := preference.extreme:
        entries.sort(key=lambda entry: extreme.figure(entry.weather))
    judged = {entry.place for entry in entries}
    return Ranking(entries, [place for place in places if place not in judged], horizon)
