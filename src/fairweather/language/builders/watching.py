"""Watches: a question on a schedule, a warning of weather, and changes to either."""

from fairweather.language.builders.journeys import places_named
from fairweather.language.matching import Args
from fairweather.language.names import find_names, likeliest, place_recalled
from fairweather.language.reading import Reading
from fairweather.language.request import Request, cut_time, reading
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
    if not said.has("<topic_word>") and not said.find(
        "((above|over|below|under) [minus] (%number|zero))"
    ):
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
    """ "Anywhere in Europe is sunny", or "it snows anywhere in Norway"."""
    start, _ = said.find("<anywhere>") or (0, 0)
    verbs = (at for at in range(start, said.size) if said.after("<becomes>", at))
    end = next(verbs, said.size)
    places, _, _ = places_named(said.about(said.words.part(start, end)))
    rest = said.words.without(said.words.spans[start : said.after("<becomes>", end) or end])
    scope = {"places": places} if places else {}
    return {"action": "travel.best", "args": scope, "condition": rest.phrase()}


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
    if watched.action == "tasks.list" and not watched.args and "due" in asked.words.keys:
        watched = watched.with_args({"view": "today"})
    more = {"when": when, "only_on_change": bool(changing) or None}
    return reading(action, more, action=watched.action, args=watched.args)


def _schedule(said: Request, *, once: bool) -> tuple[str | None, Words]:
    """The schedule's words, and the question without them. `once` is for "send me"."""
    words = said.words
    if end := _leading_schedule(said):
        return words.phrase(0, end), words.part(end)
    found = find_time(words.alone(), said.situation.calendar)
    repeats = bool(found and found.when.repeat)
    if once and not repeats and (often := said.find("hourly|daily|weekly")):
        cuts = [words.spans[often[0]], *(found.spans if found else ())]
        return f"{words.keys[often[0]]} {found.words if found else ''}".strip(), words.without(cuts)
    if not found:
        return None, words
    when, rest = cut_time(words, found)
    if repeats and not once and said.find("<describing_use>") and len(found.spans) == 1:
        # "The hourly forecast" is one report, though "the hourly forecast every day" is not.
        repeats = bool(said.about(rest).find("<describing_use>"))
    is_one_time = once and found.when.time_stated and not found.words.startswith("for")
    return (when, rest) if repeats or is_one_time else (None, words)


def _leading_schedule(said: Request) -> int:
    """In "every evening tell me the weather tomorrow", tomorrow belongs to the question."""
    ends = range(min(LONGEST_SCHEDULE, said.size - 1), 0, -1)
    for end in (end for end in ends if said.after("<asking>", end)):
        leading = whole_time(said.words.part(0, end), said.situation)
        if leading and leading.repeat:
            later = find_time(said.words.part(end).alone(), said.situation.calendar)
            is_a_day = later and later.when.day_stated and not later.when.repeat
            is_an_end = said.find("until|till|for %number")
            return end if is_a_day and not is_an_end else 0
    return 0
