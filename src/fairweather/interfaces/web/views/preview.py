"""How the words in the box would be understood, by the same code that will act on them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from fairweather.agent.loop import LONGEST_REQUEST
from fairweather.agent.secrecy import holds_our_secret, may_hold_a_secret
from fairweather.agent.summary import summarise
from fairweather.agent.understanding import understand
from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import NeedsAnswer
from fairweather.interfaces.web import box
from fairweather.interfaces.web.rendering import describe, read_moment
from fairweather.interfaces.web.visit import Visit
from fairweather.language.engine.reading import Reading
from fairweather.language.time.find import read_time
from fairweather.language.time.repeat_wording import describe_repeat
from fairweather.language.time.values import Calendar
from fairweather.tasks.finding import short_forms
from fairweather.tasks.finding.filters import compile_filter
from fairweather.tasks.finding.selection import select
from fairweather.tasks.manifest import Selection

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
DETAILS = (("duration", "Takes"), ("project", "Project"), ("remind", "Remind"), ("notes", "Note"))
MOST_MARKED = 300  # characters
SELECTING = {f"tasks.{verb}" for verb in ("show", "complete", "reopen", "edit", "skip", "remove")}


class Fact(NamedTuple):
    label: str
    text: str
    kind: str = ""
    words: str = ""  # that it was read from


SECRET = Fact("", "Keys and private addresses belong in Settings", "doubt")


def facts(visit: Visit, said: box.Said) -> list[Fact]:
    if not (text := said["text"].strip()):
        return []
    if len(text) > LONGEST_REQUEST:
        return [Fact("", f"A request can be {LONGEST_REQUEST:,} characters at most", "doubt")]
    if holds_our_secret(visit.ctx, text):
        return [SECRET]
    situation, asked = box.situation_for(visit, said), visit.conversation.question
    if asked and box.is_an_answer(visit, text, situation):
        return [Fact("", "Answer", "action"), Fact("To", asked.question.text)]
    reading = understand(text, situation)
    if calls := box.as_task(text, reading, situation):
        reading = Reading(calls)
    if not reading.calls and may_hold_a_secret(text):
        return [SECRET]
    unread = [Fact("Not read", run.phrase(), "unread", run.phrase()) for run in reading.unread]
    return [*_meant(visit.ctx, reading, situation.calendar), *unread]


def marked(text: str, found: Sequence[Fact]) -> list[tuple[str, Fact | None]]:
    """The words in runs, each with the fact that it gave; nothing if no run gave one."""
    owners: list[Fact | None] = [None] * len(text)
    for fact in sorted(found, key=lambda fact: -len(fact.words)):
        pattern = r"\s+".join(map(re.escape, fact.words.split()))
        hits = re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE) if pattern else ()
        if hit := next((hit for hit in hits if not any(owners[hit.start() : hit.end()])), None):
            owners[hit.start() : hit.end()] = [fact] * len(hit[0])
    runs = groupby(zip(text, owners, strict=True), lambda pair: pair[1])
    found_runs = [("".join(letter for letter, _ in run), fact) for fact, run in runs]
    return found_runs if any(owners) and len(found_runs) > 1 and len(text) <= MOST_MARKED else []


def _meant(ctx: Context, reading: Reading, calendar: Calendar) -> list[Fact]:
    if reading.calls:
        return list(_understood(ctx, reading.calls, calendar))
    if not reading.question or len(reading.question.choices) != 1:
        doubt = "I'll ask what you mean" if reading.question else "Not understood yet"
        return [Fact("", doubt, "doubt")]
    guess = list(_understood(ctx, reading.question.choices[0].calls, calendar))
    return guess if reading.unread else [Fact("", reading.question.text, "action"), *guess[1:]]


def _understood(ctx: Context, calls: Sequence[Call], calendar: Calendar) -> Iterator[Fact]:
    if not (calls := tuple(call for call in calls if call.action != "learned.phrase")):
        return
    reading = summarise(Reading(calls), calendar)
    action, (first, *others) = reading["action"], reading["calls"]
    args = first["args"]
    yield Fact("", NAMES.get(action) or ctx.registry.action(action).summary, "action")
    days = [read_moment(text) for text in (reading["when"] or {}).values() if text]
    when = read_time(args["when"], calendar, purpose="task") if reading["repeat"] else None
    dates = " to ".join(describe(day, calendar.now) for day in days)
    priority = str(args.get("priority", ""))
    found = [
        _which(ctx, action, args),
        _filter(ctx, action, args),
        Fact("Title", reading["title"], "title", reading["title"] or ""),
        Fact("Place", reading["place"], "place", reading["place"] or ""),
        Fact("Date", dates, "date", args.get("when", "")),
        Fact("Repeat", describe_repeat(when.repeat) if when and when.repeat else "", "date"),
        Fact("Condition", reading["condition"], "weather", reading["condition"] or ""),
        *(Fact(label, args.get(name), "detail", args.get(name, "")) for name, label in DETAILS),
        *(Fact("Tag", tag, "detail", tag) for tag in args.get("tags", ())),
        Fact("Priority", priority, "detail", f"p{priority}"),
        Fact("Then", f"{len(others)} more" if others else ""),
    ]
    if action == "tasks.list":  # its filter says them all
        found = [_filter(ctx, action, args), found[-1]]
    yield from (fact for fact in found if fact.text)


def _filter(ctx: Context, action: str, args: Any) -> Fact:
    """The set of tasks that a list or a bulk change would take."""
    try:
        if action == "tasks.list":
            where = short_forms.of_listing(ctx, args)
        else:
            where = short_forms.of_selection(args)
        return Fact("Tasks", compile_filter(ctx, where).words or args.get("group", ""))
    except FairweatherError as error:
        return Fact("", str(error), "doubt")


def _which(ctx: Context, action: str, args: Selection) -> Fact:
    """The page numbers no rows, so "2" and "it" are shown as the tasks that they would mean."""
    as_typed = Fact("Which", args.get("which", ""))
    if action not in SELECTING or not as_typed.text:
        return as_typed
    try:
        tasks = select(ctx, args, "", prefer_done=action == "tasks.reopen")
    except NeedsAnswer:
        return as_typed
    except FairweatherError as error:
        return Fact("", str(error), "doubt")
    return Fact("Task" if len(tasks) == 1 else "Tasks", ", ".join(task.title for task in tasks))
