"""Lists, tables and charts in a reply.

Each is made of ordinary lines, which are how a terminal shows it. Those lines also hold the
structure that they were drawn from, for an interface that draws it another way.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from fairweather.core.replies import Line, Span, Style, line, plain


class Item(NamedTuple):
    """A row of a list."""

    marker: str  # such as " 2."
    title: Span
    facts: Line = ()
    depth: int = 0
    done: bool | None = None  # None for what can't be ticked
    id: str = ""  # a permanent name, for where row numbers mean nothing

    @property
    def lead(self) -> Line:
        """What comes before the title."""
        box = {None: (), True: (Span("[DONE]", "good"), " "), False: ("[ ]", " ")}[self.done]
        return line(Span(f"{self.marker} ", "faint"), "  " * self.depth, *box)

    def line(self) -> Line:
        facts = (part for fact in self.facts for part in ("  ", fact))
        return shaped(self, line(*self.lead, self.title, *facts))


class Bar(NamedTuple):
    """Part of a scale that runs from 0 to 1."""

    start: float
    end: float
    style: Style


class Row(NamedTuple):
    """A row of a table."""

    cells: Sequence[Span | Bar]
    figures: Sequence[int]  # the columns that line up on the right
    is_heading: bool


class Chart(NamedTuple):
    """Bars over rows of figures. A column can have several bars, and a bar can be missing."""

    columns: Sequence[str]
    bars: Sequence[Sequence[Bar | None]]
    rows: Sequence[tuple[str, Sequence[Span]]]  # each with its label


Shape = Item | Row | Chart


class _Shaped(tuple[Span, ...]):
    shape: Shape


def shaped(shape: Shape, spans: Line) -> Line:
    result = _Shaped(spans)
    result.shape = shape
    return result


def shape_of(spans: Line) -> Shape | None:
    return spans.shape if isinstance(spans, _Shaped) else None


def table(
    rows: Iterable[Sequence[str | Span | Bar]],
    heading: Sequence[str] = (),
    figures: Collection[int] = (),
    bar_width: int = 14,
) -> list[Line]:
    """Each cell comes with the spaces that keep it in its column of a terminal."""

    def drawn(cells: Sequence[str | Span | Bar], is_heading: bool = False) -> Line:
        full = [Span(cell) if isinstance(cell, str) else cell for cell in cells]
        bare = [c._replace(text=c.text.strip()) if isinstance(c, Span) else c for c in full]
        parts = ([c] if isinstance(c, Span) else _dots(c, bar_width) for c in full)
        spans = line(*(span for part in parts for span in part))
        return shaped(Row(bare, sorted(figures), is_heading), spans)

    first = [drawn([Span(text, "faint") for text in heading], True)] if heading else []
    return [*first, *map(drawn, rows)]


def _dots(bar: Bar, width: int) -> list[Span]:
    first, last = (round(share * (width - 1)) for share in (bar.start, bar.end))
    return [
        Span("·" * first, "faint"),
        Span("━" * (last - first + 1), bar.style),
        Span("·" * (width - 1 - last), "faint"),
    ]


_RECORDS = {record.__name__: record for record in (Span, Item, Bar, Row, Chart)}


def to_text(lines: Iterable[Line]) -> str:
    """As notices and watches store them, so a record may only gain fields, at its end."""

    def saved(value: Any) -> Any:
        if type(value) in _RECORDS.values():
            return {type(value).__name__: list(map(saved, value))}
        return list(map(saved, value)) if isinstance(value, list | tuple) else value

    rows, last = [], None
    for spans in lines:
        shape = shape_of(spans)
        rows.append([spans, "same" if shape and shape is last else saved(shape)])
        last = shape
    return json.dumps(rows)


def from_text(text: str | None, otherwise: str) -> list[Line]:
    """`otherwise` is the plain text, for what was stored with no layout."""

    def record(saved: dict[str, Any]) -> Any:
        ((name, fields),) = saved.items()
        return _RECORDS[name](*fields)

    if not text:
        return [line(each) for each in otherwise.split("\n")]
    lines: list[Line] = []
    for spans, shape in json.loads(text, object_hook=record):
        shape = shape_of(lines[-1]) if shape == "same" else shape
        drawn = line(*(Span(*span) for span in spans))
        lines.append(shaped(shape, drawn) if shape else drawn)
    return lines


def by_permanent_id(lines: Iterable[Line]) -> list[Line]:
    """For a report, whose row numbers would be no conversation's."""
    shapes = ((spans, shape_of(spans)) for spans in lines)
    return [
        item._replace(marker=item.id).line() if isinstance(item, Item) and item.id else spans
        for spans, item in shapes
    ]


def as_prose(lines: Iterable[Line]) -> Iterator[str]:
    """For a notification, which has no even columns: no chart, and a range in place of its bar."""
    for spans in lines:
        if isinstance(shape := shape_of(spans), Row):
            cells = ("to" if isinstance(cell, Bar) else cell.text for cell in shape.cells)
            yield "  ".join(filter(None, cells))
        elif not isinstance(shape, Chart):
            yield plain([spans])
