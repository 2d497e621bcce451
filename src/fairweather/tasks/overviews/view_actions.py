"""The actions that save, list and remove views."""

from typing import cast

from fairweather.core.actions import Nothing
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Result, Span, counted, line, one_line
from fairweather.core.storage.learned import lesson_key
from fairweather.tasks.finding import queries, saved_views
from fairweather.tasks.finding.filters import compile_filter, without_deferred
from fairweather.tasks.manifest import Listing, NewView, ViewData, ViewName
from fairweather.tasks.memory import LISTING

LONGEST_NAME = 60


def list_views(ctx: Context, args: Nothing) -> Result:
    views = [_describe(ctx, name) for name in saved_views.every_view(ctx)]
    lines = [
        line(Span(view["name"], "accent"), "  ", Span(_holds(view), "faint")) for view in views
    ]
    nothing = line("You have no saved views. Show a list, then say 'save that as office'.")
    return Result({"views": views}, lines or [nothing])


def save_view(ctx: Context, args: NewView) -> Result:
    name = one_line(args["name"])
    listing = args.get("listing", cast(Listing | None, ctx.memory[LISTING]))
    if not lesson_key(name) or len(name) > LONGEST_NAME:
        raise FairweatherError(f"A view's name needs from 1 to {LONGEST_NAME} characters.")
    if listing is None:
        raise FairweatherError(
            f"Show a list first, as in 'view #work', then 'save that as {name}'."
        )
    if listing.keys() & {"waiting_for", "holding_up", "whether_done"}:
        raise FairweatherError("That list is about one task, so it can't be saved as a view.")
    verb = "saved" if saved_views.find(ctx, name) is None else "replaced"
    saved_views.save(ctx, name, listing)
    view = _describe(ctx, name)
    text = f" {verb}: {_holds(view)}. Say 'view {name}' to see it."
    return Result({"views": [view]}, [line("View ", Span(f"'{name}'", "strong"), text)])


def remove_view(ctx: Context, args: ViewName) -> Result:
    view = _describe(ctx, args["name"])
    saved_views.remove(ctx, args["name"])
    return Result({"views": [view]}, [line(f"View '{view['name']}' removed. Its tasks are kept.")])


def _describe(ctx: Context, name: str) -> ViewData:
    query = compile_filter(ctx, saved_views.named(ctx, name).get("where", {}))
    total = queries.matching_tasks(ctx, without_deferred(ctx, query), 1).total
    return {"name": name, "filter": query.words, "total": total}


def _holds(view: ViewData) -> str:
    return f"{counted(view['total'], 'task')} {view['filter']}".strip()
