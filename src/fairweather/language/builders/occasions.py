"""A task with two separate times, such as "at 8am and 8pm", is two tasks."""

from collections.abc import Iterable

from fairweather.language.request import Request
from fairweather.language.slots import whole_time
from fairweather.language.time.values import When
from fairweather.language.words import Words, split_words

LONGEST_TIME = 6  # words
LONGEST_TASK = 40
ENDS_A_TIME = "!%word|!!(to|about|that|of|%project|%tag|p1|p2|p3)"

Stretch = tuple[int, int]


def each_occasion(body: Words, request: Request) -> list[Words]:
    """The task's words with each time alone, if "and" joins two that no one schedule covers."""
    said = request.about(body)
    joints = (at for at, key in enumerate(body.keys[:LONGEST_TASK]) if key == "and")
    for at in joints:
        start = said.after("and [again|then|also|then again]", at)
        first = _longest(said, ((i, at) for i in range(max(0, at - LONGEST_TIME), at)))
        ends = range(min(said.size, start + LONGEST_TIME), start, -1)
        second = _longest(said, ((start, i) for i in ends if said.after(ENDS_A_TIME, i)))
        if first and second and _are_separate(said, first, second):
            before, after = body.source(0, first[0]), body.source(second[1])
            times = (_with_day(said, first, second), _with_day(said, second, first))
            return [split_words(f"{before} {time} {after}".strip()) for time in times]
    return []


def _time(said: Request, stretch: Stretch) -> When | None:
    return whole_time(said.words.part(*stretch), said.situation)


def _longest(said: Request, stretches: Iterable[Stretch]) -> Stretch | None:
    return next((each for each in stretches if _time(said, each)), None)


def _are_separate(said: Request, first: Stretch, second: Stretch) -> bool:
    """ "Between 3 and 5" is one time, and "chapters 3 and 5" is none."""
    if said.words.source(*first).isdecimal() or _time(said, (first[0], second[1])):
        return False
    return not any(when and when.repeat for when in (_time(said, first), _time(said, second)))


def _with_day(said: Request, own: Stretch, other: Stretch) -> str:
    """In "tomorrow at 8 and at 5", both are tomorrow."""
    words, when = said.words.source(*own), _time(said, own)
    if when and when.day_stated:
        return words
    words = f"at {words}" if words[0].isdigit() else words
    start, end = other
    parts = [(a, b) for a in range(start, end) for b in range(end, a, -1)]
    days = (p for p in parts if (day := _time(said, p)) and day.day_stated and not day.time_stated)
    shared = next(days, None)
    return f"{words} {said.words.source(*shared).removesuffix(' at')}" if shared else words
