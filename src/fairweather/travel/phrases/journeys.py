"""Where the weather is best, and what to do in a place."""

from collections.abc import Iterator

from fairweather.language.engine.reading import Reading, acting
from fairweather.language.engine.request import Request
from fairweather.language.engine.said import Said
from fairweather.language.engine.slots import without_times
from fairweather.language.engine.words import Span
from fairweather.places.phrases import names
from fairweather.places.phrases.slots import familiarity
from fairweather.travel.manifest import BEST, SIGHTS, BestQuestion, SightsQuestion
from fairweather.travel.memory import SUGGESTIONS

BORNE = {2: 6, 1: 1}  # unread words, by how sure the cue is


def best(said: Said) -> Reading | None:
    request = said.request
    places = [place for group in said.take_all("places") for place in group]
    if request.after("<explaining>") or not (cue := _how_surely_a_journey(said, places)):
        return None
    if said.unknown and request.after("<chore> !me") and not request.after("<show>|find somewhere"):
        return None
    said.bears = BORNE[cue]
    return acting(BEST.call(_wishes(said, places)))


def _wishes(said: Said, places: list[str]) -> BestQuestion:
    question: BestQuestion = {"places": places} if places else {}
    is_now = said.take("now")
    if when := said.take("when") or (is_now and "right now"):
        question["when"] = when
    if liked := [
        each.lower()
        for each in said.take_all("prefer")
        if each.lower() not in ("better", "nicer", "nicest")
    ]:
        question["prefer"] = " and ".join(liked)
    if count := said.take("count"):
        question["count"] = count
    if said.unknown:
        question["wishes"] = said.request.words.phrase()
    return question


def _how_surely_a_journey(said: Said, places: list[str]) -> int:
    request, hint = said.request, said.hint
    has_region, is_wished = bool(request.find("<region>")), said.peek("prefer")
    if len(places) > 1 and all(map(familiarity, places)) and not said.unknown:
        is_ranked = hint("choice") or hint("superlative") or hint("finest") or hint("compares")
        if is_ranked or (hint("either") and not request.has("<topic_word>")):
            return 2
    if hint("compares"):  # but "the best weather this week" asks about days
        is_about_days = request.find("when|day|days|time")
        is_yes_or_no = request.after("<yes_or_no>") and len(places) < 2
        return 2 * (has_region or not (is_about_days or is_yes_or_no))
    cue = max(said.hints("cue"), default=0)
    is_seeking = (
        hint("where")
        or (hint("city") and request.find("which|what|a|<finest>|<extreme>"))
        or hint("somewhere")
        or hint("going")
    )
    if said.is_vouched_for or cue == 2 or (is_wished and is_seeking):
        return 2
    if has_region and (hint("superlative") or hint("finest") or cue):
        return 2
    if any(map(familiarity, places)) and not has_region:
        return 0  # "a good place to visit in Rome" is a sight
    if hint("holiday") and is_seeking:
        return 1 + bool(cue)
    return int(bool(cue and (hint("going") or hint("where")) and not said.unknown))


def sights(said: Said) -> Reading | None:
    request = said.request
    cue = 2 if said.is_vouched_for else max(said.hints("cue"), default=0)
    if not cue or request.after("<not_sightseeing>"):
        return None
    recalled = names.place_recalled(request)
    [place, *others] = said.take("places") or [recalled]
    is_local = request.find("<sight_noun>|things to (do|see)|near me|nearby|here")
    if not place and (cue < 2 or said.unknown or not (is_local or said.is_vouched_for)):
        return None
    if place != recalled and not familiarity(place) and not request.find("<surely_before_place>"):
        return None
    said.bears = BORNE[cue] if place and familiarity(place) else 0
    if place and request.about(place).is_all("<region>"):
        return acting(BEST.call(_wishes(said, [place, *others])))
    question = said.args(SightsQuestion)
    return acting(
        *(SIGHTS.call(question | {"place": p} if p else question) for p in (place, *others))
    )


def more(said: Said) -> Reading:
    last, shown = said.situation.last_call, len(said.situation.memory[SUGGESTIONS])
    return acting(last.with_args({"offset": last.args.get("offset", 0) + shown}))


def places(request: Request) -> Iterator[tuple[Span, tuple[str, ...]]]:
    """Each region, and each other place or list of places."""
    request = request.about(without_times(request))
    words = request.words
    regions = [*request.find_all("<region>")]
    for start, end in regions:
        name = words.phrase(start + (words.keys[start] == "the"), end)
        yield (words.spans[start][0], words.spans[end - 1][1]), (_region_name(name),)
    taken = {at for run in regions for at in range(*run)}
    keys = tuple("it" if at in taken else key for at, key in enumerate(words.keys))
    rest = request.about(words._replace(keys=keys))
    for found in names.find_names(rest, "<weather_talk>", "<travel_talk>"):
        if listed := _places_in(found, rest):
            yield names.span_of(found, rest), tuple(listed)


def _places_in(name: names.Name, request: Request) -> list[str]:
    listed = names.several(name)
    has_article = request.words.keys[name.start - 1 : name.start] == ("the",)
    if has_article and len(listed) == 1 and not familiarity(name.text):
        listed = [f"the {name.text.removeprefix('the ')}"]  # "the Balkans", for a model to read
    return listed if name.weight or (len(listed) > 1 and all(map(familiarity, listed))) else []


def _region_name(words: str) -> str:
    adjectives = {"european": "Europe", "asian": "Asia", "african": "Africa"}
    return adjectives.get(words.lower()) or words.replace("merican", "merica")
