"""Periods of time, as pairs of timestamps."""

from collections.abc import Iterable, Sequence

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


def joined(spans: Iterable[Interval]) -> list[Interval]:
    """The same time, as periods that are in order and don't touch."""
    whole: list[Interval] = []
    for start, end in sorted(spans):
        if whole and start <= whole[-1][1]:
            whole[-1] = whole[-1][0], max(end, whole[-1][1])
        elif start < end:
            whole.append((start, end))
    return whole


def without(spans: Iterable[Interval], cuts: Iterable[Interval]) -> list[Interval]:
    left = joined(spans)
    for first, last in joined(cuts):
        parts = ((a, b) for s, e in left for a, b in ((s, min(e, first)), (max(s, last), e)))
        left = [(a, b) for a, b in parts if a < b]
    return left
