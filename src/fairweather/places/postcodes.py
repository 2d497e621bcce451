"""Recognises postcodes by their shape."""

import re
from typing import NamedTuple

# The first group is the part that GeoNames holds. Digits alone could be from many countries.
_SHAPES = (
    (r"([A-Z]\d[A-Z]) ?\d[A-Z]\d", "CA"),
    (r"([A-Z]{1,2}\d[A-Z\d]?)(?: ?\d[A-Z]{2})?", "GB"),
    (r"(\d{5})-\d{4}", "US"),
    (r"(\d{4,6}|\d{3} \d{2}|\d{2}-\d{3})", ""),
)


class Postcode(NamedTuple):
    code: str
    country: str  # empty if the shape does not tell
    other_words: str  # such as the town or the country


def read_postcode(words: str) -> Postcode | None:
    if not any(letter.isdigit() for letter in words):
        return None
    for shape, country in _SHAPES:
        if match := re.search(rf"(?<![^\s,]){shape}(?![^\s,])", words, re.IGNORECASE):
            rest = words[: match.start()] + words[match.end() :]
            return Postcode(match[1].upper(), country, rest.strip(" ,"))
    return None
