"""Decides whether a passage asks for something to be done, and gives the words that say what."""

import re
from collections.abc import Iterator

from fairweather.agent.extract.cues import cue
from fairweather.agent.extract.passages import Passage
from fairweather.language.time.find import find_time, read_time, without
from fairweather.language.time.values import Calendar

LONGEST_JOTTING = 14  # words
EVENTS = ("arranged", "having", "invited", "unforgotten", "lapsing", "falling_due", "jotted_event")


def may_hold_errands(passage: Passage, *, is_own: bool) -> bool:
    """A quick look, which spares most of a long text from the grammar of dates."""
    text = passage.text[_end_of("opening", passage.text) :]
    return bool(
        passage.kind == "marked"
        or cue("own_request" if is_own else "request").search(text)
        or cue("order").match(text)
        or (cue("dated").search(text) and cue("eventful").search(text))
    )


def errands_in(passage: Passage, calendar: Calendar, *, is_own: bool) -> list[str]:
    """`is_own` if "I" is the user. In someone else's email, "I need to" is their affair."""
    text = passage.text[_end_of("opening", passage.text) :]
    if asked := _asked(text, calendar, is_own):
        return [each for each in _split(asked) if _is_substantial(each)]
    if passage.kind == "marked":
        return [_appointment(text, calendar) or _trimmed(passage.text)]
    if _is_an_order(text, passage, calendar, is_own):
        return [each for each in _split(text) if _is_substantial(each)]
    return list(filter(None, [_appointment(text, calendar)]))


def _end_of(name: str, text: str) -> int:
    found = cue(name).match(text)
    return found.end() if found else 0


def _asked(text: str, calendar: Calendar, is_own: bool) -> str | None:
    found = cue("own_request" if is_own else "request").search(text)
    if not found:
        return None
    before, wanted = text[: found.start()], _without_mind(text[found.end() :])
    if cue("unsaid").search(before) or (not found["asking"] and text.endswith("?")):
        return None
    # Only a verb that we know will do after a cue that is often mere talk: "I should think so".
    if not found["asking"] and not found["firm"] and not cue("order").match(wanted):
        return None
    lead = before.strip(" ,:")
    if lead and read_time(lead, calendar) and not find_time(wanted, calendar):
        return f"{_trimmed(wanted)} {lead}"  # "By Friday, can you ..."
    return wanted


def _without_mind(wanted: str) -> str:
    """Would you "mind ordering toner" is "order toner"."""
    if not (found := re.match(r"mind (\w+)ing\b", wanted)):
        return wanted
    stem = found[1]
    verb = next(filter(cue("verb").fullmatch, (stem, f"{stem}e", stem[:-1])), f"{stem}ing")
    return verb + wanted[found.end() :]


def _is_an_order(text: str, passage: Passage, calendar: Calendar, is_own: bool) -> bool:
    """A bare verb also starts adverts, recipes and news, so it needs more to go on."""
    found = cue("order").match(text)
    if not found or cue("news").match(text) or text.endswith(("?", "!", ":")):
        return False
    if passage.kind == "listed":
        return True
    if is_own and passage.kind == "jotted" and len(text.split()) <= LONGEST_JOTTING:
        return True
    has_object = bool(cue("object").match(text, found.end()))
    if is_own and has_object:
        return True
    when = find_time(text, calendar)
    return bool(when and (is_own or (has_object and when.when.deadline)))


def _split(text: str) -> Iterator[str]:
    """ "Book the room by Monday and send the agenda" is two; "sign and return the form" is one."""
    start = 0
    for joint in cue("joint").finditer(text):
        if len(text[start : joint.start()].split()) > 2:
            yield _trimmed(text[start : joint.start()])
            start = joint.end()
    yield _trimmed(text[start:])


def _trimmed(text: str) -> str:
    text = text.strip().rstrip(".?!;:, ")
    return cue("trailing").sub("", text)


def _is_substantial(text: str) -> bool:
    return bool(
        text[:1].isalpha() and not (cue("courtesy").match(text) or cue("vague").fullmatch(text))
    )


def _appointment(text: str, calendar: Calendar) -> str | None:
    """ "Your dentist appointment is on Friday at 3" gives "dentist appointment on Friday at 3"."""
    if not cue("eventful").search(text) or cue("past").search(text):
        return None
    found = find_time(text, calendar)
    if not found or not (found.when.day_stated or found.when.repeat):
        return None
    rest = re.sub(r"[,:] | [-–—] ", " ", without(text, found.spans)).strip(" .!;:-–—")
    for name in EVENTS:
        if not (event := cue(name).fullmatch(rest)):
            continue
        if name == "falling_due" and " due" not in text:
            continue
        if name == "lapsing" and found.when.repeat:
            return None
        if name == "jotted_event" and (
            cue("sentence_like").search(rest) or not found.when.time_stated
        ):
            return None
        return f"{event['what']} {found.words}"
    return None
