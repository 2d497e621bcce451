"""What an action gives back: data for programs, and styled lines for people."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from fairweather.core.questions import Question

Style = Literal["", "strong", "faint", "accent", "good", "warn", "bad", "cold", "warm", "rain"]

# Controls and direction overrides could redraw the terminal or disguise a line.
UNPRINTABLE: dict[int, str | None] = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)]),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]),
    **dict.fromkeys(range(0xDC80, 0xDD00), "?"),  # bytes of a file's name that are not text
    **dict.fromkeys(map(ord, "\t\n\r\u2028\u2029"), " "),
}


class Span(NamedTuple):
    text: str
    style: Style = ""


Line = tuple[Span, ...]


def printable(text: str) -> str:
    """One line of text that is safe to show, whoever wrote it."""
    return text.translate(UNPRINTABLE)


def one_line(text: str) -> str:
    """Printable, with single spaces between its words and none around them."""
    return " ".join(printable(text).split())


def line(*parts: str | Span) -> Line:
    """A line of a reply. Interfaces wrap it at 80 columns, so only tables need to fit."""
    spans = (part if isinstance(part, Span) else Span(part) for part in parts)
    return tuple(Span(printable(span.text), span.style) for span in spans if span.text)


def plain(lines: Iterable[Line]) -> str:
    return "\n".join("".join(span.text for span in spans).rstrip() for spans in lines)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """'a, b and c'."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


class Result(NamedTuple):
    """A handler's answer. An offer is a yes-or-no question that the user is free to ignore."""

    data: Mapping[str, Any]
    lines: Sequence[Line]
    offer: Question | None = None

    @property
    def text(self) -> str:
        return plain(self.lines)


class Reply(NamedTuple):
    """The whole answer to one request. `status` is the command's exit status."""

    status: int
    action: str | None
    data: Mapping[str, Any]
    lines: Sequence[Line]
    question: Question | None = None
    error: str | None = None
    unread: Sequence[str] = ()  # the words of the request that were not acted on

    @property
    def ok(self) -> bool:
        return self.status == 0

    @property
    def text(self) -> str:
        return plain([*self.lines, *([line(self.error)] if self.error else [])])

    def to_json(self) -> dict[str, Any]:
        reply: dict[str, Any] = {"ok": self.ok, "action": self.action, "text": self.text}
        reply["data"] = self.data
        if self.question:
            reply["question"] = self.question.to_data()
        if self.unread:
            reply["unread"] = list(self.unread)
        if self.error:
            reply["error"] = self.error
        return reply
