"""Watches: a question on a schedule, a warning of weather, and changes to either."""

from fairweather.language.builders.journeys import places_named
from fairweather.language.matching import Args
from fairweather.language.names import find_names, likeliest, place_recalled
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading
from fairweather.language.slots import whole_time
from fairweather.language.time.find import find_time
from fairweather.language.understand import by_rules
from fairweather.language.words import Words

WATCHABLE = (
    "weather.",
    "travel.",
    "planner.brief",
    "planner.outside",
    "planner.when",
    "tasks.list",
    "peers.ask",
)
LONGEST_SCHEDULE = 12


def on_condition(action: str, args: Args, request: Request) -> Reading | None:
    said = request.about(args["request"])
    if said.find("<on_change>"):
        return _on_change(said)
    if not said.has("<topic_word>") and not said.find("((above|over|below|under) [minus] %number)"):
        return None
    if args.get("if_present") and (said.has("<foretelling>") or not _is_awaited(said, request)):
        return None
    said = said.timeless
    if said.find("to (<chore>|%word (the|my|a))") or any(map(said.is_foreign, range(said.size))):
        return None  # "remind me when it's dry to mow the lawn" is a task
    watched = _anywhere(said) if said.find("<anywhere>") else _one_place(said)
    return reading(action, watched, when=said.when)


def _is_awaited(said: Request, request: Request) -> bool:
    """ "Tell me when it rains" waits for rain, but "tell me if it is raining" asks now."""
    return said.has("<arrives>") or ("when" in request.words.keys[:4] and "it" in said.words.keys)


def _anywhere(said: Request) -> Args:
    verb = said.find("is|are|gets|get|has|have|will|goes|reaches|hits|turns") or (0, 0)
    places, _, _ = places_named(said.about(said.words.part(0, verb[0]) if verb[0] else said.words))
    condition = said.words.phrase(verb[1] if said.words.keys[verb[0]] != "will" else verb[1] + 1)
    scope = {"places": places} if places else {}
    return {"action": "travel.best", "args": scope, "condition": condition}


def _one_place(said: Request) -> Args:
    found = likeliest(find_names(said, "<weather_talk>", "<arrives>"))
    words, place = said.words, found.text if found else place_recalled(said)
    if found:
        start = found.start - bool(found.start and words.keys[found.start - 1] in ("the", "my"))
        start -= bool(start and said.after("<before_place>", start - 1))
        words = words.without(words.spans[start : found.end])
    scope = {"place": place} if place else {}
    return {"action": "weather.get", "args": scope, "condition": words.phrase()}


def _on_change(said: Request) -> Reading | None:
    """ "Tell me when the best city in Europe changes"."""
    return on_schedule("watches.add", {"request": said.words, "standing": True}, said)


def on_schedule(action: str, args: Args, request: Request) -> Reading | None:
    if args.get("empty"):
        return reading(action)
    said = request.about(args["request"])
    changing = said.find("<on_change>")
    if changing:
        said = said.about(said.words.without(said.words.spans[changing[0] : changing[1]]))
    when, rest = _schedule(said, once=bool(args.get("once")))
    if not when and not args.get("standing"):
        return None
    asked = Request.of(rest, request.situation)
    start = asked.after("<delivering>")
    inner = by_rules(asked) or by_rules(asked.about(asked.words.part(start)))
    if not inner or len(inner.calls) != 1:
        return None
    watched = inner.calls[0]
    if watched.action == action:
        return reading(action, watched.args, when=when)
    plugins = {name for name, _ in request.situation.plugin_phrases()}
    if not watched.action.startswith(WATCHABLE) and watched.action not in plugins:
        return None
    more = {"when": when, "only_on_change": bool(changing) or None}
    return reading(action, more, action=watched.action, args=watched.args)


def _schedule(said: Request, *, once: bool) -> tuple[str | None, Words]:
    """The schedule's words, and the question without them."""
    words, situation = said.words, said.situation
    found = find_time(words.alone(), situation.calendar)
    for end in range(min(LONGEST_SCHEDULE, said.size - 1), 0, -1):
        leading = whole_time(words.part(0, end), situation)
        if leading and leading.repeat and said.after("<asking>", end):
            # In "every evening tell me the weather tomorrow", tomorrow is the question's.
            later = find_time(words.part(end).alone(), situation.calendar)
            if later and later.when.day_stated and not later.words.startswith(("until", "for ")):
                return words.phrase(0, end), words.part(end)
            break
    adjective = said.find("<adjective_use>")
    if adjective and said.words.keys[adjective[0]].endswith("ly") and (once or said.is_polite):
        extra = f" {found.words}" if found and not found.when.repeat else ""
        if once and not (found and found.when.repeat):
            cuts = [words.spans[adjective[0]], *(found.spans if found else ())]
            return words.keys[adjective[0]] + extra, words.without(cuts)
    if not found or (
        adjective
        and found.spans[0][0] <= words.spans[adjective[0]][1]
        and not once
        and found.spans[-1][1] <= words.spans[adjective[1] - 1][1] + 20
    ):
        return None, words
    if found.when.repeat or (once and found.when.time_stated and "for" not in found.words):
        return " ".join(found.words.split()), words.without(found.spans)
    return None, words
