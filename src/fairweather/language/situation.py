"""What understanding may know besides the words. Lookups are lazy, so most cost nothing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from fairweather.core.calls import Call
from fairweather.language.time.values import Calendar


class Recalled(NamedTuple):
    """What was said and shown earlier in the conversation."""

    last_text: str = ""
    last_calls: tuple[Call, ...] = ()
    touched: Sequence[int] = ()  # what "it" means
    rows: Sequence[int] | None = None
    listing: dict[str, Any] | None = None  # the arguments that gave those rows
    suggestions: Sequence[str] = ()
    places: Sequence[str] = ()  # "there" is the first


class Situation(NamedTuple):
    calendar: Calendar
    memory: Recalled
    familiarity: Callable[[str], float] = lambda words: 0.0  # from 0, not a place, to 1
    is_region: Callable[[str], bool] = lambda words: False  # a country or state, and no town
    is_project: Callable[[str], bool] = lambda name: False
    learned_calls: Callable[[str], tuple[Call, ...]] = lambda words: ()
    is_lesson: Callable[[str], bool] = lambda words: False  # the user's own name for a place
    is_task: Callable[[str], bool] = lambda words: False  # the words are in one of the titles
    plugin_phrases: Callable[[], Sequence[tuple[str, str]]] = tuple  # action and template
    peers: Callable[[], Sequence[str]] = tuple
