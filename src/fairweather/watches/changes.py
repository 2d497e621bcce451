"""Changes to what a watch asks: its places, and how many things to do it gives."""

from typing import Any, cast

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.places.place import Place
from fairweather.places.spelling import fold
from fairweather.watches import subjects
from fairweather.watches.manifest import LocatedChanges, NewWatch, WatchChanges
from fairweather.watches.selection import select
from fairweather.watches.store import Watch

OF_PLACES = {"places", "add_places", "drop_places"}


def look_up(ctx: Context, args: WatchChanges) -> LocatedChanges:
    located = cast(LocatedChanges, {name: v for name, v in args.items() if name != "new_args"})
    if args.keys() & {*OF_PLACES, "count"}:
        located["new_args"] = {each.name: _asking(ctx, each, args) for each in select(ctx, args)}
    return located


def _asking(ctx: Context, watch: Watch, args: WatchChanges) -> dict[str, Any]:
    """The new arguments, checked and pinned as those of a new watch are."""
    call = watch.call
    takes = ctx.registry.action(call.action).args.__annotations__
    if "count" in args:
        if watch.condition or "count" not in takes:
            raise FairweatherError(f"Watch {watch.name} lists no things to do.")
        if args["count"] < 0:
            raise FairweatherError(f"I can't list {args['count']} things to do.")
        call = call.with_args({"count": args["count"]})
    if not args.keys() & OF_PLACES:
        return call.args
    if call.action == subjects.TRAVEL:
        call = _with_places(ctx, watch, call, args)
    elif "place" not in takes:
        raise FairweatherError(f"Watch {watch.name} is not about a place.")
    elif args.keys() & OF_PLACES == {"places"} and len(args["places"]) == 1:
        call = call.with_args({"place": args["places"][0], "rivals": None})
    else:
        raise FairweatherError(f"Watch {watch.name} is about one place. Set up another watch.")
    new: NewWatch = {"action": call.action, "args": call.args}
    if watch.condition:
        new["condition"] = watch.condition.words
    return subjects.look_up(ctx, new)["args"]


def _with_places(ctx: Context, watch: Watch, call: Call, args: WatchChanges) -> Call:
    """Dropping what is only a part of a region, as Spain is of Europe, leaves that part out."""
    from fairweather.travel.destinations.regions import WORLD, find_region

    def key(words: str) -> str:
        place = Place.from_ref(words)
        name = (place.stands_for or place.name) if place else find_region(words) or words
        return fold(name).removeprefix("the ")

    had = call.args.get("places") or ([] if "within" in call.args else [WORLD])
    added, dropped = args.get("add_places", []), args.get("drop_places", [])
    places = [*(args.get("places") or had), *added]
    parts = [words for words in dropped if key(words) not in map(key, places)]
    if parts and (watch.condition or (places and all(map(Place.from_ref, places)))):
        raise FairweatherError(f"Watch {watch.name} does not list {parts[0]}.")
    kept = [words for words in places if key(words) not in map(key, dropped)]
    if places and not kept:
        raise FairweatherError(f"That would leave no place. Say 'stop {watch.name}' to end it.")
    without = [w for w in call.args.get("without", ()) if key(w) not in map(key, added)] + parts
    return call.with_args({"places": kept, "without": list(dict.fromkeys(without)) or None})
