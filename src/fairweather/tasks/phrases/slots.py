"""Readers of the names that the user's own tasks give meaning to."""

from fairweather.core.context import Context
from fairweather.language.engine.request import Request
from fairweather.language.engine.situation import Situation
from fairweather.language.engine.words import Words, unquoted
from fairweather.tasks import labels
from fairweather.tasks.manifest import Filter

LONGEST_LABEL = 3  # words, unless it is in use


def label(words: Words, situation: Situation) -> str | None:
    """What could name a project or a tag."""
    unfit = situation.book.words("<grammar>") | situation.book.words("<not_a_name>")
    name = unquoted(words.phrase()).lstrip("#+@")
    if any(key[0] in "#+@" for key in words.keys[1:]):
        return None
    is_marked = words.keys[0][0] in "#+@"
    unfit |= situation.book.words("<time_talk>") - {words.keys[0]}
    if len(words.keys) <= (1 if is_marked else LONGEST_LABEL) and unfit.isdisjoint(words.keys):
        return name
    return known_project(words, situation) if len(words.keys) > 1 else None


def known_project(words: Words, situation: Situation) -> str | None:
    name = unquoted(words.phrase()).lstrip("#+")
    return (
        name
        if _is_telling(words, situation) and situation.stored(labels.is_project, name)
        else None
    )


def known_tag(words: Words, situation: Situation) -> str | None:
    name = words.phrase()
    is_tag = len(words.keys) == 1 and _is_telling(words, situation)
    return name if is_tag and name.isalnum() and situation.stored(labels.is_tag, name) else None


def tags(words: Words, situation: Situation) -> list[str] | None:
    named = [words.part(at, at + 1) for at, key in enumerate(words.keys) if key != "and"]
    names = [label(each, situation) or "" for each in named]
    return names if names and all(names) else None


def marked(words: Words, situation: Situation) -> Filter | None:
    """#project or @tag. A +word is a project, unless only a tag has that name."""
    sign, name = words.phrase()[:1], words.phrase()[1:]
    if len(words.keys) > 1 or sign not in ("#", "+", "@") or not name[:1].isalpha():
        return None
    is_tag = sign == "+" and situation.stored(labels.is_tag, name)
    if sign == "@" or (is_tag and not situation.stored(labels.is_project, name)):
        return {"tag": name}
    return {"project": name}


def task(words: Words, situation: Situation) -> str | None:
    text = unquoted(words.phrase())
    if words.keys[0][0] in "#+@" and words.keys[0][1:2].isalpha():
        return None
    return text if _is_telling(words, situation) and is_task(text, situation) else None


def name(words: Words, situation: Situation) -> str | None:
    """What may stand before "reminder": a few words, within one clause."""
    is_one_clause = not any(map(words.pauses_before, range(len(words.keys))))
    return unquoted(words.phrase()) if is_one_clause and "you" not in words.keys else None


def gives_a_reason(aside: Words, request: Request) -> bool:
    """A whole statement before a request, as in "the MOT is due, remind me to book it"."""
    return request.is_wish or bool(request.about(aside).after("<statement>"))


def is_task(words: str, situation: Situation) -> bool:
    return bool(situation.stored(_names_a_task, words))


def _names_a_task(ctx: Context, words: str) -> bool:
    from fairweather.tasks.finding.titles import names_a_task

    return names_a_task(ctx, words)


def _is_telling(words: Words, situation: Situation) -> bool:
    return not situation.book.words("<grammar>").issuperset(words.keys)
