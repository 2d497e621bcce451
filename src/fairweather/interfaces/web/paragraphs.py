"""Groups a reply's lines for a page: sentences, lists, tables and charts."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from fairweather.agent.replies import question_lines
from fairweather.core.layout import Shape, shape_of
from fairweather.core.replies import Line, Reply, Span, counted, line

MOST_LINES = 300
SHORT, OPENING = 5, 3  # lines: a longer report shows only its opening until asked


class Paragraph(NamedTuple):
    kind: str  # the name of its shapes' class, or "" for sentences
    lines: list[Line]
    shapes: list[Shape]


def paragraphs(reply: Reply) -> list[Paragraph]:
    """A reply's lines without its question's, which become buttons."""
    lines = list(reply.lines)
    if reply.question and lines[-len(asked := question_lines(reply.question)) :] == asked:
        del lines[-len(asked) :]
    return grouped(lines)


def folded(lines: Sequence[Line]) -> tuple[list[Paragraph], list[Paragraph]]:
    """A report's opening and the rest of it. No list, table or chart is cut in two."""
    cut = len(lines) if len(lines) <= SHORT else OPENING
    while 0 < cut < len(lines) and _kind(lines[cut]) and _kind(lines[cut]) == _kind(lines[cut - 1]):
        cut -= 1
    return grouped(lines[:cut]), grouped(lines[cut:])


def grouped(lines: Sequence[Line]) -> list[Paragraph]:
    if (left := len(lines) - MOST_LINES) > 0:
        lines = [*lines[:MOST_LINES], line(Span(f"… and {counted(left, 'more line')}.", "faint"))]
    runs = ((kind, list(run)) for kind, run in groupby(lines, _kind) if kind is not None)
    return [Paragraph(kind, run, list(filter(None, map(shape_of, run)))) for kind, run in runs]


def _kind(spans: Line) -> str | None:
    """None for a blank line."""
    if shape := shape_of(spans):
        return type(shape).__name__
    return "" if spans else None
