"""Everyday English words, from the list that scripts/build_words.py makes."""

from functools import cache
from pathlib import Path


def is_ordinary(word: str) -> bool:
    """Whether this lower-case word is neither a typo nor only a name."""
    return all(f"\n{part}\n" in _words() for part in word.split("-"))


def is_verb(word: str) -> bool:
    """Whether it can be one, which its "-ing" form shows."""
    stems = (word, word.removesuffix("e"), word + word[-1])
    return any(is_ordinary(f"{stem}ing") for stem in stems)


@cache
def _words() -> str:
    """Searched as one text, which is quicker than making a set for a few lookups."""
    return (Path(__file__).with_name("data") / "words.txt").read_text("ascii")
