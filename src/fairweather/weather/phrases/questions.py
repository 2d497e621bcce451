"""Questions about the weather. Each place, time and subject that one names gets its answer."""

import re
from collections.abc import Iterator
from typing import Any, TypedDict, cast

from fairweather.core.errors import NotUnderstood
from fairweather.language.engine.reading import Reading, acting
from fairweather.language.engine.request import Request
from fairweather.language.engine.said import Said
from fairweather.language.engine.situation import Situation
from fairweather.language.engine.slots import without_times
from fairweather.language.engine.words import Span, Words
from fairweather.language.lexicon import PARTS
from fairweather.places.phrases import names
from fairweather.places.phrases.slots import (
    SURE_OF_A_PLACE,
    WORLD_FAMOUS,
    familiarity,
    is_region,
    is_taught,
)
from fairweather.weather.manifest import ALERTS, GET, AlertsQuestion, WeatherQuestion
from fairweather.weather.phrases import decisions, operations

BORNE = {3: 8, 2: 4, 1: 0}  # unread words, by how sure the cue is
MOST_ANSWERS = 4
# The answer to each of these also answers those that follow it.
COVERS = {
    "umbrella": ("rain", "storm"),
    "clothes": ("temperature", "hot", "warm", "cold", "wind", "rain"),
    "rainfall": ("rain",),
    "uv": ("sun",),
    "sunrise": ("sun",),
    "sunset": ("sun",),
    "frost": ("cold", "temperature"),
    "temperature": ("hot", "warm", "cold"),
    "sun": ("cloud",),
    "rain": ("dry",),
    "storm": ("rain",),
    "thunder": ("rain", "storm"),
    "gusts": ("wind",),
    "pollen": ("temperature",),  # "high"
    "snow_depth": ("snow",),
    "ice": ("frost",),
}
LACKING = {
    "<sea_warmth>": "the sea's temperature, or of any other water's",
    "<sea_state>": "tides, waves or river levels",
    "<night_sky>": "the moon or the aurora",
    "<other_risk>": "fire danger, avalanches, mould or soil moisture",
}


class Manner(TypedDict, total=False):
    units: str
    wind_unit: str
    chart: bool
    trip: bool


def ask(said: Said) -> Reading | None:
    request = said.request
    if lacking := _lacking(request):
        return Reading(refusal=lacking, is_understood=True)
    topics = _topics(said)
    doing = decisions.taken(said, topics)
    cue = _cue(said, doing)
    if not cue or request.after("<explaining>") or not _is_asking(said, cue):
        return None
    places, whens = _places(said), said.take_all("when") or [_time_implied(request)]
    is_aimed = doing or said.peek("trip") or request.find("<of_days>")
    if doing and request.after("<telling_of_a_commute>"):
        return None
    if cue == 1 and not is_aimed and not _is_about_outdoors(said, places[0], whens[0]):
        return None
    if "alerts" in topics:
        return _alerts(said, places, whens)
    is_placed = cue == 1 and not doing and request.after("<asking>") and (places[0] or whens[0])
    said.bears = 3 if said.is_vouched_for else max(BORNE[cue], bool(is_placed))
    shared = _manner(said) | doing
    subjects = [{}] if "activity" in doing else _subjects(said, topics)
    asked = operations.questions(said, shared, places, whens, subjects)
    if len(asked) > MOST_ANSWERS:
        return Reading(refusal=f"That is {len(asked)} questions. Ask up to {MOST_ANSWERS} at once.")
    return acting(*map(GET.call, asked)) if asked else None


def _cue(said: Said, doing: WeatherQuestion) -> int:
    request, cues = said.request, [*said.hints("cue"), int(bool(doing))]
    if said.hint("worn") and request.find("<wear>"):
        cues.append(2)
    if said.hint("figured") and request.find(
        "(<it_will>|it) [next|last] <comparison>|<measure_noun>|of rain"
    ):
        cues.append(2)
    return 3 if said.is_vouched_for else max(cues)


def _lacking(request: Request) -> str | None:
    """A refusal, since any other weather would pass for the answer."""
    if not request.has("<lacking_word>") or request.after("<chore> !(me|us|the)"):
        return None
    named = (what for template, what in LACKING.items() if request.find(template))
    return next((f"I have no forecast of {what}." for what in named), None)


def _alerts(said: Said, places: list[str | None], whens: list[str | None]) -> Reading:
    said.bears = 2
    said.take_all("asks")  # "coming", "when": every warning is given with its times
    when = {"when": whens[0]} if whens[0] not in (None, "now") and not whens[1:] else {}
    asked = (when | ({"place": place} if place else {}) for place in places)
    return acting(*(ALERTS.call(cast(AlertsQuestion, each)) for each in asked))


def _manner(said: Said) -> WeatherQuestion:
    request, shared = said.request, WeatherQuestion()
    if request.find("<past>") and not request.find("i was"):
        shared["past"] = True
    is_open = said.hint("open") or said.is_vouched_for or request.find("too <too> (to|for)")
    is_closed = request.after("<yes_or_no>") or decisions.opens_with_may_we(request)
    if is_closed and (said.peek("condition") or not is_open):
        shared["yes_or_no"] = True
    return shared | cast(WeatherQuestion, said.args(Manner))


def bare_place(said: Said) -> Reading | None:
    """ "Tokyo", or "Paris tomorrow"."""
    place = said.take("place")
    if not place or said.parse.passed or said.request.is_wish:
        return None
    is_sure = said.request.find("%postcode") or familiarity(place) >= SURE_OF_A_PLACE
    if not (is_sure or is_taught(place, said.situation)):
        return None
    return acting(GET.call(_given(place, said.take("when"))))


def places(request: Request) -> Iterator[tuple[Span, tuple[str, ...]]]:
    """Each place that is asked about. Both parts of "in Ohio, is Dover wet" give Dover, Ohio."""
    request = request.about(without_times(request).without(decisions.spans(request)))
    found = names.find_names(request, "<weather_talk>")
    if not (best := names.likeliest(found)):
        return
    whole = names.with_its_region(best, found, request)
    is_qualified = whole.text != best.text or whole.start != best.start
    for name in (each for each in found if each.weight):
        if is_qualified:
            yield names.span_of(name, request), (whole.text,)
        elif name == best or (_is_listed(request) and familiarity(name.text) >= SURE_OF_A_PLACE):
            yield names.span_of(name, request), _each_place(name)


def _is_listed(request: Request) -> bool:
    return bool(request.find("and|or|than|versus|vs|compared?"))


def limit(words: Words, situation: Situation) -> str | None:
    """ "Humidity be above 80": a figure or a grade for any measure."""
    request = Request(words, situation)
    if not request.is_all("<limit>"):
        return None
    from fairweather.language.conditions.find import read_conditions

    links = request.book.words("<link>")
    text = " ".join(words.phrase(at, at + 1) for at, k in enumerate(words.keys) if k not in links)
    text = re.sub(r"^(reach|hit)\w*", "at least", re.sub(r"^exceeds?", "above", text))
    try:
        read_conditions(text)
    except NotUnderstood:
        return None
    return text


def _each_place(name: names.Name) -> tuple[str, ...]:
    """ "Concord, Utah" is one place, though the gazetteer may know only other Concords."""
    town, _, region = (part.strip() for part in name.text.partition(","))
    if region and familiarity(town) < WORLD_FAMOUS and is_region(region) and not is_region(town):
        return (name.text,)
    listed = names.several(name)
    is_a_list = len(listed) > 1 and all(familiarity(each) >= SURE_OF_A_PLACE for each in listed)
    return tuple(listed) if is_a_list else (name.text,)


def _places(said: Said) -> list[str | None]:
    if coordinates := said.take("coordinates"):
        return [coordinates.partition(" ")[2]]
    named: list[str | None] = []
    for value in said.take_all("place"):
        if isinstance(value, tuple):
            named += value
        elif value.lower() in ("home", "here") or is_taught(value, said.situation):
            named.append(value)
    return named or [names.place_recalled(said.request)]


def _topics(said: Said) -> list[str]:
    topics = said.take_all("topic")
    covered = {each for topic in topics for each in COVERS.get(topic, ())}
    return [topic for topic in topics if topic not in covered]


def _subjects(said: Said, topics: list[str]) -> list[WeatherQuestion]:
    asked: list[WeatherQuestion] = [{"condition": each} for each in said.take_all("condition")]
    covered = {"temperature", "nice"} if asked else set()
    if topics != ["nice"] or not said.request.find("<asks_if_nice>"):
        covered.add("nice")
    asked += [cast(WeatherQuestion, {"topic": each}) for each in topics if each not in covered]
    return asked or [{}]


def _given(place: str | None, when: str | None) -> WeatherQuestion:
    question: WeatherQuestion = {"place": place} if place else {}
    return question | {"when": when} if when else question


def _time_implied(request: Request) -> str | None:
    if request.after("<present>"):
        return "now"
    if found := request.find("<part_asked>"):
        part = request.keys[found[0]]
        is_over = request.situation.calendar.now.hour >= PARTS[part][2]
        return f"{'tomorrow' if is_over else 'this'} {part}"
    earlier: Any = request.situation.last_call.args.get("when")
    return earlier if request.keys[-2] == "then" else None


def _is_asking(said: Said, cue: int) -> bool:
    """Rules out remarks and chores that mention weather, such as "buy rain boots"."""
    request = said.request
    if request.after("<chore> !i !we !me !the !<weather_word>"):
        return bool(request.after("<asking>")) and not said.unknown
    if not said.unknown or said.is_vouched_for or request.after("<asking>"):
        return True
    return bool(request.find("<clause_asking>") or (cue == 3 and request.after("<weather_word>")))


def _is_about_outdoors(said: Said, place: str | None, when: str | None) -> bool:
    """ "Cool" and "ice" alone are not questions, and "what is it like" needs a place."""
    request = said.request
    if place and not (
        familiarity(place)
        or request.find("<surely_before_place>")
        or is_taught(place, said.situation)
    ):
        return False
    if (
        said.hint("felt")
        and len(said.hints("cue")) == 1
        and not request.find("<it_will>|<yes_or_no> <time_talk>|day")
    ):
        return False
    if said.hint("located") and len(said.hints("cue")) == 1:
        return bool(place or (when and not request.find("%number")) or request.find("here"))
    if said.hint("figured") and len(said.hints("cue")) == 1:
        return False
    if place or when or said.hint("plain") or request.after("when (is|was|will) it"):
        return True
    return bool(request.after("<asking>") and request.find("<outdoor_frame>"))
