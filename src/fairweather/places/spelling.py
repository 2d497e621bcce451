"""Reduces the ways of writing a name to one key. The gazetteer is built with the same rules."""

import unicodedata

# Letters that Unicode does not split into a base and an accent, and marks that join a word.
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_PLAIN = str.maketrans({**_LETTERS, "ħ": "h", "ə": "a", "&": " and "} | dict.fromkeys("'’‘ʻʼ`", ""))
_SHORT = {"saint": "st", "sainte": "ste", "sankt": "st", "mount": "mt", "fort": "ft", "koh": "ko"}
_REGION_KINDS = (
    "city and borough of|city and county of|metropolitan borough of|royal borough of|borough of|"
    "city of|county of|state of|province of|district of|emirate of|county|co|county borough|city|"
    "province|region|state|governorate|prefecture|oblast|department|district|municipality|parish|"
    "division|capital"
)
# No one town can stand for these, though some villages bear their names.
TOO_LARGE = {
    *("world", "europe", "asia", "africa", "oceania", "middle east", "caribbean", "scandinavia"),
    *("north america", "south america", "central america", "latin america", "southeast asia"),
}


def fold(name: str) -> str:
    """Both "Saint-Étienne" and "st. etienne" give "st etienne"; "D.C." gives "dc"."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    text = "".join(c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    words: list[str] = []
    after_initial = False
    for word in text.split():
        initial = len(word) == 1 and word.isalpha()
        if initial and after_initial:
            words[-1] += word
        else:
            words.append(_SHORT.get(word, word))
        after_initial = initial
    return " ".join(words)


def bare_region(name: str) -> str:
    """The key of a region without its kind: "County Cork" gives "cork"."""
    key = fold(name)
    for word in _REGION_KINDS.split("|"):
        key = key.removeprefix(f"{word} ").removesuffix(f" {word}")
    return key
