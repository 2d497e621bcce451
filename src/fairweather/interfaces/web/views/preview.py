"""How the words in the box would be understood, by the same code that will act on them."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from fairweather.agent.perceive import situation_of
from fairweather.core.context import Context
from fairweather.interfaces.commands.parse import preview
from fairweather.interfaces.web.rendering import read_moment
from fairweather.interfaces.web.visit import Visit
from fairweather.language.answers import read_answer
from fairweather.language.time.find import read_time
from fairweather.language.time.repeats import describe_repeat
from fairweather.language.time.values import Calendar
from fairweather.language.time.wording import describe_moment

NAMES = {  # where an action's own summary is too long for a label
    "tasks.list": "List tasks",
    "tasks.show": "Show",
    "tasks.complete": "Finish",
    "tasks.edit": "Change",
    "tasks.remove": "Remove",
    "weather.get": "Weather",
    "travel.best": "Find the best weather",
    "travel.sights": "Things to do",
    "watches.add": "Add a watch",
    "planner.brief": "Your brief",
    "planner.when": "Find a good time",
}
DETAILS = {"which": "Which", "search": "Search", "duration": "Takes", "project": "Project"}


class Fact(NamedTuple):
    label: str
    text: str
    kind: str = ""


def facts(visit: Visit, text: str) -> list[Fact]:
    if not (text := text.strip()):
        return []
    ctx, conversation = visit.ctx, visit.conversation
    ctx.memory = deepcopy(conversation.agent.memory)
    situation = situation_of(ctx)
    asked = next((each.pending for each in tuple(conversation.typed) if each.is_open), None)
    if asked and read_answer(text, asked, situation) is not None:
        return [Fact("", "Answer", "action"), Fact("To", asked.question.text)]
    reading = preview(text, situation)
    if not reading["action"]:
        doubt = "I'll ask what you mean" if reading["question"] else "Not understood yet"
        return [Fact("", doubt, "doubt")]
    return list(_understood(ctx, reading, situation.calendar))


def _understood(ctx: Context, reading: dict[str, Any], calendar: Calendar) -> Iterator[Fact]:
    action, (first, *others) = reading["action"], reading["calls"]
    args = first["args"]
    yield Fact("", NAMES.get(action) or ctx.registry.action(action).summary, "action")
    days = [read_moment(text) for text in (reading["when"] or {}).values() if text]
    when = read_time(args["when"], calendar, purpose="task") if reading["repeat"] else None
    found = [
        Fact("Title", reading["title"]),
        Fact("Place", reading["place"]),
        Fact("Date", " to ".join(describe_moment(day, calendar.now) for day in days), "date"),
        Fact("Repeat", describe_repeat(when.repeat) if when and when.repeat else "", "date"),
        Fact("Condition", reading["condition"], "weather"),
        *(Fact(label, args.get(name)) for name, label in DETAILS.items()),
        Fact("Tags", ", ".join(args.get("tags", ()))),
        Fact("Priority", str(args.get("priority", ""))),
        Fact("Then", f"{len(others)} more" if others else ""),
    ]
    yield from (fact for fact in found if fact.text)
