"""Writes replies to a terminal or a pipe: wrapped, and coloured only where that is wanted."""

import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Line, Reply, Span, line

ON_WINDOWS = sys.platform == "win32"
VIRTUAL_TERMINAL_PROCESSING = 4
WIDTH = 80
NARROWEST = 40
COLOURS = {
    "strong": "1",
    "faint": "2",
    "accent": "36",
    "good": "32",
    "warn": "33",
    "bad": "31",
    "cold": "36",
    "warm": "33",
    "rain": "34",
}


def prepare_streams() -> None:
    """A stream that was closed, as by `>&-`, is an empty one, and none fails on a character."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: SIM115
        elif not isinstance(stream, io.TextIOWrapper):
            continue
        elif mode == "r":
            if not stream.isatty():  # a byte that is not UTF-8 spoils one request, not them all
                stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
        elif ON_WINDOWS and not os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe's is the ANSI page
        else:
            stream.reconfigure(errors="replace")


def _takes_colour(terminal: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return not ON_WINDOWS or _turn_on_escape_codes(terminal)


def _turn_on_escape_codes(console: TextIO) -> bool:
    """Windows' old console prints them raw unless it is asked, and the oldest refuses."""
    import ctypes

    kernel = getattr(ctypes, "windll").kernel32  # noqa: B009 (only Windows has it)
    kernel.GetStdHandle.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(kernel.GetStdHandle(-12 if console is sys.stderr else -11))
    mode = ctypes.c_ulong()
    return bool(
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        and kernel.SetConsoleMode(handle, mode.value | VIRTUAL_TERMINAL_PROCESSING)
    )


def discard(stream: TextIO) -> None:
    """Drop all that is yet to be written to it, which would otherwise fail again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show(reply: Reply, as_json: bool = False) -> None:
    try:
        if as_json:
            print(json.dumps(reply.to_json()), flush=True)
        else:
            write(reply.lines, sys.stdout)
    except OSError as error:
        if isinstance(error, BrokenPipeError) and not reply.error:
            raise
        discard(sys.stdout)
        if not reply.error:
            done = "That was done, but its" if reply.ok else "The"
            message = f"{done} reply could not be written: {error.strerror}."
            raise FairweatherError(message) from error
    if reply.error:
        try:
            write([line(Span(reply.error, "bad"))], sys.stderr)
        except OSError:
            discard(sys.stderr)  # the exit status still tells


def write(lines: Iterable[Line], stream: TextIO) -> None:
    """An error that goes to a file stays on one line, for logs and scripts."""
    terminal = stream.isatty()
    colour = terminal and _takes_colour(stream)
    width = WIDTH if stream is not sys.stderr else sys.maxsize
    if terminal:
        width = max(NARROWEST, min(WIDTH, os.get_terminal_size(stream.fileno()).columns or WIDTH))
    stream.write(render(lines, width, colour))
    stream.flush()


def render(lines: Iterable[Line], width: int = WIDTH, colour: bool = False) -> str:
    def painted(span: Span) -> str:
        return (
            f"\x1b[{COLOURS[span.style]}m{span.text}\x1b[0m" if colour and span.style else span.text
        )

    rows = (row for spans in lines for row in _wrapped(line(*spans), width))
    return "".join("".join(map(painted, row)).rstrip() + "\n" for row in rows)


def columns(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def _wrapped(spans: Line, width: int) -> Iterator[Iterable[Span]]:
    text = "".join(span.text for span in spans)
    if columns(text) <= width:
        yield spans
        return
    hanging = re.match(r" *(?:\d+\. +(?:\[ \] |\[DONE\] )?|[-•] |\w{1,9} {2,})?", text)
    indent = min(len(hanging[0]) if hanging else 0, width // 3)
    row: list[Span] = []
    used = 0
    for word in _words(spans, width - indent):
        length = sum(columns(span.text) for span in word)
        blank = word[0].text.isspace()
        if used + length > width and used > indent and not blank:
            yield row[:-1] if row[-1].text.isspace() else row
            row, used = [Span(" " * indent)], indent
        row += word
        used += length
    yield row


def _words(spans: Line, longest: int) -> Iterator[list[Span]]:
    """Runs of spaces and of other characters, which may change style midway."""
    word: list[Span] = []
    for span in spans:
        for text in re.findall(" +|[^ ]+", span.text):
            if word and (text[0] == " ") != (word[-1].text[0] == " "):
                yield word
                word = []
            if columns(text) > longest and "/" not in text:  # an address or path stays whole
                step = longest if text.isascii() else longest // 2
                yield from filter(None, [word])
                yield from (
                    [span._replace(text=text[at : at + step])] for at in range(0, len(text), step)
                )
                word = []
            else:
                word.append(span._replace(text=text))
    yield from filter(None, [word])
