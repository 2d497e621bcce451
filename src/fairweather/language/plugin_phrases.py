"""Matches the phrases that plugins declare, such as "look up the film {title}"."""

from collections.abc import Sequence

from fairweather.language.matching import Matcher
from fairweather.language.phrasebook import Elements, spellings
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading
from fairweather.language.words import split_words, unquoted


def read_plugin_phrase(request: Request, phrases: Sequence[tuple[str, str]]) -> Reading | None:
    """The phrase with the most fixed words wins. A slot is any text, whatever its name."""
    matcher = Matcher(request.words, lambda kind, words: unquoted(words.phrase()))
    said = {*request.opening, *request.words.keys, *spellings()}
    rules = [
        (action, _elements(phrase, request))
        for action, phrase in phrases
        if all(word in said for word in phrase.lower().split() if word.isalpha())
    ]
    for action, elements in sorted(rules, key=lambda rule: -_fixed_words(rule[1])):
        if (
            _fixed_words(elements)
            and (args := matcher.match(elements, 0, matcher.size)) is not None
        ):
            return reading(action, args)
    return None


def _elements(phrase: str, request: Request) -> Elements:
    words = Request.of(split_words(phrase), request.situation).words
    slots = (words.phrase(at, at + 1) for at in range(len(words.keys)))
    return tuple(
        f"{typed[:-1]}:text}}" if key[0] == "{" and key[-1] == "}" else key
        for key, typed in zip(words.keys, slots, strict=True)
        if key[0].isalnum() or key[0] == "{"
    )


def _fixed_words(elements: Elements) -> int:
    return sum(element[0] != "{" for element in elements)
