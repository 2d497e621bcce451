"""A conversation with another program, over MCP or A2A."""

from collections.abc import Callable
from typing import Any

from fairweather.agent.loop import Agent
from fairweather.core.calls import Call
from fairweather.core.context import Wiring
from fairweather.core.questions import Choice, Pending
from fairweather.core.replies import Reply, line
from fairweather.interfaces.terminal.requests import crash_reply

PLACES = {"place", "places", "value", "args"}  # the arguments that may hold a place
CANNOT_KEEP = (
    "This connection is read-only, so I can't keep an answer. Ask again, naming the place in full."
)


class Guest:
    """It never spends the user's model tokens, and a fault of ours ends only one request."""

    def __init__(self, wiring: Wiring, origin: str, *, read_only: bool) -> None:
        self.agent = Agent(wiring._replace(advisor=lambda ctx: None), origin, read_only=read_only)
        self._read_only = read_only

    def ask(self, text: str) -> Reply:
        reply = self._serve(lambda: self.agent.ask(text))
        pending = self.agent.memory.pending
        if self._read_only and reply.status and pending and _answer_is_stored(pending):
            self.agent.memory.pending = None
            return reply._replace(lines=[*reply.lines, line(CANNOT_KEEP)])
        return reply

    def run(self, call: Call) -> Reply:
        return self._serve(lambda: self.agent.run(call))

    def _serve(self, work: Callable[[], Reply]) -> Reply:
        try:
            reply = work()
        except Exception as error:
            return crash_reply(error)
        if pending := self.agent.memory.pending:
            choices = tuple(_for_this_once(each, pending) for each in pending.question.choices)
            question = pending.question._replace(choices=choices)
            self.agent.memory.pending = pending._replace(question=question)
        return reply


def _answer_is_stored(pending: Pending) -> bool:
    question = pending.question
    stored = question.blank_call or any(choice.calls for choice in question.choices)
    return bool(pending.asking and stored)


def _for_this_once(choice: Choice, pending: Pending) -> Choice:
    """Which Springfield a guest means is no lesson about the user, and needs no write."""
    match choice.calls, pending.asking:
        case [Call("learned.place", {"words": words, "place": ref})], Call(_, args):
            named = _with_place(args, words, ref)
            if changes := {name: value for name, value in named.items() if value != args[name]}:
                return Choice(choice.label, args=changes)
    return choice


def _with_place(value: Any, words: str, ref: str) -> Any:
    if isinstance(value, list):
        return [_with_place(each, words, ref) for each in value]
    if isinstance(value, dict):
        return value | {
            name: _with_place(value[name], words, ref) for name in PLACES & value.keys()
        }
    return ref if isinstance(value, str) and value.strip().lower() == words.lower() else value
