"""A small linear model of what a sentence is about, for when no rule fits.

It knows only requests that read, so a wrong guess can never change data. Its weights are plain
text, made by scripts/train_intents.py.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import exp
from pathlib import Path

from fairweather.language.vocabulary import is_ordinary

WEIGHTS = Path(__file__).with_name("intents.tsv")
INTENTS = ("weather.get", "travel.sights", "travel.best", "tasks.list", "other")
BIAS = "(always)"
SCALE = 100  # weights are stored as whole hundredths


def features_of(keys: Sequence[str]) -> set[str]:
    """Words and pairs of words. Names and numbers count only as such, so no place is learned."""
    words = [_kind(key) for key in keys]
    return {BIAS, *words, *map(" ".join, pairwise(["(start)", *words, "(end)"]))}


def _kind(key: str) -> str:
    if key[0].isdigit():
        return "(number)"
    return key if len(key) < 3 or key.startswith("todo") or is_ordinary(key) else "(name)"


def likelihoods(keys: Sequence[str]) -> dict[str, float]:
    rows = [row for feature in features_of(keys) if (row := _weights(feature))]
    scores = [sum(column) / SCALE for column in zip(*rows, strict=True)]
    odds = [exp(score - max(scores)) for score in scores]
    return {intent: each / sum(odds) for intent, each in zip(INTENTS, odds, strict=True)}


def _weights(feature: str) -> list[int]:
    table, label = _table(), f"\n{feature}\t"
    if (at := table.find(label)) < 0:
        return []
    return list(map(int, table[at + len(label) : table.index("\n", at + 1)].split("\t")))


@cache
def _table() -> str:
    return WEIGHTS.read_text("utf-8")
