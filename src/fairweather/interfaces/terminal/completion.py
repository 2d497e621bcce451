"""What the next word could be, for the prompt and for shells."""

from collections.abc import Callable, Sequence

from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import printable
from fairweather.core.storage.database import storage_errors
from fairweather.tasks import labels
from fairweather.tasks.finding import queries

COMMON_WORDS = (
    "today tomorrow tonight monday tuesday wednesday thursday friday saturday sunday weekend"
    " weekdays every overdue weather"
)
MOST_TITLES = 50
OPENINGS = ("view all", "view today", "view overdue", "view done", "weather in", "brief", "quit")


def next_words(wiring: Wiring, before: Sequence[str], partial: str) -> list[str]:
    if partial[:1] in ("#", "+", "@"):
        names = _stored(wiring, labels.tags if partial[0] == "@" else labels.projects)
        words = [partial[0] + name for name in names if " " not in name]
    else:
        words = _from_examples(wiring, [word.lower() for word in before if word])
        words += COMMON_WORDS.split() if before and partial else []
        if before and partial.isalnum():
            words += _stored(wiring, lambda ctx: _title_words(ctx, partial))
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


def _title_words(ctx: Context, partial: str) -> list[str]:
    tasks = queries.open_tasks(ctx, {"words": partial}, MOST_TITLES).tasks
    return [word for task in tasks for word in task.title.split() if word.isalnum()]


def _stored(wiring: Wiring, read: Callable[[Context], list[str]]) -> list[str]:
    if not wiring.folders.database_file.exists():
        return []  # opening it would make it
    try:
        with Context(wiring, "terminal") as ctx, storage_errors(ctx.folders.database_file):
            return list(map(printable, read(ctx)))
    except FairweatherError:
        return []  # the request itself will say what is wrong
