"""The phrases that plugins declare, such as "look up the film {title}", as rules like any other."""

from collections.abc import Iterator

from fairweather.language.engine.phrasebook import Section, spellings
from fairweather.language.engine.request import Request


def plugin_sections(request: Request) -> Iterator[Section]:
    plugins = request.situation.registry.plugins
    said = {*request.opening, *request.keys}
    for action, phrase in plugins.phrases() if plugins else ():
        plain = (word for word in phrase.lower().split() if word.isalpha())
        if all(word in said or word in spellings() for word in plain):
            elements = [*_elements(phrase, request)]
            if any(element[0] != "{" for element in elements):
                yield Section(action, "", {}, [" ".join(elements)])


def _elements(phrase: str, request: Request) -> Iterator[str]:
    """A slot is any text, whatever its name, and no other sign is notation."""
    words = Request.of(phrase, request.situation).words
    for at, key in enumerate(words.keys):
        if key[0] == "{" and key[-1] == "}":
            yield f"{words.phrase(at, at + 1)[:-1]}:text}}"
        elif key[0].isalnum():
            yield key
