"""Signs that the words read as a time are only part of one. No date is better than a wrong one."""

from fairweather.language.lexicon import MONTHS, WEEKDAYS
from fairweather.language.time.reader import Reader

_LINKS = ("after", "before", "from", "following", "past", "prior", "preceding")


def _is_unit(r: Reader, at: int) -> bool:
    return bool(r.time_unit(at)) or r[at].removesuffix("s") in (*WEEKDAYS, "weekend", "weekday")


def _is_led_into(r: Reader, start: int) -> bool:
    """As in "some days before Friday" or "the other Sunday in May"."""
    if r[start] in _LINKS and _is_unit(r, start - 1):
        return "for" not in r.words[max(0, start - 4) : start]  # "run for an hour before 9"
    is_counted = r.ordinal(start - 1) is not None or r[start - 1] in ("next", "last", "other")
    return is_counted and r[start] in WEEKDAYS and r[start + 1] in ("of", "in", "after", "before")


def _runs_on(r: Reader, end: int) -> bool:
    """As in "Monday before last" or "the week before the exam"."""
    if r[end - 1] in WEEKDAYS and r.take(end, "before last|after that|before that|after this"):
        return True
    if r[end - 1] in ("week", "weekend", "month") and r[end] in ("after", "before"):
        return r[end - 2] == "the"
    if r[end - 1] in MONTHS and r[end][:1].isdigit() and r.ends_phrase(end + 1):
        return True  # "Jan 16/17"
    if r[end - 1] in MONTHS and len(r[end]) == 4 and r[end].isdigit() and r[end + 1] == "at":
        return True  # a year too far off to be read
    is_dated = r[end - 1] in MONTHS or r.ordinal(end - 1) is not None
    return is_dated and r[end] in ("/", "'") and r[end + 1][:1].isdigit()


def _hangs_on_an_event(r: Reader, start: int, end: int) -> bool:
    """As in "the Friday after payday" or "the first Monday of term"."""
    is_definite = "the" in (r[start - 1], r[start], r[start + 1])
    return is_definite and r[end - 1] in WEEKDAYS and r[end] in (*_LINKS, "of")


def is_cut_short(r: Reader, start: int, end: int) -> bool:
    return _is_led_into(r, start) or _runs_on(r, end) or _hangs_on_an_event(r, start, end)
