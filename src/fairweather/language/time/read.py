"""Read words that are known to be a time."""

from datetime import date, datetime

from fairweather.language.lexicon import word_set
from fairweather.language.time.pieces import Piece, Slots, read_pieces
from fairweather.language.time.reader import Reader
from fairweather.language.time.resolve import resolve_once
from fairweather.language.time.values import Calendar, Purpose, When

_FILLERS = word_set(", . ! ? ; : - ( ) the of and on at please about")


def read_time(words: str, calendar: Calendar, *, purpose: Purpose = "task") -> When | None:
    """Read text that is wholly a time: English, an ISO day or moment, or an RRULE."""
    words = words.strip()
    r = Reader(words, calendar, purpose)
    if words.upper().startswith(("RRULE:", "FREQ=")):
        from fairweather.language.time.resolve_repeats import resolve_rule

        return resolve_rule(r)
    if when := _read_iso(words, calendar) or _resolve(r, all_pieces(r)):
        return when
    r.whole = True
    return _resolve(r, all_pieces(r))


def all_pieces(r: Reader) -> list[Piece]:
    """The pieces of time, if they account for every word."""
    pieces, at = [], 0
    for piece in read_pieces(r):
        if not _FILLERS.issuperset(r.words[at : piece.start]):
            return []
        pieces.append(piece)
        at = piece.end
    return pieces if _FILLERS.issuperset(r.words[at:]) else []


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


def _resolve(r: Reader, pieces: list[Piece]) -> When | None:
    slots: Slots | None = Slots()
    for piece in pieces:
        slots = slots and slots.join(piece.slots)
    if not slots or slots.impossible or (slots.bounds_a_repeat() and not slots.cycle):
        return None
    try:
        if not slots.cycle:
            return resolve_once(r, slots)
        from fairweather.language.time.resolve_repeats import resolve_repeat

        return resolve_repeat(r, slots, slots.cycle)
    except (OverflowError, ValueError):  # beyond the ends of the calendar
        return None
