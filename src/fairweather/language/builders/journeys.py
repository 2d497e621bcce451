"""Where the weather is best, and what to do in a place."""

from fairweather.language.matching import Args
from fairweather.language.names import Name, find_names, likeliest, place_recalled, several
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading

TALK = ("<weather_talk>", "<travel_talk>")


def best(action: str, args: Args, request: Request) -> Reading | None:
    places, has_region, others = places_named(request)
    if not _compares_places(args, request, places, has_region, others):
        return None
    return reading(action, wishes_in(request))


def wishes_in(request: Request) -> Args:
    """The arguments of travel.best."""
    places, _, others = places_named(request)
    is_now = request.find("(current|currently) !location")
    return (request.part("activities") or {}) | {
        "places": places,
        "when": request.when or ("right now" if is_now else None),
        "prefer": _preference(request),
        "wishes": request.words.phrase() if others else None,
    }


def places_named(request: Request) -> tuple[list[str], bool, list[Name]]:
    """The regions and other places, whether any is a region, and the words that are neither."""
    regions: list[str] = []
    rest = request
    while len(regions) < 10 and (found := rest.find("<region>")):
        start = found[0] + (rest.words.keys[found[0]] == "the")
        regions.append(_region_name(rest.words.phrase(start, found[1])))
        rest = rest.about(rest.words.without(rest.words.spans[found[0] : found[1]]))
    names = find_names(rest, *TALK)
    places = [place for name in names for place in _places_in(name, rest)]
    others = [name for name in names if not _places_in(name, rest)]
    return regions + places, bool(regions), others


def _places_in(name: Name, request: Request) -> list[str]:
    places = several(name, request) if name.end - name.start < 30 else []
    has_article = request.words.keys[name.start - 1 : name.start] == ("the",)
    if has_article and len(places) == 1 and not request.situation.familiarity(name.text):
        places = [f"the {name.text.removeprefix('the ')}"]  # "the Balkans", for a model to read
    if name.weight or (len(places) > 1 and all(map(request.situation.familiarity, places))):
        return places
    return []


def _region_name(words: str) -> str:
    adjectives = {"european": "Europe", "asian": "Asia", "african": "Africa"}
    return adjectives.get(words.lower()) or words.replace("merican", "merica")


def _compares_places(
    args: Args, request: Request, places: list[str], has_region: bool, others: list[Name]
) -> bool:
    known = request.situation.familiarity
    if request.after("<explaining>") or (others and request.after("<chore> !me")):
        return bool(request.after("<show>"))
    if request.has("<not_a_sight>") and not request.find(
        "<holiday>|<liking>|<topic_word>|<region>"
    ):
        return False  # "a good place to go for lunch" is no journey
    if args.get("several"):
        is_choice = len(places) > 1 and all(known(place) for place in places)
        is_bare = not request.find("!<grammar> <weather_talk>") or request.has("<weather_word>")
        if args.get("choice") and not request.find("or|vs|versus|which|where|among|between|best"):
            return False
        return is_choice and not others and (is_bare or not args.get("bare"))
    if args.get("compares"):  # but "the best weather this week" asks about days
        is_about_days = request.find("when|day|days|time")
        is_yes_or_no = request.after("<yes_or_no>") and len(places) < 2
        return has_region or not (is_about_days or is_yes_or_no)
    if args.get("loose"):
        return not others or has_region or bool(request.find("<holiday>|<liking>"))
    if args.get("unless_city"):
        return has_region or not any(map(known, places))
    return True


def _preference(request: Request) -> str | None:
    liked, at = [], 0
    while at < request.size:
        end = request.after("<preference>", at)
        if end:
            plain = request.part("liking", at, end)
            liked.append(plain["prefer"] if plain else request.words.phrase(at, end).lower())
        at = max(end, at + 1)
    return " and ".join(dict.fromkeys(liked)) or None


def sights(action: str, args: Args, request: Request) -> Reading | None:
    names = find_names(request, *TALK)
    found = likeliest(names)
    place = found.text if found else place_recalled(request)
    others = sum(name.end - name.start for name in names if not name.weight)
    if request.after("<not_sightseeing>") or request.has("<not_a_sight>"):
        return None
    if others > (1 if args.get("strict") else 4):
        return None
    is_sure = not found or request.situation.familiarity(found.text) or found.weight >= 3
    if not is_sure or (not place and (others or args.get("needs_place"))):
        return None
    if not place and not request.find("(<sight_noun>|things to (do|see)|near me|nearby|here)"):
        return None
    if request.find("<region>") and not (found and request.situation.familiarity(found.text)):
        return best("travel.best", {}, request)
    details = (request.part("activities") or {}) | (request.part("kind") or {})
    return reading(action, details, place=place, when=request.when)
