"""Questions about the to-do list."""

from fairweather.language.matching import Args
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading

FILTERS = ("view", "project", "tag", "priority", "search", "all")


def view(action: str, args: Args, request: Request) -> Reading | None:
    given = {name: args[name] for name in FILTERS if name in args}
    if args.get("dated") and not request.when:
        return None
    if args.get("if_known") and not request.situation.is_project(args["project"]):
        return None
    if request.ends("<about_lists>", 0):
        return None
    if "search" not in given and request.find("(all|everything) !of") and not request.when:
        given["all"] = True
    is_today = (request.when or "").lower().split()[-1:] in (["today"], ["today's"], ["todays"])
    if is_today and "view" not in given and len((request.when or "").split()) <= 2:
        return reading(action, given, view="today")
    return reading(action, given, when=request.when)
