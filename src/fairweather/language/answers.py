"""Reads the reply to a question that the agent asked."""

from typing import Literal

from fairweather.core.questions import Choice, Pending
from fairweather.language.situation import Situation


def read_answer(text: str, pending: Pending, situation: Situation) -> Choice | Literal[False] | None:
    choices = pending.question.choices
    if text in ("no", "cancel"):
        return False
    if text == "yes" and choices:
        return choices[0]
    if text.isdecimal() and 0 < int(text) <= len(choices):
        return choices[int(text) - 1]
    return pending.choice_for(text) if pending.question.blank else None
