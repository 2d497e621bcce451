"""Travel: the choices, and the ranking that they give."""

from datetime import timedelta
from typing import Any

from fairweather.core.calls import Call
from fairweather.core.dispatch import perform
from fairweather.core.replies import Line, Span, line
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.interfaces.web.world_map import draw_map
from fairweather.travel.regions import FILES
from fairweather.weather.model import SIMULATED
from fairweather.weather.providers.catalog import PROVIDERS
from fairweather.weather.units import percent, units_of
from fairweather.weather.wording import SIMULATED_NOTE, short_day

PERIODS = {
    "": "Next daytime",
    "right now": "Right now",
    "tomorrow": "Tomorrow",
    "this weekend": "This weekend",
    "the next 7 days": "The next 7 days",
    "next week": "Next week",
}
PREFERENCES = {
    "": "Pleasant",
    "warm and sunny": "Warm and sunny",
    "beach": "Beach",
    "cool": "Cool",
    "snow": "Snow",
}
STALE = "No weather service is answering, so some of these forecasts are old."


def page(visit: Visit) -> Shown:
    today = visit.ctx.clock.today()
    days = [today + timedelta(days=ahead) for ahead in range(2, 8)]
    return {
        "regions": list(FILES),
        "periods": PERIODS | {str(day): short_day(day, today) for day in days},
        "preferences": PREFERENCES,
    }


def ranking(visit: Visit) -> Shown:
    question = _question(visit)
    best = perform(
        visit.ctx, Call("travel.best", question | {"offset": visit.number("offset")})
    ).data
    return {
        "best": best,
        "question": question,
        "titles": visit.ctx.memory.suggestions,
        "map": draw_map(best["ranking"]),
        "units": units_of(visit.ctx),
        "percent": percent,
        "sources": _sources(best["sources"], best["stale"]),
    }


def _question(visit: Visit) -> dict[str, Any]:
    named = (visit.text("also") or "").split(";")
    places = [*visit.query.getlist("region"), *filter(None, map(str.strip, named))]
    question = {"places": places or ["the world"]}
    return question | {name: text for name in ("when", "prefer") if (text := visit.text(name))}


def _sources(sources: list[str], stale: bool) -> list[Line]:
    if SIMULATED in sources:
        return [line(Span(SIMULATED_NOTE, "warn"))]
    credits = ", ".join(each.credit for each in PROVIDERS if each.name in sources)
    return [*[line(Span(STALE, "warn"))] * stale, line(Span(f"Data: {credits}", "faint"))]
