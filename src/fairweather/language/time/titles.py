"""Words of time that belong to a title: names, topics, and words that describe a noun."""

from datetime import timedelta

from fairweather.language.lexicon import MONTHS, UNITS, WEEKDAYS
from fairweather.language.time.dates import holiday_named
from fairweather.language.time.groups import Group, cue_of, is_scheduling
from fairweather.language.time.pieces import Slots
from fairweather.language.time.reader import FIRM, Reader
from fairweather.language.time.vocabulary import (
    ACTING_ON,
    AGENDA,
    DETERMINERS,
    FORECASTS,
    NAMING_A_DAY,
    NOTICES,
    WITH_A_TITLE,
)

# A day after one of these is what the task is about: "notes from Monday", "talk about Easter".
_TOPICS = ("of", "about", "from", "since", "with", "re", "regarding", "than", "called", "named")


def is_inside_a_word(r: Reader, group: Group) -> bool:
    """As in "friday.txt", "notes_2027-01-15" or "Sunday-school"."""
    start, end = r.spans[group.start][0], r.spans[group.end - 1][1]
    before, after = r.text[max(0, start - 2) : start].rjust(2), r.text[end : end + 2].ljust(2)
    if before[1].isalnum() or before[1] in "$£€#_" or after[0].isalnum() or after[0] in "_%":
        return True
    return (before[1] in "./-\\=" and before[0].isalnum()) or (
        after[0] in "./-\\@" and after[1].isalnum()
    )


def _is_past(r: Reader, slots: Slots) -> bool:
    is_earlier = (slots.offset or slots.ahead or timedelta()) < timedelta()
    return is_earlier or bool(slots.days and slots.days.last < r.today)


def describes(r: Reader, group: Group) -> bool:
    """Whether a time with no preposition could be describing the word after it."""
    follower = r[group.end]
    if follower in (NOTICES if group.slots.cycle else AGENDA | NOTICES):
        return False
    is_forecast = r.for_weather and not group.slots.cycle and follower in FORECASTS
    return not r.ends_phrase(group.end) and not is_forecast


def _is_capitalised(r: Reader, group: Group) -> bool:
    """As in "28 Days Later" or "Tomorrow Never Dies", in a sentence that is not all so."""
    if group.start == 0 or not any(r.raw(at).islower() for at in range(min(group.start, 4))):
        return False
    if group.slots.days and group.slots.days.kind == "holiday":
        return False
    titled = [r[at] for at in range(group.start, group.end) if r.raw(at).istitle()]
    if any(
        word.removesuffix("s") in UNITS or word in ("now", "yesterday", "high") for word in titled
    ):
        return True
    is_object = r[group.start - 1] in WITH_A_TITLE and r.raw(group.start).istitle()
    if is_object and r[group.start] not in (*WEEKDAYS, *MONTHS) and r.raw(group.end + 1).istitle():
        return True  # "watch Midnight in Paris"
    return bool(titled) and r.raw(group.end).istitle() and describes(r, group)


def is_proper_name(r: Reader, group: Group) -> bool:
    """As in "Friday Harbor", "Saturday Night Live", "USA Today" or "the SAT"."""
    if r.raw(group.end - 1) in ("SAT", "APR") and len(group.pieces) == 1:
        return not r.text.isupper()
    is_holiday = group.start and holiday_named(r, group.start - 1)  # "the Good Friday recipe"
    if is_holiday and is_holiday[1] > group.start:
        return True
    if r[group.start - 1] in NAMING_A_DAY and r[group.start].removesuffix("s") in WEEKDAYS:
        return r.raw(group.start - 1)[0].isupper() and group.end == group.start + 1
    if not r.for_weather and r.mentions(WITH_A_TITLE) and _is_capitalised(r, group):
        return True
    if r[group.start] == "today":
        return r.raw(group.start) == "Today" and r.raw(group.start - 1) in ("USA", "Psychology")
    is_titled = all(r.raw(at).istitle() for at in range(group.start, group.end + 1))
    is_name = group.end - group.start > 1 or r[group.end] in ("harbor", "harbour", "island")
    return is_titled and is_name and r[group.start] in WEEKDAYS and describes(r, group)


def _is_period(r: Reader, group: Group) -> bool:
    """Whether it is a month or a part of one, named as reports and meetings are."""
    days = group.slots.days
    is_edge = r[group.start] in ("end", "mid", "start", "early", "late")
    is_month = days is not None and days.kind == "month" and r[group.start] not in ("this", "next")
    return len(group.pieces) == 1 and (is_month or (is_edge and not group.slots.part))


def is_title(r: Reader, group: Group) -> bool:
    """Whether a time is what the task is about, rather than when it is due."""
    first, slots = group.pieces[0], group.slots
    cue, before, after = cue_of(r, first), r[group.start - 1], r[group.end]
    if group.end - 1 in r.possessives and after.isalpha():
        return after not in AGENDA and r[group.end + 1] not in ("do", "dos")
    if _is_period(r, group) and describes(r, group) and group.start and before != "me":
        return True  # "send the June 2027 figures"
    if _is_past(r, slots) and cue not in ("due", "to", "by", "on"):
        return not r[group.end - 1][0].isdigit() or bool(cue) or before in _TOPICS
    if r.raw(group.start) == "sat" and group.end == group.start + 1 and after in DETERMINERS:
        return True  # "ask if she sat the exam"
    if cue == "from":
        return not slots.cycle and len(group.pieces) == 1
    if cue in ("for", "to") and not is_scheduling(r, first):
        is_occasion = slots.days is not None and slots.days.kind == "holiday"
        return is_occasion or (cue == "to" and first.sure < FIRM)
    if cue or (slots.cycle and first.sure == FIRM):
        return False
    if slots.is_now:
        return before != "me" and (group.start == 0 or after.isalpha())
    if slots.days and slots.days.kind == "holiday" and len(group.pieces) == 1:
        return before in ACTING_ON or before in (*_TOPICS, "merry", "happy", "celebrate")
    is_named_for_it = before in ACTING_ON or after in ("school", "roast", "league", "market")
    if (
        describes(r, group)
        and is_named_for_it
        and r[group.end - 1] in WEEKDAYS
        and r[group.start] in WEEKDAYS
    ):
        return True
    if before in DETERMINERS and not r.ends_phrase(group.end) and after not in AGENDA:
        return before != "that"  # "my 4pm meeting"
    is_day = not slots.clock and slots.offset is None
    return before in _TOPICS and is_day and r[group.start - 2] not in ("what", "how")
