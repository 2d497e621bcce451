"""Questions about the weather. Each place, time and subject that one names gets its answer."""

from collections.abc import Iterator
from itertools import product
from typing import Any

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
from fairweather.weather.manifest import ALERTS, GET, WeatherQuestion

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
}


def ask(said: Said) -> Reading | None:
    request = said.request
    cue = 3 if said.is_vouched_for else max(said.hints("cue"), default=0)
    if said.hint("worn") and request.find("<wear>"):
        cue = max(cue, 2)
    if not cue or request.after("<explaining>") or not _is_asking(said, cue):
        return None
    places, whens = _places(said), said.take_all("when") or [_time_implied(request)]
    if cue == 1 and not _is_about_outdoors(said, places[0], whens[0]):
        return None
    if places[1:] and request.has("<warmer>"):
        return None  # that is a ranking
    is_placed = cue == 1 and request.after("<asking>") and (places[0] or whens[0])
    said.bears = 3 if said.is_vouched_for else max(BORNE[cue], bool(is_placed))
    if said.peek("topic") == "alerts":
        said.take("topic")
        return acting(*(ALERTS.call(_given(place, whens[0])) for place in places))
    shared: WeatherQuestion = {}
    if request.find("<past>") and not request.find("i was"):
        shared["past"] = True
    if request.after("<yes_or_no>") and not said.hint("open") and not said.is_vouched_for:
        shared["yes_or_no"] = True
    if units := said.take("units"):
        shared["units"] = units
    asked = [
        shared | _given(place, when) | subject
        for place, when, subject in product(places, whens, _subjects(said))
    ]
    if len(asked) > MOST_ANSWERS:
        return Reading(refusal=f"That is {len(asked)} questions. Ask up to {MOST_ANSWERS} at once.")
    return acting(*map(GET.call, asked))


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
    request = request.about(without_times(request))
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
    return bool(request.find("and|or"))


def limit(words: Words, situation: Situation) -> str | None:
    """ "Humidity be above 80": a figure for any measure."""
    from fairweather.language.conditions.find import find_conditions

    if {"above", "below", "over", "under"}.isdisjoint(words.keys[1:-1]):
        return None
    kept = [words.phrase(at, at + 1) for at, key in enumerate(words.keys) if key not in _LINKS]
    found = find_conditions(text := f"when {' '.join(kept)}")
    return " ".join(kept) if found and found[1] == (0, len(text)) and kept[0] != "it" else None


_LINKS = ("be", "get", "go", "going", "to", "rise", "drop", "fall", "stay")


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
        elif value.lower() == "home" or is_taught(value, said.situation):
            named.append(value)
    return named or [names.place_recalled(said.request)]


def _subjects(said: Said) -> list[WeatherQuestion]:
    topics = said.take_all("topic")
    covered = {each for topic in topics for each in COVERS.get(topic, ())}
    if topics != ["nice"] or not said.request.after("<yes_or_no>|which|what day"):
        covered.add("nice")
    asked: list[WeatherQuestion] = [{"condition": each} for each in said.take_all("condition")]
    covered |= {"temperature"} if asked else set()
    asked += [{"topic": topic} for topic in topics if topic not in covered]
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
    if place or when or said.hint("plain"):
        return True
    return bool(request.after("<asking>") and request.find("<outdoor_frame>"))
