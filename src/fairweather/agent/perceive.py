"""Gathers what the language layer may know about the user and the moment."""

from fairweather.core.context import Context
from fairweather.language.customs import calendar_of
from fairweather.language.situation import Situation


def situation_of(ctx: Context) -> Situation:
    return Situation(calendar_of(ctx), ctx.memory)
