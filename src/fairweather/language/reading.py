"""What understanding gives back."""

from typing import NamedTuple

from fairweather.core.calls import Call
from fairweather.core.questions import Question


class Reading(NamedTuple):
    """The calls to act on; or, when unsure, a question whose choices hold the likeliest ones.

    With neither, the words were not understood.
    """

    calls: tuple[Call, ...] = ()
    question: Question | None = None
    partial: bool = False  # it asks for more than these calls, so a model may do better
