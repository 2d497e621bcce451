"""Periods of time, as pairs of timestamps."""

from collections.abc import Sequence

Span = tuple[float, float]


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def stretches(starts: Sequence[float], length: float) -> list[Span]:
    """The periods that slots at these starts would cover."""
    spans: list[Span] = []
    for start in starts:
        joins = spans and spans[-1][1] >= start
        spans.append((spans.pop()[0] if joins else start, start + length))
    return spans
