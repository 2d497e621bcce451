"""Forgetting what was learned."""

from fairweather.language.matching import Args
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading


def forget(action: str, args: Args, request: Request) -> Reading | None:
    """ "Forget the dentist" removes a task, if there is such a task and no such lesson."""
    is_task = args.get("unless_task") and request.situation.is_task(args["what"])
    return None if is_task else reading(action, what=args["what"])
