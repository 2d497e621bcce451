"""Reads what is said of a new task: its title, and the dates, marks and weather around it."""

import re
from collections.abc import Callable

from fairweather.language.matching import Args
from fairweather.language.situation import Situation
from fairweather.language.slots import LIKELY_PLACE
from fairweather.language.time.find import find_time, without
from fairweather.language.words import QUOTED, Span, blanked, split_words, unquoted

_MARK = re.compile(r"(?<!\S)(?:([#+@])([^\W\d_][\w./-]*\w|[^\W\d_])|[pP]([1-4]))(?=[\s,.;!?]|$)")
_NOTE_MARKS = (" // ", " with a note: ", " with the note: ", " with note: ", " note: ", " notes: ")
_NOTE_WORDS = (" with a note saying ", " with a note that ", " with the note ", " with note ")
_PRIORITIES = {"1": 1, "2": 2, "3": 3, "4": 4, "top": 1, "high": 1, "medium": 2, "low": 3}
_UNITS = ("min", "hour", "hr", "day", "week", "night")
_REMINDING = (
    "and remind me",
    "remind me",
    "with a reminder",
    "and alert me",
    "alert me",
    "reminder",
)
LONGEST_DURATION = 12 * 3600  # "hire a van for 3 days" says what to do, not how long it takes


class Draft:
    """A task's words, from which each detail is cut as it is read. Quoted text is never read."""

    def __init__(self, text: str, situation: Situation, outdoors: bool) -> None:
        self.text = text
        self._outdoors = outdoors
        self.situation = situation
        self.args: Args = {}
        self.cuts: list[Span] = []
        words = split_words(text)
        quotes = [span for key, span in zip(*words[1:], strict=True) if key == QUOTED]
        self.unread = blanked(text, quotes, "x")

    def cut(self, *spans: Span, **args: object) -> None:
        self.args |= args
        self.cuts += spans
        self.unread = blanked(self.unread, spans)

    def is_last(self, end: int) -> bool:
        return not self.unread[end:].strip(" ,.;!?")

    @property
    def is_outdoors(self) -> bool:
        return self._outdoors or "weather" in self.args

    @property
    def title(self) -> str:
        return without(self.text, self.cuts).strip(" ,;")


def read_details(text: str, situation: Situation, *, outdoors: bool = False) -> Args:
    """The arguments of tasks.add. Every word is in the title or in one of the others."""
    draft = Draft(text, situation, outdoors)
    for step in _STEPS:
        step(draft)
    return {"title": unquoted(draft.title), **draft.args}


def _take_notes(draft: Draft) -> None:
    lowered = "".join(letter.lower()[0] for letter in draft.unread)
    for mark in (*_NOTE_MARKS, *_NOTE_WORDS):
        at = lowered.find(mark)
        is_the_object = lowered[: at + 1].endswith((" a ", " the ", " you ", " my "))
        if at > 0 and not is_the_object and (notes := draft.text[at + len(mark) :].strip()):
            draft.cut((at, len(draft.text)), notes=unquoted(notes))
            return


def _take_marks(draft: Draft) -> None:
    spans, tags = [], []
    for mark in _MARK.finditer(draft.unread):
        sign, name, level = mark.groups()
        field = "priority" if level else "project"
        if sign == "@":
            tags.append(name)
        elif field in draft.args:
            continue
        else:
            draft.args[field] = int(level) if level else name
        spans.append(mark.span())
    draft.cut(*spans, **({"tags": tags} if tags else {}))


def _take_priority(draft: Draft) -> None:
    """Priority in words counts only at the end: "read the high priority mail" keeps them."""
    if "priority" not in draft.unread.lower() or "priority" in draft.args:
        return
    words = split_words(draft.unread)
    last = [key for key in words.keys[-2:] if key != "priority"]
    if len(words.keys) > 2 and len(last) == 1 and last[0] in _PRIORITIES:
        start = -3 if words.keys[-3] in ("with", "as") else -2
        draft.cut((words.spans[start][0], words.spans[-1][1]), priority=_PRIORITIES[last[0]])


def _take_weather(draft: Draft) -> None:
    from fairweather.language.conditions.find import find_conditions

    if found := find_conditions(draft.unread):
        draft.cut(found[1], weather=found[0])


def _take_time(draft: Draft) -> None:
    if found := find_time(draft.unread, draft.situation.calendar):
        draft.cut(*found.spans, when=" ".join(found.words.split()))


def _take_lengths(draft: Draft) -> None:
    if not any(unit in draft.unread.lower() for unit in _UNITS):
        return
    from fairweather.language.time.durations import describe_duration, find_duration, find_lead

    if "when" in draft.args and (lead := find_lead(draft.unread)) and draft.is_last(lead[1][1]):
        before = draft.unread[: lead[1][0]].rstrip()
        asking = next((each for each in _REMINDING if before.lower().endswith(f" {each}")), "")
        start = len(before) - len(asking) if asking else lead[1][0]
        draft.cut((start, lead[1][1]), remind=describe_duration(lead[0]))
    if found := find_duration(draft.unread):
        is_work = found[0].total_seconds() <= LONGEST_DURATION and draft.is_last(found[1][1])
        if is_work or draft.is_outdoors:
            draft.cut(found[1], duration=describe_duration(found[0]))


def _take_place(draft: Draft) -> None:
    """ "In Leeds" is where the weather is needed, if the task needs any."""
    if not draft.is_outdoors:
        return
    words, known = split_words(draft.unread), draft.situation
    for at in range(max(1, len(words.keys) - 6), len(words.keys) - 1):
        name = words.phrase(at + 1)
        if words.keys[at] in ("in", "at", "near") and (
            known.is_lesson(name) or known.familiarity(name) >= LIKELY_PLACE
        ):
            draft.cut((words.spans[at][0], words.spans[-1][1]), place=name)
            return


_STEPS: tuple[Callable[[Draft], None], ...] = (
    _take_notes,
    _take_marks,
    _take_weather,
    _take_time,
    _take_priority,
    _take_lengths,
    _take_place,
)
