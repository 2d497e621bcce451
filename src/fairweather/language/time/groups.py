"""Pieces of time that stand together, and what the preposition before each one says."""

from typing import NamedTuple

from fairweather.language.time.pieces import Piece, Slots
from fairweather.language.time.reader import Reader
from fairweather.language.time.vocabulary import (
    SCHEDULING,
)

_CLOCK_CUES = ("at", "@", "by", "around", "before", "after", "until", "due", "starting", "towards")
_MONTH_CUES = ("in", "by", "during", "until", "before", "due", "starting", "beginning", "over")
MEALS = ("breakfast", "lunchtime", "dinnertime")


class Group(NamedTuple):
    """Pieces that stand side by side and say one time together."""

    pieces: tuple[Piece, ...]
    slots: Slots

    @property
    def start(self) -> int:
        return self.pieces[0].start

    @property
    def end(self) -> int:
        return self.pieces[-1].end


def cue_of(r: Reader, piece: Piece) -> str:
    start = r.skip(piece.start, "sometime|some time|anytime|any time")
    if r.take(start, "no later|not later|on or before|prior to|latest by|deadline"):
        return "by"
    if r.take(start, "on the stroke"):
        return "at"
    return r[start] if start < piece.body else ""


def is_scheduling(r: Reader, piece: Piece) -> bool:
    """Whether "for" gives the time ("set it for Friday"), not a purpose ("cake for Friday")."""
    is_moved = r.is_edit and cue_of(r, piece) == "to"
    return r.for_weather or is_moved or piece.start == 0 or r[piece.start - 1] in SCHEDULING


def is_cued(r: Reader, piece: Piece) -> bool:
    """Whether the preposition is one that goes with this kind of time."""
    cue, slots = cue_of(r, piece), piece.slots
    if cue in ("for", "to"):
        is_meal = slots.part in MEALS  # "what do I have for dinner"
        return is_scheduling(r, piece) and (r.is_edit or (cue == "for" and not is_meal))
    if slots.clock:
        return cue in _CLOCK_CUES or r[piece.start] in ("from", "between")
    if slots.part:
        return cue in (_CLOCK_CUES if slots.part in MEALS else ("on", *_CLOCK_CUES, *_MONTH_CUES))
    if slots.days and slots.days.first < slots.days.last:
        is_week = slots.days.kind == "week"
        return cue in _MONTH_CUES or (is_week and cue in ("on", "at"))
    return cue in ("on", "by", "due", "before", "until", "starting", "after", "through")
