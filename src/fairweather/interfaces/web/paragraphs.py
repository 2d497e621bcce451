"""Lays a reply's lines out for a page: sentences wrap, and tables keep their columns."""

import re
from itertools import groupby
from typing import NamedTuple

from fairweather.agent.answers import question_lines
from fairweather.core.replies import Line, Reply, Span, counted, line, plain

MOST_LINES = 300


class Paragraph(NamedTuple):
    lines: list[Line]
    is_table: bool


def paragraphs(reply: Reply) -> list[Paragraph]:
    """A reply's lines without its question's, which become buttons."""
    lines = list(reply.lines)
    if reply.question and lines[-len(asked := question_lines(reply.question)) :] == asked:
        del lines[-len(asked) :]
    if (left := len(lines) - MOST_LINES) > 0:
        lines[MOST_LINES:] = [line(Span(f"… and {counted(left, 'more line')}.", "faint"))]
    runs = [list(run) for filled, run in groupby(lines, bool) if filled]
    listing = (reply.action or "").startswith(("tasks.", "history.", "planner.brief"))
    return [each for run in runs for each in ([Paragraph(run, False)] if listing else _split(run))]


def paragraphs_in(lines: list[str]) -> list[Paragraph]:
    """The same for a reply that was stored as text."""
    return paragraphs(Reply(0, None, {}, [line(each) for each in lines]))


def _split(lines: list[Line]) -> list[Paragraph]:
    """Lines that were laid out in columns keep their spacing; the rest wrap."""
    columned = [at for at, each in enumerate(lines) if re.search(r"\S {3}|[▁-█]", plain([each]))]
    if len(columned) < 2:
        return [Paragraph(lines, False)]
    first, end = columned[0], columned[-1] + 1
    while end < len(lines) and lines[end][0].text.startswith(" "):  # the labels under a chart
        end += 1
    parts = (lines[:first], False), (lines[first:end], True), (lines[end:], False)
    return [Paragraph(*part) for part in parts if part[0]]
