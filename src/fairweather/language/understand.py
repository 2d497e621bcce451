"""From a request in words to a reading: by the rules if any fits, and else by guessing."""

from collections.abc import Callable, Iterable
from importlib import import_module

from fairweather.language.matching import Args
from fairweather.language.phrasebook import Section, phrasebook
from fairweather.language.reading import Reading
from fairweather.language.request import Request, reading
from fairweather.language.situation import Situation

Builder = Callable[[str, Args, Request], Reading | None]

# These skills' rules look for a cue anywhere, so a plugin's exact phrase goes before them.
LOOSE = ("travel.", "weather.")


def understand(text: str, situation: Situation) -> Reading:
    request = Request.of(text.strip(), situation)
    if not request.size:
        return reading("help.show") if text.strip() == "?" else Reading()
    if request.has("<joiner>") or ";" in text:
        from fairweather.language.joined import read_joined

        if both := read_joined(request):
            return both
    if found := by_rules(request):
        return found
    from fairweather.language.guesses import guess

    return guess(request)


def by_rules(request: Request, *, alone: bool = False) -> Reading | None:
    """The reading of the first rule that fits. `alone` ignores the conversation so far."""
    if not request.size:
        return None
    last = "" if alone else request.last_call.action
    sections = [each for each in phrasebook().requests if _may_fit(each, request, last)]
    exact = [each for each in sections if not each.name.startswith(LOOSE)]
    loose = [each for each in sections if each.name.startswith(LOOSE)]
    return _first(exact, request) or _by_plugins(request) or _first(loose, request)


def _may_fit(section: Section, request: Request, last_action: str) -> bool:
    after = section.options.get("after")
    return after is None or (
        bool(last_action) and (after is True or last_action.startswith(tuple(after.split(","))))
    )


def _first(sections: Iterable[Section], request: Request) -> Reading | None:
    for section in sections:
        if "needs" in section.options and not request.has(section.options["needs"]):
            continue
        said = request.timeless if "timed" in section.options else request
        for args in said.matches(section):
            if found := _builder(section)(section.name, args, said):
                return found
    return None


def _builder(section: Section) -> Builder:
    if "by" not in section.options:
        return lambda action, args, said: reading(action, {"when": said.when} | args)
    module, _, name = section.options["by"].partition(".")
    builder: Builder = getattr(import_module(f"{__package__}.builders.{module}"), name)
    return builder


def _by_plugins(request: Request) -> Reading | None:
    if not (phrases := request.situation.plugin_phrases()):
        return None
    from fairweather.language.plugin_phrases import read_plugin_phrase

    return read_plugin_phrase(request, phrases)
