"""Pausing, rescheduling and stopping watches."""

from fairweather.language.matching import Args
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading
from fairweather.language.words import split_words


def change(action: str, args: Args, request: Request) -> Reading | None:
    """With `in_context`, "it" and "2" are watches only if watches were the last subject."""
    if args.get("in_context") and not request.last_call.action.startswith("watches."):
        return None
    which = request.about(split_words(args.get("which", "")))
    if which.find("%task") or any(map(which.is_foreign, range(which.size))):
        return None
    ids = [key for key in split_words(args.get("ids", "")).keys if key != "and"]
    paused = True if args.get("paused") else False if args.get("resumed") else None
    given = {name: args.get(name) for name in ("which", "when", "pause_ends", "only_on_change")}
    return reading(action, given, ids=ids, paused=paused)
