"""The planner's requests: a good time for something, a slot to keep or refuse, and trips."""

from fairweather.core.questions import Choice, Question
from fairweather.language.matching import Args
from fairweather.language.reading import Reading
from fairweather.language.request import Request, call, reading


def best_time(action: str, args: Args, request: Request) -> Reading | None:
    """ "When can I run" is about the weather, but "when can I retire" is not."""
    from fairweather.language.details import read_details

    said = request.about(args["body"])
    details = read_details(said.words.phrase(), request.situation, outdoors=True)
    if any(map(said.is_foreign, range(said.size))) and not said.has("<outdoor_word>"):
        return None
    if "weather" not in details and (not said.has("<outdoor_word>") or said.find("<indoor_use>")):
        return None
    given = {name: details.get(name) for name in ("duration", "weather", "when", "place")}
    return reading(action, given, activity=details["title"])


def about_slot(action: str, args: Args, request: Request) -> Reading | None:
    if args.pop("loose", False) and not request.situation.is_task(args["which"]):
        return None
    return reading(action, args)


def trip(action: str, args: Args, request: Request) -> Reading | None:
    """With no dates, "I'm in Leeds" may be a trip or may say where the user lives."""
    if not args.pop("unsure", False):
        return reading(action, args)
    place = args["place"]
    home = Choice(f"I live in {place}", (call("settings.set", name="place", value=place),))
    visit = Choice(f"I am on a trip to {place}", (call(action, args),))
    return Reading(question=Question(f"Do you live in {place}, or is it a trip?", (home, visit)))
