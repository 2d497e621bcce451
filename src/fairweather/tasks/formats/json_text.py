"""JSON from outside, read one record at a time so that a large file needs little memory."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, TextIO

from fairweather.core.errors import FairweatherError
from fairweather.core.replies import UNPRINTABLE
from fairweather.tasks.formats.values import MAX_DEPTH, TooDeep

CHUNK = 1 << 18
_SPACE = re.compile(r"\s*")
_SUSPECT = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_UNPRINTABLE = re.compile(f"[{''.join(chr(code) for code in UNPRINTABLE if code > 0x20)}]")


def _finite(number: str) -> float | str:
    return float(number) if math.isfinite(float(number)) else number


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=str, strict=False)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def dumps(value: Any) -> str:
    """One line, with everything that a terminal would act on escaped."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", _ENCODER.encode(value))


def loads(text: str) -> Any:
    try:
        return _storable(_DECODER.decode(text), 0)
    except (ValueError, RecursionError):
        raise ValueError("is not valid JSON") from None


def _storable(value: Any, depth: int) -> Any:
    """The value without NUL or halves of surrogate pairs, which SQLite can't hold."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value)
    if not isinstance(value, list | dict):
        return value
    if depth >= MAX_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        return [_storable(item, depth + 1) for item in value]
    return {_storable(name, 0): _storable(item, depth + 1) for name, item in value.items()}


class JsonStream:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._at = 0
        self.line = 1

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._advance(space.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def take(self, sign: str) -> bool:
        found = self.peek() == sign
        self._at += found
        return found

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise self._invalid(f"expected {repr(sign) if sign else 'the end of the file'}")

    def value(self) -> Any:
        self.peek()
        try:
            value, end = self._decode()
            raw = self._text[self._at : end]
            if raw.count("[") + raw.count("{") > MAX_DEPTH or "\0" in raw or _SUSPECT.search(raw):
                value = _storable(value, 0)
        except RecursionError:
            raise TooDeep(self.line) from None
        self._advance(end)
        return value

    def items(self) -> Iterator[tuple[int, Any]]:
        """Each item of the list that starts here, with its line."""
        for _ in self._members("[", "]"):
            yield self.line, self.value()

    def keys(self) -> Iterator[str]:
        """Each key of the object that starts here. The caller reads its value."""
        for _ in self._members("{", "}"):
            key = str(self.value())
            self.expect(":")
            yield key

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self.expect(opening)
        while not self.take(closing):
            yield
            if self.peek() != closing:
                self.expect(",")

    def _decode(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                if end < len(self._text) or not self._read_more():
                    return value, end
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self._text) - 16 or error.msg.startswith("Unterminated")
                if not (cut_short and self._read_more()):
                    self._advance(error.pos)
                    raise self._invalid(error.msg.lower().removesuffix(" at")) from None
            except ValueError:
                raise self._invalid("a number is too long") from None

    def _read_more(self) -> bool:
        """Doubling what is held keeps the cost of one huge value linear."""
        if more := self._file.read(max(CHUNK, len(self._text) - self._at)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _advance(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at = to

    def _invalid(self, why: str) -> FairweatherError:
        return FairweatherError(f"Line {self.line} is not valid JSON: {why}. Is the file complete?")
