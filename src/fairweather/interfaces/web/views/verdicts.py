"""The planner's verdict on each hour, as the week's chart shows it."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Literal, NamedTuple

from fairweather.core.replies import capital
from fairweather.planner.manifest import JudgedHour

SUITS = "Suits it"

Grade = Literal["suits", "busy", "unsuited"]  # busy: the weather would do, but something else won't


class Stretch(NamedTuple):
    start: datetime
    end: datetime
    grade: Grade
    cause: str
    reason: str  # the cause, with the first hour's reading


def stretch_of(verdict: JudgedHour) -> Stretch:
    grade: Grade = (
        "suits" if verdict["suits"] else "busy" if verdict["weather_suits"] else "unsuited"
    )
    start, end = (datetime.fromisoformat(text) for text in (verdict["start"], verdict["end"]))
    cause, reason = (capital(text or SUITS) for text in (verdict["cause"], verdict["reason"]))
    return Stretch(start, end, grade, cause, reason)


def joined(hours: Sequence[Stretch]) -> list[Stretch]:
    """Neighbours with one cause become one stretch."""
    runs = [list(run) for _, run in groupby(hours, lambda hour: (hour.grade, hour.cause))]
    return [run[0]._replace(end=run[-1].end) for run in runs]
