"""The start, middle and end of a period: "early May", "the end of next week", "EOD"."""

from datetime import timedelta

from fairweather.language.lexicon import MONTHS
from fairweather.language.time.dates import Match
from fairweather.language.time.days import END_OF_DAY, pick_from, read_inner
from fairweather.language.time.periods import current
from fairweather.language.time.reader import LOOSE, Days, Reader, one_day

_EDGES = {
    **dict.fromkeys(("start of", "beginning of", "begin of", "top of"), "start"),
    **dict.fromkeys(("early", "early in", "early part of", "earlier", "earlier in"), "early"),
    **dict.fromkeys(("middle of", "mid", "mid -", "mid of", "halfway through"), "middle"),
    **dict.fromkeys(("late", "late in", "latter part of", "later", "later in", "later on"), "late"),
    **dict.fromkeys(("end of", "close of", "very end of", "end", "end -"), "end"),
    **dict.fromkeys(("rest of", "remainder of", "remaining days of", "remaining part of"), "rest"),
    "remaining of": "rest",
    **dict.fromkeys(
        ("all", "all day", "all of", "whole", "whole of", "whole day", "entire"), "all"
    ),
}
_EDGE_WORDS = "|".join(_EDGES)
_SHORT_EDGES = {
    "bom": ("start", "month"),
    "eow": ("end", "week"),
    "eom": ("end", "month"),
    "eoy": ("end", "year"),
    "midweek": ("middle", "week"),
    "eoq": ("end", "quarter"),
    "midmonth": ("middle", "month"),
    "midyear": ("middle", "year"),
    **{f"{unit} end": ("end", unit) for unit in ("month", "quarter", "year")},
    **{f"{unit} is out": ("end", unit) for unit in ("week", "month", "year")},
}
_SHORT_EDGE_WORDS = "|".join(_SHORT_EDGES)


def _edge_of(r: Reader, edge: str, days: Days) -> Days | None:
    size = (days.last - days.first).days + 1
    if size == 1:
        is_dated = days.kind == "monthday" or (
            edge == "late" and not days.yearless and days.kind == "day"
        )
        return None if edge == "middle" or is_dated else days
    if edge == "end":
        friday = days.first + timedelta(4)
        return one_day(friday if size == 7 and not days.first <= friday < r.today else days.last)
    if edge == "start" or (edge == "middle" and not r.for_weather):
        return one_day(days.first + timedelta((size - 2) // 2 * (edge == "middle")))
    third = size // 3 if size != 7 else 3
    first, last = {
        "early": (0, max(0, third - 1)),
        "middle": (1, 3) if size == 7 else (third, max(third, 2 * third - 1)),
        "late": (3 if size == 7 else 2 * third, size - 1),
    }.get(edge, (0, size - 1))
    start, end = days.first + timedelta(first), days.first + timedelta(last)
    if edge in ("late", "rest") and start <= r.today <= end:
        start = min(end, r.today + timedelta(edge == "late"))
    return Days(start, end, "span")


def read_edge(r: Reader, at: int) -> Match:
    start = r.skip(at, "the")
    if end := r.take(start, _SHORT_EDGE_WORDS):
        edge, unit = _SHORT_EDGES[r.phrase(start, end)]
        choices = (_edge_of(r, edge, current(r, unit, steps)) for steps in (0, 1))
        return next(d for d in choices if d and d.last >= r.today)._replace(sure=LOOSE), end
    if end := r.take(start, END_OF_DAY):
        if found := read_inner(r, r.skip(end, "on")):
            return found
        is_word = r.raw(start) in ("cob", "cop") and (start > at or r[at - 1] != "by")
        return None if is_word and not r.whole else (one_day(r.today, LOOSE), end)
    if end := r.take(start, "rest of the day"):
        return one_day(r.today), end
    if not (end := r.take(start, _EDGE_WORDS)):
        return None
    is_verb = at == 0 and not r.whole
    if r[end - 1] == "end" and (r[end] not in (*MONTHS, "next", "this") or is_verb):  # "end March"
        return None
    return pick_from(r, end, lambda days: _edge_of(r, _EDGES[r.phrase(start, end)], days))
