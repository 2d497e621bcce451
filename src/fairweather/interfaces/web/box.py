"""The box says "Add a task", so words that hold no command or question are one."""

from contextlib import suppress
from typing import NotRequired, TypedDict

from fairweather.agent.loop import LONGEST_REQUEST
from fairweather.agent.perceive import situation_of
from fairweather.agent.phrases.answers import read_answer
from fairweather.agent.secrecy import holds_our_secret, may_hold_a_secret
from fairweather.agent.understanding import understand
from fairweather.core.calls import Call
from fairweather.interfaces.web.conversation import Screen
from fairweather.interfaces.web.visit import Visit
from fairweather.language.engine.reading import Reading
from fairweather.language.engine.request import Request
from fairweather.language.engine.situation import Situation
from fairweather.language.positions import NotOnTheList, pick, read_positions
from fairweather.language.vocabulary import is_ordinary
from fairweather.places.phrases.slots import familiarity
from fairweather.tasks.finding.selection import IT, THEM
from fairweather.tasks.manifest import ADD
from fairweather.tasks.phrases.details import read_details
from fairweather.tasks.phrases.slots import is_task
from fairweather.tasks.task import task_id

WELL_KNOWN = 0.9  # of a place: York is, and Tyre is not
NOT_A_TASK = "<question>|<negation>|[i] do not|(<yes>|<no>) !%word"
# Words that open a request of ours, even when the rest of it can't be read.
COMMAND = (
    "show|view|display|add|delete|complete|snooze|postpone|reschedule|rename|undo|remind|warn"
    "|pause|resume|set !up|(<show>|make) (me|us|it|that|my)|(tell|give|get|send) (me|us)"
)
EITHER = "move|mark|tag|remove|<show>"  # a command only if it is about a task that exists


class Said(TypedDict):
    text: str
    rows: NotRequired[list[str]]  # the ids on screen, in order; a finished occurrence adds its date
    since_asking: NotRequired[bool]  # the list was filtered or paged after the last request
    since_touching: NotRequired[bool]  # and after the last button


def screen_of(said: Said) -> Screen:
    if "rows" not in said:
        return Screen()
    rows = [number for name in said["rows"] if (number := task_id(name.partition(" ")[0]))]
    return Screen(rows, said.get("since_asking", False), said.get("since_touching", False))


def situation_for(visit: Visit, said: Said) -> Situation:
    visit.ctx.memory = visit.conversation.memory(screen_of(said))
    return situation_of(visit.ctx)


def is_an_answer(visit: Visit, text: str, situation: Situation) -> bool:
    asked = visit.conversation.question
    return bool(asked and read_answer(text, asked, situation) is not None)


def own_calls(visit: Visit, said: Said) -> tuple[Call, ...]:
    """What the words mean here and not in a terminal; nothing if the agent should take them."""
    text = said["text"].strip()
    if len(text) > LONGEST_REQUEST or holds_our_secret(visit.ctx, text):
        return ()
    situation = situation_for(visit, said)
    if is_an_answer(visit, text, situation):
        return ()
    reading = understand(text, situation)
    return as_task(text, reading, situation) or _of_occurrences(reading, said, visit)


def _of_occurrences(reading: Reading, said: Said, visit: Visit) -> tuple[Call, ...]:
    """A row of Done may be one occurrence, and removing that row must not remove the series."""
    rows, actions = said.get("rows", []), [call.action for call in reading.calls]
    if actions not in (["tasks.remove"], ["tasks.reopen"]) or " " not in "".join(rows):
        return ()
    stretches = read_positions(reading.calls[0].args.get("which", ""))
    if stretches and visit.conversation.counts_the_list(screen_of(said)):
        with suppress(NotOnTheList):
            meant = (rows[at].partition(" ") for at in pick(list(range(len(rows))), stretches))
            return tuple(
                Call(actions[0], {"ids": [name]}).with_args({"occurrence": due or None})
                for name, _, due in meant
            )
    return ()


def as_task(text: str, reading: Reading, situation: Situation) -> tuple[Call, ...]:
    if may_hold_a_secret(text) or text.endswith("?") or not any(map(str.isalpha, text)):
        return ()
    if reading.question:
        offered = [call for choice in reading.question.choices for call in choice.calls]
        is_offer = [call.action for call in offered] == [ADD.name] and not reading.unread
        return tuple(offered) if is_offer else ()
    request = Request.of(text, situation)
    if reading.is_understood or not request.size or request.after(NOT_A_TASK):
        return ()
    if reading.calls:
        if not _takes_a_word_for_a_town(reading.calls[0], request):
            return ()
    elif request.after(COMMAND) or _names_a_task(request):
        return ()
    details, unread = read_details(text.rstrip("."), situation)
    return (ADD.call(details if details["title"] and not unread else {"title": text}),)


def _names_a_task(request: Request) -> bool:
    rest = request.keys[start:] if (start := request.after(EITHER)) else ()
    return any(
        word in IT | THEM
        or word.isdecimal()
        or task_id(word)
        or (len(word) > 3 and is_task(word, request.situation))
        for word in rest
    )


def _takes_a_word_for_a_town(call: Call, request: Request) -> bool:
    """As in "check tyre pressure" and "check bath temperature"."""
    place = call.args.get("place", "") if call.action == "weather.get" else ""
    is_a_word = place.islower() and (is_ordinary(place) or familiarity(place) < WELL_KNOWN)
    return bool(
        is_a_word and request.after("check|<chore>") and not request.find("weather|forecast|in|at")
    )
