"""Requests that lean on the last one: "and tomorrow?", "more", "add the first two"."""

from collections import Counter

from fairweather.core.calls import Call
from fairweather.core.questions import Choice, Question
from fairweather.language.matching import Args
from fairweather.language.reading import Reading
from fairweather.language.request import Request, call, reading

AT_A_PLACE = ("weather.get", "travel.sights", "planner.outside", "planner.when")
AT_A_TIME = (*AT_A_PLACE, "travel.best", "tasks.list", "planner.brief")
INBOX_PAGE = 20


def more(action: str, args: Args, request: Request) -> Reading | None:
    last, memory = request.last_call, request.memory
    shown = last.args.get("offset", 0)
    if last.action.startswith("travel."):
        return Reading((last.with_args({"offset": shown + len(memory.suggestions)}),))
    if last.action == "inbox.list":
        return Reading((last.with_args({"offset": shown + last.args.get("count", INBOX_PAGE)}),))
    if memory.listing is not None and last.action.startswith("tasks."):
        return reading("tasks.list", memory.listing, offset=len(memory.rows or ()))
    return None


def offer_undo(action: str, args: Args, request: Request) -> Reading | None:
    """ "Cancel that" takes back what was just said; it does not remove the task it touched."""
    if request.last_call.action in ("tasks.list", "tasks.show"):
        return None
    return Reading(question=Question("Undo that?", (Choice("Undo", (call(action),)),)))


def restore_title(action: str, args: Args, request: Request) -> Reading | None:
    """Puts back in the title the words that were taken as its date or its weather."""
    added = request.last_call.args
    taken = [name for name in ("when", "weather") if name in added][:1]
    if not taken or "title" not in added:
        return None
    title = _in_typed_order(f"{added['title']} {added[taken[0]]}", request.memory.last_text)
    cleared = "due" if taken == ["when"] else "weather"
    return reading(action, which="it", title=title, clear=[cleared])


def _in_typed_order(words: str, typed: str) -> str:
    wanted = Counter(word.strip(",.?!") for word in words.split())
    kept = []
    for word in reversed(typed.split()):
        if wanted[bare := word.strip(",.?!")] > 0:
            wanted[bare] -= 1
            kept.append(word)
    is_whole = set(+wanted) <= {"am", "pm"}  # "dinner at 7" is read as "at 7 pm"
    return " ".join(reversed(kept)) if is_whole else words


def add_suggestions(action: str, args: Args, request: Request) -> Reading | None:
    from fairweather.language.positions import NotOnTheList, pick, read_positions

    ideas, last = request.memory.suggestions, request.last_call
    if not ideas or not (last.action.startswith("travel.") or last.args.get("title") in ideas):
        return None
    picks = request.about(args["picks"])
    end = picks.after("<rows>")
    is_one = picks.is_all("it|that|this|that one|this one")
    if is_one and len(ideas) > 1:
        choices = tuple(Choice(idea, (call(action, title=idea),)) for idea in ideas)
        return Reading(question=Question("Which one?", choices))
    stretches = read_positions(picks.words.phrase(0, end)) or [(1, len(ideas))]
    try:
        titles = pick(ideas, stretches)
    except NotOnTheList:
        return Reading(question=Question(f"The suggestions were numbered 1 to {len(ideas)}."))
    given = {"when": args.get("when"), "project": args.get("project")}
    calls = tuple(call(action, given, title=title) for title in titles)
    if not args.get("unsure"):
        return Reading(calls)
    named = " and ".join(f"'{title}'" for title in titles)
    return Reading(question=Question(f"Add {named} to your list?", (Choice("Add", calls),)))


def add_to_same_list(action: str, args: Args, request: Request) -> Reading | None:
    from fairweather.language.builders.additions import add

    last = request.last_call.args
    project = last.get("project") or last.get("in_project")
    if not project or request.find("notes?|comment|tags?|subtask|date|deadline|%tag"):
        return None
    return add(action, args | {"project": project, "listed": True}, request)


def ask_again(action: str, args: Args, request: Request) -> Reading | None:
    """The last question, with whatever this one changes."""
    last = request.last_call
    if last.action not in AT_A_TIME:
        return None
    if "units" in args and (last.action != "weather.get" or request.size == 1):
        return None
    changes = _changes(request.about(args["request"]), last, args) if "request" in args else args
    if not changes:
        return None
    if last.action == "tasks.list" and last.args.get("view") != "done":
        changes["view"] = None
    return Reading((last.with_args({"offset": None} | changes),))


def _changes(said: Request, last: Call, args: Args) -> Args | None:
    from fairweather.language.builders.journeys import places_named
    from fairweather.language.understand import by_rules

    if said.size > 8 or last.action in ("tasks.list", "planner.brief"):
        return None
    said = said.timeless
    when = {"when": said.when} if said.when else {}
    start = said.after("[in|for|at|near]")
    if args.get("bare") and not ("and" in said.opening or "actually" in said.opening or start):
        return None
    name, known = said.words.phrase(start), said.situation
    if last.action == "travel.best":
        places, _, others = places_named(said)
        only_places = not others and not said.has("<weather_word>") and not said.is_question
        return when | {"places": places} if places and only_places else None
    if said.part("somewhere", start):
        return when | {"place": name}
    if name.lower() in ("home", "here") or (name and known.is_lesson(name)):
        return when | {"place": name}
    if last.action != "weather.get":
        return None
    fresh = by_rules(said.about(said.words.part(start)), alone=True)
    if said.size <= 3 and (topic := said.part("topic")):
        return when | topic | {"yes_or_no": None, "condition": None}
    if fresh and fresh.calls and fresh.calls[0].action == last.action:
        return {"topic": None, "condition": None, "yes_or_no": None} | fresh.calls[0].args | when
    return None
