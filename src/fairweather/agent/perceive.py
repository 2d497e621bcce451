"""Gathers what the language layer may know about the user and the moment.

Each lookup imports and opens what it needs when it is first asked, and none of them writes.
"""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial
from typing import Any

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.memory import Memory
from fairweather.core.questions import calls_from_json
from fairweather.core.settings import Setting
from fairweather.language.locale import calendar_of
from fairweather.language.situation import Recalled, Situation
from fairweather.places.memory import LAST_PLACES
from fairweather.tasks.memory import LISTING, ROWS, TOUCHED
from fairweather.travel.memory import SUGGESTIONS

PEERS_AS_TYPED = Setting("peers", "", str, "")  # unchecked: a bad address must not stop a sentence


def situation_of(ctx: Context) -> Situation:
    def stored(lookup: Callable[[Context, str], bool]) -> Callable[[str], bool]:
        return cache(lambda words: _has_data(ctx) and lookup(ctx, words))

    return Situation(
        calendar_of(ctx)._replace(trips=cache(partial(_coming_trips, ctx))),
        _recalled(ctx.memory),
        familiarity=cache(_familiarity),
        is_region=cache(_is_region),
        is_project=stored(_is_project),
        learned_calls=partial(_learned_calls, ctx),
        is_lesson=stored(lambda ctx, words: bool(ctx.learned.get("place", words))),
        is_task=stored(_is_task),
        plugin_phrases=cache(partial(_plugin_phrases, ctx)),
        peers=lambda: [pair.partition("=")[0] for pair in ctx.settings.get(PEERS_AS_TYPED).split()],
    )


def _recalled(memory: Memory) -> Recalled:
    return Recalled(
        memory.last_text,
        memory.last_calls,
        memory[TOUCHED],
        memory[ROWS],
        memory[LISTING],
        memory[SUGGESTIONS],
        memory[LAST_PLACES],
    )


def _has_data(ctx: Context) -> bool:
    """Opening the database would create it."""
    return ctx.folders.database_file.exists()


def _coming_trips(ctx: Context) -> list[tuple[str, date, date]]:
    from fairweather.places.trips import trips

    coming = [t for t in trips(ctx) if t.last_day >= ctx.clock.today()] if _has_data(ctx) else []
    return [(trip.place.name, trip.first_day, trip.last_day) for trip in coming]


def _familiarity(words: str) -> float:
    from fairweather.places.gazetteer import familiarity

    return familiarity(words)


def _is_region(words: str) -> bool:
    from fairweather.places.gazetteer import search

    return any(place.stands_for for place in search(words)[:1])


def _is_task(ctx: Context, words: str) -> bool:
    from fairweather.tasks.finding.titles import names_a_task

    return names_a_task(ctx, words)


def _is_project(ctx: Context, name: str) -> bool:
    from fairweather.tasks.labels import is_project

    return is_project(ctx, name)


def _learned_calls(ctx: Context, words: str) -> tuple[Call, ...]:
    stored: Any = _has_data(ctx) and ctx.learned.get("phrase", words)
    return calls_from_json(stored or [])


def _plugin_phrases(ctx: Context) -> Sequence[tuple[str, str]]:
    return ctx.registry.plugins.phrases() if ctx.registry.plugins else ()
