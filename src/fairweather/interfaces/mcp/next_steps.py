"""Turns a question meant for a person into the tool calls that would answer it."""

import json
from collections.abc import Mapping
from typing import Any

from fairweather.core.actions import Action
from fairweather.core.calls import Call
from fairweather.core.questions import Choice, Pending
from fairweather.core.shapes import spoken_arguments
from fairweather.interfaces.mcp.tools import ASK, tool_name

# The argument that a tool takes in place of each that only a conversation may fill.
INSTEAD = {"which": "ids", "under": "parent", "often": "when", "regions": "args.places"}


def next_steps(pending: Pending, tools: Mapping[str, Action[Any]]) -> list[str]:
    question, asking = pending.question, pending.asking
    steps = [
        f"For '{choice.label}': {calls}"
        for choice in question.choices
        if (calls := _calls_for(pending, choice, tools))
    ]
    if asking and question.blank_call:
        steps += _to_teach(question.blank_call, question.blank or "", tools)
    elif asking and question.blank:
        blank = INSTEAD.get(question.blank, question.blank)
        steps.append(f"Call {tool_name(asking.action)} again with '{blank}'.")
    if steps or not asking:
        return steps
    return [f"Call {ASK} with the answer, or call this tool again with more exact arguments."]


def _calls_for(pending: Pending, choice: Choice, tools: Mapping[str, Action[Any]]) -> str | None:
    """None if the choice needs a tool or an argument that the caller doesn't have."""
    worded = []
    for call in pending.calls_for(choice):
        action = tools.get(name := tool_name(call.action))
        if not action or spoken_arguments(action.args) & call.args.keys():
            return None
        worded.append(f"call {name} with {json.dumps(call.to_data()['args'], ensure_ascii=False)}")
    return ", then ".join(worded)


def _to_teach(lesson: Call, blank: str, tools: Mapping[str, Action[Any]]) -> list[str]:
    name, args = tool_name(lesson.action), json.dumps(lesson.args | {blank: "THE ANSWER"})
    teach = f"To have it remembered, call {name} with {args}, then call this tool again."
    again = "If this tool takes a place, call it again with the town's name."
    owner = "Otherwise the user must tell Fairweather itself, as this connection is read-only."
    return [again, teach if name in tools else owner]
