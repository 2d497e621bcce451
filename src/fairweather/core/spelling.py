"""What a mistyped word may have been. rapidfuzz loads only when some word comes close."""

from collections.abc import Iterable


def allowed_slips(word: str) -> int:
    """A short word is one slip from too many others to be corrected."""
    return 0 if len(word) < 4 else 1 if len(word) < 7 else 2


def near(typed: str, words: Iterable[str], slips: int | None = None) -> list[tuple[str, int]]:
    """The words within so many slips of `typed`, each with its number of slips, nearest first.

    A slip is a letter added, dropped or changed, or two letters swapped.
    """
    slips = allowed_slips(typed) if slips is None else slips
    letters = set(typed)
    possible = [
        word
        for word in words
        if abs(len(word) - len(typed)) <= slips
        and len(letters.symmetric_difference(word)) <= 2 * slips
    ]
    if not possible:
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(typed, possible, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [(word, int(distance)) for word, distance, _ in found]


def closest(typed: str, words: Iterable[str], slips: int | None = None) -> str | None:
    """The nearest word; of several as near, the first."""
    return next((word for word, _ in near(typed, words, slips)), None)
