"""Reads a stream a line at a time, with a limit, since a pipe's line may never end."""

from collections.abc import Iterator
from typing import TextIO

from fairweather.core.errors import FairweatherError

LONGEST_LINE = 4_000_000  # characters; far above any request, so that a long one gets its reply


class EndlessLine(FairweatherError):
    def __init__(self) -> None:
        super().__init__(
            f"A line of input is over the limit of {LONGEST_LINE:,} characters, so I stopped there."
        )


def read_line(stream: TextIO) -> str:
    """Empty at the end of the input."""
    text = stream.readline(LONGEST_LINE + 1)
    if len(text.removesuffix("\n")) > LONGEST_LINE:
        raise EndlessLine
    return text


def read_lines(stream: TextIO) -> Iterator[str]:
    while text := read_line(stream):
        yield text.removeprefix("\ufeff")  # on any line, as files may have been joined
