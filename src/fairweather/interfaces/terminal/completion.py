"""What the next word could be, for the prompt and for shells."""

from collections.abc import Sequence

from fairweather.core.context import Context, Wiring
from fairweather.core.database import storage_errors
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import printable
from fairweather.tasks import queries

COMMON_WORDS = (
    "today tomorrow tonight monday tuesday wednesday thursday friday saturday sunday weekend"
    " weekdays every overdue weather"
)
OPENINGS = ("view all", "view today", "view overdue", "view done", "weather in", "brief", "quit")


def next_words(wiring: Wiring, before: Sequence[str], partial: str) -> list[str]:
    if partial[:1] in ("#", "+", "@"):
        words = [partial[0] + name for name in _labels(wiring, partial[0]) if " " not in name]
    else:
        words = _from_examples(wiring, [word.lower() for word in before if word])
        words += COMMON_WORDS.split() if before and partial else []
    return sorted({word for word in words if word.lower().startswith(partial.lower())})


def _from_examples(wiring: Wiring, before: list[str]) -> list[str]:
    skills = wiring.registry.skills()
    examples = [text for skill in skills for action in skill.actions for text in action.examples]
    topics = [f"help {skill.name}" for skill in skills]
    sentences = (text.lower().split() for text in (*examples, *topics, *OPENINGS))
    count = len(before)
    return [
        words[count]
        for words in sentences
        if words[:count] == before and len(words) > count and words[count].isalpha()
    ]


def _labels(wiring: Wiring, sign: str) -> list[str]:
    try:
        with Context(wiring, "terminal") as ctx, storage_errors(ctx.folders.database_file):
            return list(map(printable, queries.tags(ctx) if sign == "@" else queries.projects(ctx)))
    except FairweatherError:
        return []  # the request itself will say what is wrong
