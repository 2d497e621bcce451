"""Finds tasks by words of their titles."""

import re
import unicodedata
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.tasks.store import KEPT, OPEN, TaskStore
from fairweather.tasks.task import Task

SMALL_WORDS = frozenset(
    "the a an my our to of for about on with task item reminder todo one".split()  # noqa: SIM905
)
MOST_CANDIDATES = 200
MOST_CHECKED_FOR_TYPOS = 2000


class Matches(NamedTuple):
    """`sure` means that each holds every word, so a single one may be acted on unasked."""

    tasks: list[Task]
    sure: bool


def match_title(ctx: Context, words: str, *, prefer_done: bool = False) -> Matches:
    wanted = _stems(words)
    found = _starting_with(ctx, wanted, "AND", prefer_done)
    whole = [task for task in found if set(wanted) <= set(_stems(task.title))]
    likely = [task for task in whole if task.done == prefer_done] or whole
    if likely:
        return Matches([task for task in likely if _stems(task.title) == wanted] or likely, True)
    near = found or _mistyped(ctx, wanted) or _starting_with(ctx, wanted, "OR", prefer_done)
    return Matches([task for task in near if task.done == prefer_done], False)


def names_a_task(ctx: Context, words: str) -> bool:
    """Whether some task's title holds all of these words."""
    wanted = _stems(words)
    found = _starting_with(ctx, wanted, "AND", False)
    return any(set(wanted) <= set(_stems(task.title)) for task in found)


def _starting_with(ctx: Context, stems: list[str], joiner: str, prefer_done: bool) -> list[Task]:
    if not stems:
        return []
    query = "title: (" + f" {joiner} ".join(f'"{stem}"*' for stem in stems) + ")"
    return TaskStore(ctx).where(
        f"id IN (SELECT rowid FROM task_words WHERE task_words MATCH ?) AND {KEPT}"
        " ORDER BY (done_at IS NULL) = ?, length(title), id LIMIT ?",
        query,
        prefer_done,
        MOST_CANDIDATES,
    )


def _mistyped(ctx: Context, wanted: list[str]) -> list[Task]:
    from difflib import get_close_matches

    recent = TaskStore(ctx).each(f"{OPEN} ORDER BY id DESC LIMIT ?", MOST_CHECKED_FOR_TYPOS)
    return [
        task
        for task in recent
        if wanted and all(get_close_matches(stem, _stems(task.title), 1, 0.75) for stem in wanted)
    ]


def _stems(text: str) -> list[str]:
    letters = unicodedata.normalize("NFD", text.lower())
    words = re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))
    telling = [word for word in words if word not in SMALL_WORDS] or words
    return [_stem(unicodedata.normalize("NFC", word)) for word in telling]


def _stem(word: str) -> str:
    """Enough that "called", "calling" and "calls" meet "call". It is always a prefix."""
    for ending in ("ing", "ies", "ed", "es", "s", "y", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= (4 if ending in "ye" else 3):
            return word.removesuffix(ending)
    return word
