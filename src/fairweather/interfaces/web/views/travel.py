"""Travel: the choices, and the ranking that they give."""

import re
from datetime import timedelta
from typing import Any

from fairweather.agent.perceive import situation_of
from fairweather.agent.understanding import understand
from fairweather.core.replies import Line, Span, line
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.interfaces.web.world_map import draw_map
from fairweather.travel.destinations.regions import FILES
from fairweather.travel.memory import SUGGESTIONS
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
    best = visit.read("travel.best", offset=visit.number("offset"), **question)
    return {
        "best": best,
        "question": question,
        "titles": visit.ctx.memory[SUGGESTIONS],
        "map": draw_map(best["ranking"]),
        "units": units_of(visit.ctx),
        "percent": percent,
        "sources": _sources(best["sources"], best["stale"]),
    }


def _question(visit: Visit) -> dict[str, Any]:
    lists = filter(None, (words.strip(" ,") for words in (visit.text("also") or "").split(";")))
    named = [place for words in lists for place in _places_in(visit, words)]
    places = [*visit.query.getlist("region"), *named]
    question = {"places": places or ["the world"]}
    return question | {name: text for name in ("when", "prefer") if (text := visit.text(name))}


def _places_in(visit: Visit, words: str) -> list[str]:
    """Split as in a request, where "Italy, Spain" is two places and "Portland, Maine" one."""
    # With capitals, "nice" and "china" are taken for names.
    names = re.sub(r"(?<![^\s,])(?!(?:and|or) )\w", lambda first: first[0].upper(), words)
    calls = understand(f"best weather in {names}", situation_of(visit.ctx)).calls
    places: list[str] = calls[0].args.get("places", []) if calls else []
    return places if places and _words_of(" ".join(places)) == _words_of(words) else [words]


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold())) - {"and", "or", "the"}


def _sources(sources: list[str], stale: bool) -> list[Line]:
    if SIMULATED in sources:
        return [line(Span(SIMULATED_NOTE, "warn"))]
    credits = ", ".join(each.credit for each in PROVIDERS if each.name in sources)
    return [*[line(Span(STALE, "warn"))] * stale, line(Span(f"Data: {credits}", "faint"))]
