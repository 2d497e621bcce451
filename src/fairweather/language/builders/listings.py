"""Questions about the to-do list."""

from fairweather.language.matching import Args
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading

FILTERS = ("view", "project", "tag", "priority", "search", "all")


def _is_plainly_dated(request: Request) -> bool:
    """A date alone lists its tasks, but "2" or "now" may be a stray answer."""
    when = (request.when or "").lower()
    is_a_day = when.endswith(("day", "row", "week")) and not when.startswith(("every", "each"))
    return bool(when and (request.size or is_a_day))


def _is_our_search(args: Args, request: Request) -> bool:
    """ "Search invoice" looks through tasks, but "search for a cheap flight to Rome" does not."""
    is_terse = request.size <= 4 and not request.is_polite and not request.find("for (a|an|my|the)")
    is_elsewhere = request.has("<foreign>") or request.has("<elsewhere_search>") or request.size > 6
    return is_terse or not is_elsewhere or request.situation.is_task(args["search"])


def view(action: str, args: Args, request: Request) -> Reading | None:
    given = {name: args[name] for name in FILTERS if name in args}
    if args.get("dated") and not _is_plainly_dated(request):
        return None
    if args.get("if_known") and not request.situation.is_project(args["project"]):
        return None
    if request.after("<about_lists>") or (args.get("loose") and not _is_our_search(args, request)):
        return None
    if "search" not in given and request.find("(all|everything) !of") and not request.when:
        given["all"] = True
    is_today = (request.when or "").lower().split()[-1:] in (["today"], ["today's"], ["todays"])
    if is_today and "view" not in given and len((request.when or "").split()) <= 2:
        given["view"] = "today"
    else:
        given["when"] = request.when
    needs_judgement = request.size > 5 and request.find("<judging>")
    return reading(action, given)._replace(partial=bool(needs_judgement))
