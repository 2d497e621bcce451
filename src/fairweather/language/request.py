"""A sentence being understood: its words without their courtesies, and what else is known."""

from functools import cached_property
from typing import Any

from fairweather.core.calls import Call
from fairweather.language.matching import Args, Matcher
from fairweather.language.reading import Reading
from fairweather.language.situation import Situation
from fairweather.language.slots import read_slot
from fairweather.language.time.values import Found
from fairweather.language.words import Words, blanked, split_words


class Request(Matcher):
    def __init__(self, words: Words, situation: Situation) -> None:
        super().__init__(words, lambda kind, part: read_slot(kind, part, situation))
        self.situation = situation
        self.memory = situation.memory
        self.opening: tuple[str, ...] = ()  # the words left off the start, such as "can you"
        self.is_wish = False  # began with "I need to", so "finish the report" is no command
        self.when: str | None = None

    @classmethod
    def of(cls, said: str | Words, situation: Situation) -> "Request":
        whole = cls(split_words(said) if isinstance(said, str) else said, situation)
        start = next((end for end in whole.ends("<opening>+", 0) if end < whole.size), 0)
        stop = whole.size
        for at in range(whole.size - 1, max(start, whole.size - 12), -1):
            is_apart = whole.words.pauses_before(at)
            if stop in whole.ends("<closing>" if is_apart else "<please>", at):
                stop = stop if whole.words.keys[at - 1] in ("say", "to") else at
        if (start, stop) == (0, whole.size):
            return whole
        request = cls(whole.words.part(start, stop), situation)
        request.opening = whole.words.keys[:start]
        request.is_wish = any(start in whole.ends("<wish>", at) for at in range(start))
        return request

    def about(self, words: Words) -> "Request":
        """The same request, with other words."""
        other = Request(words, self.situation)
        other.opening, other.is_wish, other.when = self.opening, self.is_wish, self.when
        return other

    @cached_property
    def timeless(self) -> "Request":
        """Without the time that it asks about, which is kept in `when`."""
        from fairweather.language.time.find import find_time

        text = self.words.alone()
        degrees = self.has("<seeking>") and self.find("<bare_range>")
        if figures := degrees or self.find("<coordinates>"):
            text = blanked(text, self.words.spans[figures[0] : figures[1]], "x")
        found = find_time(text, self.situation.calendar, purpose="weather")
        if not found:
            return self
        when, words = cut_time(self.words, found)
        rest = self.about(words)
        rest.when = when
        return rest

    @property
    def is_polite(self) -> bool:
        return bool(self.opening)

    @property
    def is_question(self) -> bool:
        return bool(self.after("<question>"))

    @property
    def last_call(self) -> Call:
        return self.memory.last_calls[-1] if self.memory.last_calls else Call("", {})


def cut_time(words: Words, found: Found) -> tuple[str, Words]:
    """The time's words, and the rest. In "what's due today", "due" stays with the question."""
    due = len("due ") * found.words.lower().startswith("due ")
    (start, end), *others = found.spans
    return " ".join(found.words[due:].split()), words.without([(start + due, end), *others])


def call(action: str, args: Args | None = None, /, **more: Any) -> Call:
    """A call with only those arguments that have a value."""
    given = (args or {}) | more
    return Call(action, {name: v for name, v in given.items() if v not in (None, "", [])})


def reading(action: str, args: Args | None = None, /, **more: Any) -> Reading:
    return Reading((call(action, args, **more),))
