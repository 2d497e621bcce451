"""Reads the figures in a weather condition: "above 10", "under 15 mph", "6 hours"."""

from collections.abc import Mapping
from typing import TypeVar

from fairweather.language import condition_words as vocabulary
from fairweather.language.condition_words import STEP

T = TypeVar("T")
_OR_MORE: dict[tuple[str, ...], str] = {
    **{("or", word): "min" for word in ("more", "above", "over", "warmer", "higher")},
    **{("or", word): "max" for word in ("less", "below", "under", "colder", "lower")},
}


class FigureReader:
    """A position in a list of words, and what the phrase there has said so far."""

    def __init__(self, words: list[str], imperial: bool) -> None:
        self.words = words
        self.imperial = imperial
        self.at = 0
        self.denied = self.about_wind = False

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def _take(self, phrases: Mapping[tuple[str, ...], T]) -> T | None:
        """The meaning of the longest of these phrases that stands here, which is passed."""
        for length in (3, 2, 1):
            if (phrase := tuple(self.words[self.at : self.at + length])) in phrases:
                self.at += len(phrase)
                return phrases[phrase]
        return None

    def _pass(self, *words: str) -> bool:
        start = self.at
        while self._word(self.at) in words:
            self.at += 1
        return self.at > start

    def _number(self, articles: bool = False) -> float | None:
        start = self.at
        sign = -1 if self._pass("minus") else 1
        word = self._word(self.at)
        if word[-1:].isdecimal() and len(word) < 8:
            self.at += 1
            return sign * float(word)
        if word in vocabulary.NUMBERS and (articles or word not in ("a", "an", "few", "couple")):
            self.at += 1
            return sign * vocabulary.NUMBERS[word]
        self.at = start
        return None

    def _length(self, bare: bool = False) -> float | None:
        start = self.at
        if self._word(start + 1) in ("few", "couple"):
            self.at += 1
        number = self._number(articles=True)
        self._pass("of")
        unit = vocabulary.HOURS.get(self._word(self.at))
        if unit is None or not (number or bare) or (number or 1) < 0:
            self.at = start
            return None
        self.at += 1
        return (number or 1) * unit

    def _limits(self) -> dict[str, tuple[float, float]]:
        """For "min" and "max", the number as it was said and how far inside it the limit is."""
        comparison = self._take(vocabulary.COMPARISONS)
        between = not comparison and self._pass("between", "from")
        if (number := self._number()) is None:
            return {}
        if comparison:
            end, inside = comparison
            if self.denied:
                end, inside = ("max", inside - STEP) if end == "min" else ("min", inside + STEP)
            return {end: (number, inside)}
        after_number = self.at
        self._pass(*vocabulary.DEGREES, *vocabulary.SCALES)
        joined = self._pass("to", "-", *(["and"] if between else []))
        if joined and (other := self._number()) is not None and not self.denied:
            return {"min": (min(number, other), 0), "max": (max(number, other), 0)}
        self.at = after_number
        has_unit = self._word(self.at) in (*vocabulary.DEGREES, *vocabulary.SCALES, "+")
        return {"min": (number, 0)} if has_unit or self.about_wind else {}

    def _measure(
        self, limits: dict[str, tuple[float, float]], scale: str | None
    ) -> dict[str, float] | None:
        """The limits in metric units, by the unit that follows them."""
        speed = vocabulary.SPEEDS.get(self._word(self.at))
        self.at += speed is not None
        degrees = self._pass(*vocabulary.DEGREES, "+")
        if self._word(self.at) in vocabulary.SCALES:
            scale, self.at = self._word(self.at), self.at + 1
        unit = self._word(self.at)
        other = unit in vocabulary.OTHER_UNITS or unit in vocabulary.HOURS | vocabulary.AMOUNTS
        if other and not (speed or degrees or scale):
            return None
        if len(limits) == 1 and (end := self._take(_OR_MORE)):
            limits = {end: (next(iter(limits.values()))[0], 0)}
        if speed or self.about_wind:
            self._pass("wind", "winds")
            size = speed or vocabulary.SPEEDS["mph" if self.imperial else "km/h"]
            return {f"{end}_wind": n * size + inside for end, (n, inside) in limits.items()}
        if not all(-70 <= number <= 130 for number, _ in limits.values()):
            return None
        fahrenheit = vocabulary.SCALES[scale] if scale else self.imperial
        return {
            f"{end}_temperature": ((n - 32) / 1.8 if fahrenheit else n) + inside
            for end, (n, inside) in limits.items()
        }
