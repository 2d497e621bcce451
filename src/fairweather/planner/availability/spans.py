"""Periods of time, as pairs of timestamps."""

from collections.abc import Sequence

Interval = tuple[float, float]


def overlap(one: Interval, other: Interval) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def stretches(starts: Sequence[float], length: float) -> list[Interval]:
    """The periods that slots at these starts would cover."""
    spans: list[Interval] = []
    for start in starts:
        joins = spans and spans[-1][1] >= start
        spans.append((spans.pop()[0] if joins else start, start + length))
    return spans
