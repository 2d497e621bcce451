"""Split text into words, and read the phrases and numbers that every rule needs."""

import re
from functools import cache

from fairweather.language.time.vocabulary import (
    ABBREVIATIONS,
    FOLLOWERS,
    MONTHS,
    NUMBERS,
    ORDINALS,
    SPELLINGS,
    WEEKDAYS,
    word_set,
)

# Curly quotes are straightened first: a pattern within ASCII compiles several times faster.
_TOKEN = (
    r'((?<!\d)"[^"]*"|https?://\S+|[#@+][^\W\d]\S*)'  # literal text, links and tags
    r"|([apAP] ?\. ?[mM]\b(?: ?\.)?)"
    r"|\d{1,4}-\d\d?-\d{1,4}(?:T\d[\dZ:.+-]*)?\b|\d+(?:[snrtSNRT][tdhTDH]\b|(?:[:./\\]\d+)*)"
    r"|[^\W\d_]+(?:['-][^\W\d_]+)*'?|\S"
)
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_POINTS = {*WEEKDAYS, *MONTHS, "am", "pm", "noon", "today", "tomorrow", "tonight", "yesterday"}
_OWNERS = _POINTS | word_set("week weekend month quarter year morning afternoon evening night")


_OFTEN_MISTYPED = {
    "a": ("afternoon",),
    "d": ("december",),
    "f": ("february",),
    "j": ("january",),
    "n": ("november",),
    "s": ("saturday", "september"),
    "t": ("tomorrow", "tonight", "tuesday", "thursday"),
    "w": ("wednesday",),
    "y": ("yesterday",),
}


@cache
def _phrases(choices: str) -> dict[str, list[list[str]]]:
    """Index "a|b c" by first word, longest phrase first."""
    index: dict[str, list[list[str]]] = {}
    for phrase in sorted(map(str.split, choices.split("|")), key=len, reverse=True):
        index.setdefault(phrase[0], []).append(phrase)
    return index


class Scanner:
    """Words by position. A reader takes a position and returns its value with the next position."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.spans: list[tuple[int, int]] = []
        self.possessives: set[int] = set()
        self._mentioned: dict[frozenset[str], bool] = {}
        for match in re.finditer(_TOKEN, text.translate(_STRAIGHT_QUOTES)):
            if match[1]:
                self._push('"', *match.span())
            elif match[2]:
                self._push(match[2][0].lower() + "m", *match.span())
            elif match[0] == "." and self.abbreviated(len(self.words) - 1):
                self.spans[-1] = (self.spans[-1][0], match.end())
            elif match[0][0].isdigit() and self._is_after_a_month(match):
                self._push_fields(match[0], match.start())
            elif match[0][0].isalpha():
                self._push_compound(match[0], match.start())
            else:
                self._push(match[0].lower().replace("\\", "/"), *match.span())

    def _push(self, word: str, start: int, end: int) -> None:
        self.words.append(SPELLINGS.get(word) or _corrected(word))
        self.spans.append((start, end))

    def _is_after_a_month(self, match: re.Match[str]) -> bool:
        """As in "Feb/4/2028", where the figures are not a date by themselves."""
        mark = self.text[match.start() - 1 : match.start()]
        is_marked = mark in ("/", ".") and mark in match[0] and ":" not in match[0]
        return is_marked and not MONTHS.keys().isdisjoint(self.words[-2:])

    def _push_fields(self, figures: str, start: int) -> None:
        for field in re.finditer(r"\d+|.", figures):
            self._push(field[0], start + field.start(), start + field.end())

    def _push_compound(self, compound: str, start: int) -> None:
        """A hyphen joins words ("twenty-first"), except between two times ("Mon-Fri")."""
        for index, raw in enumerate(compound.split("-")):
            word = raw.lower()
            if index and self.words[-1] in _POINTS and SPELLINGS.get(word, word) in _POINTS:
                self._push("-", start - 1, start)
            stem = word.removesuffix("'s") if "'" in word else word.removesuffix("s")
            stem = SPELLINGS.get(stem, stem)
            if stem != word and word.endswith("s") and _is_possessive(word, stem):
                self.possessives.add(len(self.words))
                word = stem
            kept = word if word == "we'd" else word.replace("'", "")  # that is not Wednesday
            self._push(kept, start, start + len(raw))
            start += len(raw) + 1

    def __getitem__(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def raw(self, at: int) -> str:
        return self.text[slice(*self.spans[at])] if 0 <= at < len(self.words) else ""

    def abbreviated(self, at: int) -> bool:
        return self.raw(at).lower().rstrip(".") in ABBREVIATIONS

    def glued(self, at: int) -> bool:
        """Whether no space comes before this word."""
        return 0 < at < len(self.words) and self.spans[at - 1][1] == self.spans[at][0]

    def mentions(self, words: frozenset[str]) -> bool:
        """Whether the sentence holds any of these. Rare rules load only if it does."""
        if words not in self._mentioned:
            self._mentioned[words] = not words.isdisjoint(self.words)
        return self._mentioned[words]

    def ends_phrase(self, at: int) -> bool:
        """Whether the word here is none that the words before it could be describing."""
        return not self[at][:1].isalpha() or self[at] in FOLLOWERS

    def take(self, at: int, choices: str) -> int:
        """The position after the longest of "a|b c" that starts here, or 0."""
        word = self[at]
        if not word or word not in choices:  # most words fail here, before any index is built
            return 0
        for phrase in _phrases(choices).get(word, ()):
            if self.words[at : at + len(phrase)] == phrase:
                return at + len(phrase)
        return 0

    def skip(self, at: int, *optional: str) -> int:
        for choices in optional:
            at = self.take(at, choices) or at
        return at

    def phrase(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end])

    def number(self, at: int) -> tuple[int, int] | None:
        word = self[at]
        if (value := digits(word)) is not None:
            return value, at + 1
        if word not in NUMBERS:
            return None
        value = NUMBERS[word]
        if value >= 20 and 0 < NUMBERS.get(self[at + 1], 0) < 10:
            return value + NUMBERS[self[at + 1]], at + 2
        return value, at + 1

    def ordinal(self, at: int) -> tuple[int, int] | None:
        word = self[at]
        if word in ORDINALS:
            return ORDINALS[word], at + 1
        if word.endswith(("st", "nd", "rd", "th")) and (value := digits(word[:-2])):
            return value, at + 1
        if self[at + 1] in ("saint", "nd", "rd", "th") and (value := digits(word)):
            return value, at + 2  # "21 st"
        if word in ("twenty", "thirty") and ORDINALS.get(self[at + 1], 10) < 10:
            return NUMBERS[word] + ORDINALS[self[at + 1]], at + 2
        return None


def _corrected(word: str) -> str:
    """A long word of time with one letter added, dropped, changed or swapped."""
    for target in _OFTEN_MISTYPED.get(word[:1], ()) if 6 < len(word) < 11 else ():
        pairs = enumerate(zip(word, target, strict=False))
        at = next((at for at, (a, b) in pairs if a != b), min(len(word), len(target)))
        typed, meant = word[at:], target[at:]
        swapped = typed[1::-1] + typed[2:]
        if typed != "s" and (meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])):
            return target
    return word


def _is_possessive(word: str, stem: str) -> bool:
    return stem in (_OWNERS if "'" in word else ("today", "tomorrow", "tonight", "yesterday"))


def digits(word: str) -> int | None:
    """The value of up to four plain digits."""
    return int(word) if len(word) <= 4 and word.isascii() and word.isdigit() else None
