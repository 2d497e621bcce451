"""Watches: a question on a schedule, a warning of weather, and changes to either."""

from fairweather.language.engine.ranking import best
from fairweather.language.engine.reading import Reading, acting
from fairweather.language.engine.request import Request
from fairweather.language.engine.said import Said
from fairweather.language.engine.slots import times, whole_time, without_times
from fairweather.language.engine.words import Words
from fairweather.language.time.find import find_time
from fairweather.places.phrases import names
from fairweather.watches.manifest import ADD, EDIT, NewWatch

NOT_REPORTS = ("help.", "inbox.", "watches.run", "watches.report")
LONGEST_SCHEDULE = 12
OF_PLACES = ("places", "add_places", "drop_places")


def change(said: Said) -> Reading | None:
    """With `in_context`, "it" and "2" are watches only if watches were the last subject."""
    if said.hint("in_context") and not said.situation.last_call.action.startswith("watches."):
        return None
    places = {name: [p for group in said.take_all(name) for p in group] for name in OF_PLACES}
    call = said.call().with_args({name: each for name, each in places.items() if each})
    if (
        call.action == EDIT.name
        and not said.hint("resumed")
        and call.args.keys() <= {"ids", "which"}
    ):
        return None
    if "places" in call.args and said.request.find("too|also|as well"):
        call = call.with_args({"places": None, "add_places": call.args["places"]})
    if "when" in call.args:
        call = call.with_args({"when": call.args["when"].removesuffix(" and")})
    if said.hint("in_context") and not call.args.keys() & {"ids", "which"}:
        call = call.with_args({"which": "it"})
    if said.request.about(call.args.get("which", "")).find("%task|%word (from|off) [my|the] %word"):
        return None
    ids = [key for key in said.request.about(call.args.get("ids", "")).words.keys if key != "and"]
    resumed = {"paused": False} if said.hint("resumed") else {}
    return acting(call.with_args({"ids": ids or None, **resumed}))


def on_condition(said: Said) -> Reading | None:
    awaited = said.request.about(said.take("request"))
    if awaited.find("<on_change>"):  # "tell me when the best city in Europe changes"
        return _scheduled(awaited, standing=True, once=False)
    from fairweather.places.trips import NO_TRIP
    from fairweather.watches.phrases.warnings import coming_trip, terms_of

    terms, whole = terms_of(said, awaited), awaited
    if not (terms.is_official or whole.has("<topic_word>") or whole.find("<threshold>|<measure>")):
        return None
    is_standing = (
        terms.condition or terms.ending or ("when" in said.request.keys[:4] and terms.is_official)
    )
    is_asked_now = whole.has("<foretelling>") or not _is_awaited(whole, said)
    if said.hint("if_present") and is_asked_now and not is_standing:
        return None
    when = next((words for _, words in terms.rest.found(times)), None)
    awaited = awaited.about(without_times(terms.rest))
    if awaited.find("to (<chore>|%word (the|my|a))"):
        return None  # "remind me when it's dry to mow the lawn" is a task
    watch, unread = _anywhere(awaited) if awaited.find("<anywhere>") else (_one_place(awaited), ())
    if terms.on_trip:
        if not (trip := said.situation.stored(coming_trip, watch["args"].get("place", ""))):
            return Reading(refusal=NO_TRIP, is_understood=True)
        watch["args"], when = (
            {"place": trip.place.ref},
            when or f"{trip.first_day} to {trip.last_day}",
        )
    if terms.is_official:
        rest = awaited.about(watch["condition"])
        known = rest.find_all("<official_warnings>|<filler>|<arrives>|issued|in force|out")
        others = rest.words.without(span for run in known for span in rest.words.spans[slice(*run)])
        unread += (others,) if others.keys else ()
        watch |= {"action": "weather.alerts", "condition": "official warnings"}
    else:
        rest = awaited.about(watch["condition"])
        if terms.condition and not rest.book.words("<filler>").issuperset(rest.words.keys):
            unread = (rest.words,)
        watch["condition"] = (terms.condition or watch["condition"]) + terms.ending
    return Reading((ADD.call(watch | {"when": when} if when else watch),), unread=unread)


def _is_awaited(awaited: Request, said: Said) -> bool:
    """ "Tell me when it rains" waits for rain, but "tell me if it is raining" asks now."""
    return awaited.has("<arrives>") or ("when" in said.request.keys[:4] and "it" in awaited.keys)


def _anywhere(awaited: Request) -> tuple[NewWatch, tuple[Words, ...]]:
    """ "Anywhere in Europe is sunny", or "it snows anywhere in Norway"."""
    from fairweather.travel.phrases import finders

    words, (start, _) = awaited.words, awaited.find("<anywhere>") or (0, 0)
    verbs = (at for at in range(start, awaited.size) if awaited.after("<becomes>", at))
    end = next(verbs, awaited.size)
    where = words.part(awaited.after("<anywhere>", start), end)
    found = [*finders.places(awaited.about(words.part(start, end)))]
    others = where.without(span for span, _ in found)
    unread = () if awaited.book.words("<filler>").issuperset(others.keys) else (others,)
    places = [place for _, group in found for place in group]
    rest = words.without(words.spans[start : awaited.after("<becomes>", end) or end])
    scope = {"places": places} if places else {}
    return {"action": "travel.best", "args": scope, "condition": rest.phrase()}, unread


def _one_place(awaited: Request) -> NewWatch:
    found = names.likeliest(names.find_names(awaited, "<weather_talk>", "<arrives>", "<measure>"))
    words, place = awaited.words, found.text if found else names.place_recalled(awaited)
    if found:
        start = found.start - bool(found.start and words.keys[found.start - 1] in ("the", "my"))
        start -= bool(start and awaited.after("<before_place>", start - 1))
        words = words.without(words.spans[start : found.end])
    scope = {"place": place} if place else {}
    return {"action": "weather.get", "args": scope, "condition": words.phrase()}


def on_schedule(said: Said) -> Reading | None:
    if said.hint("empty"):
        return acting(ADD.call({}))
    asked = said.request.about(said.take("request"))
    return _scheduled(asked, standing=said.hint("standing"), once=said.hint("once"))


def _scheduled(request: Request, *, standing: bool, once: bool) -> Reading | None:
    if changing := request.find("<on_change>"):
        request = request.about(request.words.without(request.words.spans[slice(*changing)]))
    when, rest = _schedule(request, once=once)
    if not when and not standing:
        return None
    asked = Request.of(rest, request.situation)
    start = asked.after("<delivering>")
    readings = (best(each, alone=True) for each in (asked, asked.about(asked.words.part(start))))
    inner = min(filter(None, readings), key=lambda each: len(each.unread_words), default=None)
    if standing and asked.is_all("<region> [<and_region>+]"):  # "monitor Europe and Asia"
        inner = best(asked.about(f"best weather in {asked.words.phrase()}"), alone=True)
    if not inner or len(inner.calls) != 1:
        return None
    watched = inner.calls[0]
    if watched.action == ADD.name:
        return inner._replace(calls=(watched.with_args({"when": when}),))
    action = request.situation.registry.action(watched.action)
    if action.effect != "read" or action.spoken_only or action.name.startswith(NOT_REPORTS):
        return None
    if watched.action == "tasks.list" and not watched.args and "due" in asked.keys:
        watched = watched.with_args({"view": "today"})
    watch: NewWatch = {"action": watched.action, "args": watched.args}
    if when:
        watch["when"] = when
    if changing:
        watch["only_on_change"] = True
    return Reading((ADD.call(watch),), unread=inner.unread)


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
    due = len("due ") * found.words.lower().startswith("due ")  # it stays with "what's due"
    (start, end), *others = found.spans
    when, rest = " ".join(found.words[due:].split()), words.without([(start + due, end), *others])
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
