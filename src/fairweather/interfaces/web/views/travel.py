"""Travel: the choices, and the ranking that they give."""

import re
from calendar import month_name
from datetime import date
from itertools import dropwhile
from typing import Any

from fairweather.agent.perceive import situation_of
from fairweather.agent.understanding import understand
from fairweather.core.replies import Line, Result, Span, capital, line, plain
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.interfaces.web.world_map import draw_map
from fairweather.language.time.wording import short_date
from fairweather.places.place import Place
from fairweather.travel.destinations.regions import FILES
from fairweather.travel.manifest import INTERESTS, Ranked
from fairweather.travel.memory import SUGGESTIONS
from fairweather.weather.model import SIMULATED
from fairweather.weather.providers.catalog import PROVIDERS
from fairweather.weather.units import percent, units_of
from fairweather.weather.wording import SIMULATED_NOTE

MONTHS = month_name[1:]
PERIODS = {
    "": "Next daytime",
    "right now": "Right now",
    "tomorrow": "Tomorrow",
    "this weekend": "This weekend",
    "the next 7 days": "The next 7 days",
    "next week": "Next week",
} | {f"in {month}": month for month in MONTHS}
REACHES = {
    "": "Any",
    "nearby": "Nearby",
    "2 hours drive": "A 2 hour drive",
    "4 hours drive": "A 4 hour drive",
    "3 hours flight": "A 3 hour flight",
    "6 hours flight": "A 6 hour flight",
}
PLAN_DAYS = (1, 2, 3, 5)
PREFERENCES = {
    "": "Pleasant",
    "warm and sunny": "Warm and sunny",
    "beach": "Beach",
    "cool": "Cool",
    "snow": "Snow",
    "ski": "Skiing",
}
STALE = "No weather service is answering, so some of these forecasts are old."


def page(visit: Visit) -> Shown:
    return {
        "regions": list(FILES),
        "periods": PERIODS,
        "preferences": PREFERENCES,
        "reaches": REACHES,
        "interests": {"": "Anything"} | {each: capital(each) for each in INTERESTS},
        "guide": Place.from_ref(visit.text("guide") or ""),
        "plan_days": () if _stay(visit) else PLAN_DAYS,
    }


def ranking(visit: Visit) -> Shown:
    question = _question(visit)
    result = visit.result("travel.best", offset=visit.number("offset"), **question)
    best = result.data
    return {
        "best": best,
        "question": question,
        "titles": (titles := visit.ctx.memory[SUGGESTIONS]),
        "added": _on_the_list(visit, titles),
        "dates": _dates(visit, best["ranking"][0]) if best["basis"] == "forecast" else "",
        "stale": STALE if best["stale"] else "",
        "map": draw_map(best["ranking"]),
        "units": units_of(visit.ctx),
        "percent": percent,
        "sources": _sources(best["sources"]) if best["basis"] == "forecast" else _last(result),
        "ref": lambda place: Place(**place).ref,
    }


def season(visit: Visit) -> Shown:
    wishes = {"place": visit.text("guide"), "prefer": visit.text("prefer")}
    if wishes["prefer"] in ("ski", "snow"):  # normals hold no snow
        del wishes["prefer"]
    return {"lines": visit.result("travel.season", **wishes).lines}


def plan(visit: Visit) -> Shown:
    stay = {"when": words} if (words := _stay(visit)) else {"days": visit.number("days") or 3}
    wishes = {"place": visit.text("guide"), "interest": visit.text("interest")}
    found = visit.read("travel.plan", **wishes, **stay)
    titles = [each["title"] for day in found["days"] for each in day["activities"]]
    return {"plan": found, "added": _on_the_list(visit, titles)}


def _exact_days(visit: Visit) -> str:
    return " to ".join(dict.fromkeys(filter(None, map(visit.text, ("first", "last")))))


def _stay(visit: Visit) -> str:
    """The days to plan, if the choices name a stay."""
    return _exact_days(visit) or "this weekend" * (visit.text("when") == "this weekend")


def _last(result: Result) -> list[Line]:
    """The sources of typical weather close its reply."""
    return list(dropwhile(lambda each: "Data: " not in plain([each]), result.lines))


def _question(visit: Visit) -> dict[str, Any]:
    lists = filter(None, (words.strip(" ,") for words in (visit.text("also") or "").split(";")))
    named = [place for words in lists for place in _places_in(visit, words)]
    places = [*visit.query.getlist("region"), *named]
    wishes = {name: visit.text(name) for name in ("when", "prefer", "within", "interest")}
    is_bounded = wishes["within"] or wishes["prefer"] == "ski"
    question = wishes | {
        "places": places or ([] if is_bounded else ["the world"]),
        "when": _exact_days(visit) or wishes["when"],
    }
    return {name: value for name, value in question.items() if value}


def _dates(visit: Visit, city: Ranked) -> str:
    """The days judged. "Tomorrow" is each city's own, which may be the user's today."""
    ends = dict.fromkeys([*city["days"][:1], *city["days"][-1:]])
    words = " to ".join(short_date(date.fromisoformat(day)) for day in ends)
    there = visit.ctx.clock.now().astimezone(Place(**city["place"]).zone).date()
    return words if there == visit.ctx.clock.today() else f"{words} in {city['place']['name']}"


def _on_the_list(visit: Visit, titles: list[str]) -> set[str]:
    if not titles:
        return set()
    where = {"state": "open", "any_of": [{"words": title} for title in titles]}
    return {task["title"] for task in visit.read("tasks.list", where=where, all=True)["tasks"]}


def _places_in(visit: Visit, words: str) -> list[str]:
    """Split as in a request, where "Italy, Spain" is two places and "Portland, Maine" one."""
    # With capitals, "nice" and "china" are taken for names.
    names = re.sub(r"(?<![^\s,])(?!(?:and|or) )\w", lambda first: first[0].upper(), words)
    calls = understand(f"best weather in {names}", situation_of(visit.ctx)).calls
    places: list[str] = calls[0].args.get("places", []) if calls else []
    return places if places and _words_of(" ".join(places)) == _words_of(words) else [words]


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold())) - {"and", "or", "the"}


def _sources(sources: list[str]) -> list[Line]:
    if SIMULATED in sources:
        return [line(Span(SIMULATED_NOTE, "warn"))]
    credits = ", ".join(each.credit for each in PROVIDERS if each.name in sources)
    return [line(Span(f"Data: {credits}", "faint"))]
