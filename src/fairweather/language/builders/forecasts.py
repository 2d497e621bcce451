"""Questions about the weather."""

import re

from fairweather.language.lexicon import PARTS
from fairweather.language.matching import Args
from fairweather.language.names import (
    Name,
    find_names,
    is_year,
    likeliest,
    place_recalled,
    several,
    with_its_region,
)
from fairweather.language.phrasebook import words_of
from fairweather.language.reading import Reading
from fairweather.language.request import Request, call, reading
from fairweather.language.understand import by_rules

OTHER_WORDS_FORGIVEN = {"sure": 12, "strong": 3, "weak": 0}
SUBJECTS = ("topic", "condition")
SURE_OF_A_PLACE, WORLD_FAMOUS = 0.5, 0.9
POSTCODE = r"\d{5}|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}"  # American or British


def ask(action: str, args: Args, request: Request) -> Reading | None:
    if request.after("<explaining>"):
        return None
    names = find_names(request, "<weather_talk>")
    place = likeliest(names)
    others = sum(name.end - name.start for name in names if not name.weight)
    if any(request.is_foreign(at) for name in names for at in range(name.start, name.end)) and (
        args["cue"] != "sure"
    ):
        return None
    if others > OTHER_WORDS_FORGIVEN[args["cue"]] or not _is_asking(request, names, args["cue"]):
        return None
    if args["cue"] == "weak" and not _is_about_outdoors(args, request, place):
        return None
    if place and (masked := _with_name_masked(request, place)):
        return by_rules(masked, alone=True)
    place = place and with_its_region(place, names, request)
    asked = question_args(request, place) | {name: args.get(name) for name in SUBJECTS}
    places = several(place, request) if place and not _is_a_namesake(place, request) else []
    if len(places) > 1 and all(request.situation.familiarity(p) >= SURE_OF_A_PLACE for p in places):
        return Reading(tuple(call(action, asked, place=each) for each in places))
    return reading(action, asked)


def _is_a_namesake(place: Name, request: Request) -> bool:
    """ "Concord, Utah" is one place, though the gazetteer may know only other Concords."""
    town, _, region = (part.strip() for part in place.text.partition(","))
    known = request.situation
    if not region or known.familiarity(town) >= WORLD_FAMOUS:
        return False
    return known.is_region(region) and not known.is_region(town)


def _with_name_masked(request: Request, place: Name) -> Request | None:
    """So that "Hot Springs" and "Snow Hill" don't set the topic."""
    keys = list(request.words.keys)
    if words_of("<weather_word>").isdisjoint(keys[place.start : place.end]):
        return None
    keys[place.start : place.end] = ["name"] * (place.end - place.start)
    return request.about(request.words._replace(keys=tuple(keys)))


def question_args(request: Request, place: Name | None) -> Args:
    """Where, when and in what units, and whether a yes or no is wanted."""
    return {
        "place": place.text if place else _own_place(request),
        "when": (request.when or "").removeprefix("every day ") or _time_implied(request),
        "past": bool(request.find("<past>") and not request.find("i was")) or None,
        "yes_or_no": bool(request.after("<yes_or_no>")) or None,
        **((request.has("<unit_word>") and request.part("units")) or {}),
    }


def _own_place(request: Request) -> str | None:
    if found := request.find("<coordinates>"):
        return request.words.phrase(found[0] + 1, found[1])
    if found := request.find("(at|for) (home|work|school)"):
        word = request.words.keys[found[1] - 1]
        return word if word == "home" or request.situation.is_lesson(word) else None
    return place_recalled(request)


def _time_implied(request: Request) -> str | None:
    if request.after("<present>"):
        return "now"
    if found := request.find("<part_asked>"):
        part = request.words.keys[found[0]]
        is_over = request.situation.calendar.now.hour >= PARTS[part][2]
        return f"{'tomorrow' if is_over else 'this'} {part}"
    if is_year(request.words.keys[-1]):
        return f"in {request.words.keys[-1]}"
    return request.last_call.args.get("when") if request.words.keys[-1] == "then" else None


def _is_asking(request: Request, names: list[Name], cue: str) -> bool:
    """Rules out remarks and chores that mention weather, such as "buy rain boots"."""
    if request.after("<chore> !i !we !me !the !<weather_word>"):
        return bool(request.after("<asking>")) and all(name.weight for name in names)
    if all(name.weight for name in names):
        return True
    return bool(request.after("<asking>") or request.find("<clause_asking>")) or (
        cue == "sure" and request.words.keys[0] in words_of("<weather_word>")
    )


def _is_about_outdoors(args: Args, request: Request, place: Name | None) -> bool:
    """ "Cool" and "ice" alone are not questions, and "what is it like" needs a place."""
    if place and place.weight < 3 and not request.situation.familiarity(place.text):
        return False
    if args.get("located"):
        return bool(place or (request.when and not request.find("%number")) or request.find("here"))
    if (
        place
        or request.when
        or args.get("topic") in ("temperature", "pressure")
        or "condition" in args
    ):
        return True
    return bool(request.after("<asking>") and request.find("<outdoor_frame>"))


def bare_place(action: str, args: Args, request: Request) -> Reading | None:
    """ "Tokyo", or "Paris tomorrow"."""
    text, known = args["aside"].phrase(), request.situation
    if request.size > 5 or request.is_wish:
        return None
    is_postcode = re.fullmatch(POSTCODE, text, re.IGNORECASE)
    if is_postcode or known.is_lesson(text) or known.familiarity(text) >= SURE_OF_A_PLACE:
        return reading(action, place=text, when=request.when)
    return None
