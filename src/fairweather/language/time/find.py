"""Find the time in a sentence, or read words that are known to be one."""

from collections.abc import Iterable
from datetime import date, datetime

from fairweather.language.lexicon import word_set
from fairweather.language.time.choose import choose
from fairweather.language.time.groups import Group
from fairweather.language.time.pieces import Slots, read_pieces
from fairweather.language.time.reader import Reader
from fairweather.language.time.resolve import resolve_once
from fairweather.language.time.values import Calendar, Found, Purpose, Span, When
from fairweather.language.time.vocabulary import EVENING_THINGS, MORNING_THINGS

_FILLERS = word_set(", . ! ? ; : - ( ) the of and on at please about")


def find_time(text: str, calendar: Calendar, *, purpose: Purpose = "task") -> Found | None:
    """The time that a sentence gives, or None if it gives none or one that cannot be.

    `read_time(found.words)` is always `found.when`. So where the rest of the sentence settles a
    bare hour ("dinner at 7"), the words say so ("at 7 pm").
    """
    r = Reader(text, calendar, purpose)
    groups = choose(r)
    spans = tuple((r.spans[group.start][0], r.spans[group.end - 1][1]) for group in groups)
    words = " ".join(text[start:end] for start, end in spans)
    when = read_time(words, calendar, purpose=purpose)
    if when and (settled := _settled(r, groups)):
        meant = read_time(settled, calendar, purpose=purpose)
        if meant and meant != when:
            return Found(meant, spans, settled)
    return Found(when, spans, words) if when else None


def _settled(r: Reader, groups: list[Group]) -> str | None:
    """The words with "am" or "pm" added, if the task is a morning or an evening thing."""
    is_morning, is_evening = (not s.isdisjoint(r.words) for s in (MORNING_THINGS, EVENING_THINGS))
    pieces = [piece for group in groups for piece in group.pieces]
    has_part = any(p.slots.part or (p.slots.cycle and p.slots.cycle.part) for p in pieces)
    if is_morning == is_evening or has_part or r.for_weather:
        return None
    words = []
    for piece in pieces:
        words.append(r.text[r.spans[piece.start][0] : r.spans[piece.end - 1][1]])
        clock = piece.slots.clock
        if clock and not clock.exact and not piece.slots.closing and 4 <= clock.minutes // 60 < 12:
            words.append("am" if is_morning else "pm")
    return " ".join(words)


def read_time(words: str, calendar: Calendar, *, purpose: Purpose = "task") -> When | None:
    """Read text that is wholly a time: English, an ISO day or moment, or an RRULE."""
    words = words.strip()
    r = Reader(words, calendar, purpose)
    if words.upper().startswith(("RRULE:", "FREQ=")):
        from fairweather.language.time.resolve_repeats import resolve_rule

        return resolve_rule(r)
    if when := _read_iso(words, calendar) or _read_all(r):
        return when
    r.whole = True
    return _read_all(r)


def _read_all(r: Reader) -> When | None:
    slots, at = Slots(), 0
    for piece in read_pieces(r):
        both = slots.join(piece.slots)
        if not both or not _FILLERS.issuperset(r.words[at : piece.start]):
            return None
        slots, at = both, piece.end
    return _resolve(r, slots) if _FILLERS.issuperset(r.words[at:]) else None


def _read_iso(words: str, calendar: Calendar) -> When | None:
    if words[4:5] != "-" or words[7:8] != "-":
        return None
    try:
        if len(words) == len("2027-01-15"):
            return When(date.fromisoformat(words), day_stated=True)
        moment = datetime.fromisoformat(words.upper())
        moment = moment.astimezone(calendar.now.tzinfo) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None
    return When(moment, day_stated=True, time_stated=True)


def _resolve(r: Reader, slots: Slots) -> When | None:
    if slots.impossible or (slots.bounds_a_repeat() and not slots.cycle):
        return None
    try:
        if not slots.cycle:
            return resolve_once(r, slots)
        from fairweather.language.time.resolve_repeats import resolve_repeat

        return resolve_repeat(r, slots, slots.cycle)
    except (OverflowError, ValueError):  # beyond the ends of the calendar
        return None


def without(text: str, spans: Iterable[Span]) -> str:
    """The text with the spans cut out, and the spaces and commas that they leave tidied."""
    kept, at = "", 0
    for start, end in [*sorted(spans), (len(text), len(text))]:
        part = text[at:start]
        if at:
            if kept.endswith("(") and part.startswith(")"):
                kept, part = kept[:-1], part[1:]
            kept, part = kept.rstrip(" \t,"), part.lstrip(" \t,")
            kept = kept.removesuffix(" -") if not part[:1].isalnum() else kept
            part = part.lstrip(":;-–— ") if not kept else part
        kept += part if not at or part[:1] in ".?!;:" else f" {part}"
        at = max(at, end)
    return " ".join(kept.split())
