"""Questions about the to-do list."""

import re

from fairweather.language.engine.reading import Reading, acting
from fairweather.language.engine.said import Said
from fairweather.language.engine.words import Words, unquoted
from fairweather.tasks.labels import is_project
from fairweather.tasks.manifest import LIST, Filter, Listing
from fairweather.tasks.phrases.filters import fold
from fairweather.tasks.phrases.slots import is_task

LONGEST_SEARCH = 3  # words, unless a title holds them
BORNE = {2: 6, 1: 2, 0: 0}  # unread words, by how sure the cue is


def view(said: Said) -> Reading | None:
    request = said.request
    args: Listing = {}
    if search := said.take("search"):
        words = unquoted(search.phrase()) if isinstance(search, Words) else search
        args["search"] = re.sub(r"(?i)^(?:the|my) (?=\S)", "", words)
    if sort := said.take("sort"):
        args["sort"] = sort
    if limit := said.take("limit"):
        args["limit"] = limit
    if said.take("reverse"):
        args["reverse"] = True
    if (where := fold(said.take_fields())) is None or request.after("<about_lists>"):
        return None
    if said.hint("unless_label") and said.situation.stored(is_project, args["search"]):
        return None
    if said.hint("loose") and not _is_our_search(said, args["search"]):
        return None
    if said.parse.rules[-1] == "..." and not _is_about_tasks(said, where):
        return None
    if said.hint("all") and not where and not search:
        args["all"] = True
    return acting(LIST.call(args | _in_short(where)))


def _is_about_tasks(said: Said, where: Filter) -> bool:
    request = said.request
    cue = 2 if said.is_vouched_for else max(said.hints("cue"), default=0)
    is_asking = request.after("<asking>|<viewing>|remind me|view|list|filter")
    if not request.after("did|have|do|is") and request.find(
        "<make> !!(a|an|another) <a_new> [%word] <new_task>"
    ):
        return False
    if request.after("[a] reminder (to|for|that|about|at|on)|<start>|have a"):
        return False
    said.bears = BORNE[1 if said.is_vouched_for else cue] if is_asking or said.is_vouched_for else 0
    if (
        not is_asking
        and request.after("i|we|it|that|this is|<chore>|<our_verb>|<drop>|<change>|<put>")
        and not request.after("<done> <item>")
    ):
        return bool(said.hint("asks"))  # "I finished" is news, and "sort work tasks" a chore
    is_command = request.after("view|list|show|ls|filter|agenda")
    if cue or (is_command and (where or said.hint("all") or request.find("by"))):
        return True
    if "due" in where and said.hint("dated"):
        return not request.has("<meal>")
    return (
        where.keys() == {"due"}
        and not is_asking
        and not said.parse.passed
        and _is_a_day(where["due"].get("on", ""))
    )


def _is_a_day(words: str) -> bool:
    """A date alone lists its tasks, but "2" or "now" may be a stray answer."""
    return words.lower().endswith(("day", "row", "week"))


def _is_our_search(said: Said, words: str) -> bool:
    """ "Search invoice" looks through tasks, but "search for a cheap flight to Rome" does not."""
    is_terse = len(words.split()) <= LONGEST_SEARCH and not said.request.find("for (a|an|my|the)")
    return (is_terse and not said.request.opening) or is_task(words, said.situation)


def _in_short(where: Filter) -> Listing:
    """The plain terms as arguments of their own, which a follow-up like "and Friday" replaces."""
    args: Listing = {}
    rest = where.copy()
    if rest.get("state") == "done":
        args["view"] = "done"
    elif rest.get("state") == "overdue":
        args["view"] = "overdue"
    if "view" in args:
        del rest["state"]
    dates = rest.get("finished") if args.get("view") == "done" else rest.get("due")
    if dates and dates.keys() == {"on"}:
        _ = rest.pop("finished") if args.get("view") == "done" else rest.pop("due")
        is_today = dates["on"].lower().removeprefix("for ").strip("'’s") == "today"
        args |= {"view": "today"} if is_today and not args else {"when": dates["on"]}
    if "project" in rest:
        args["project"] = rest.pop("project")
    if "tag" in rest:
        args["tag"] = rest.pop("tag")
    if "priority" in rest:
        args["priority"] = rest.pop("priority")
    return args | {"where": rest} if rest else args
