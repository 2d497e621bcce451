"""Cut a sentence into pieces of time, each with the preposition that leads it."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from fairweather.language.time.clocks import Clock, part_at, read_clock, read_clock_range
from fairweather.language.time.cycles import AFTER_DONE, Cycle, combine, read_cycle, times_at
from fairweather.language.time.days import read_days
from fairweather.language.time.lengths import Length, read_length
from fairweather.language.time.periods import next_length
from fairweather.language.time.reader import FIRM, LOOSE, WEAK, Days, Impossible, Reader, one_day
from fairweather.language.time.zones import read_zone

_DEADLINES = "by|before|due|due on|due by|due at|due before|due :|no later than|deadline|deadline :"
_UNTIL = "until|through|up until|ending|ending on|ends|ends on|through to"
_STARTING = "starting|beginning|starts|commencing|effective|as of|from"
_CUES = f"on|at|@|in|for|to|around|during|over|after|throughout|{_DEADLINES}|{_UNTIL}|{_STARTING}"
_ROUGHLY = "about|around|approximately|exactly|precisely|roughly|like"
_NOW = (
    "now|right now|just now|currently|presently|at the moment|at this moment|at present"
    "|at this time|right away|atm|rn|immediately|right this minute|this minute|this instant"
)


class Slots(NamedTuple):
    """What some words say about a time. Two sets of slots join if they don't both say one thing."""

    days: Days | None = None
    clock: Clock | None = None
    closing: Clock | None = None
    other_clocks: tuple[Clock, ...] = ()
    zone: ZoneInfo | None = None
    part: str | None = None
    offset: timedelta | None = None
    ahead: timedelta | None = None
    """From now until this much later."""
    is_now: bool = False
    cycle: Cycle | None = None
    until: date | None = None
    times: int | None = None
    lasting: Length | None = None
    from_completion: bool = False
    deadline: bool = False
    impossible: bool = False

    def bounds_a_repeat(self) -> bool:
        return bool(self.times or self.lasting or self.from_completion)

    def join(self, other: "Slots") -> "Slots | None":
        if self.cycle and other.cycle and (cycle := combine(self.cycle, other.cycle)):
            return self._replace(cycle=cycle).join(other._replace(cycle=None))
        values: list[Any] = []
        for mine, theirs in zip(self, other, strict=True):
            if mine and theirs and mine != theirs:
                return None
            values.append(mine or theirs)
        both = Slots(*values)
        is_from_now = both.offset is not None or both.ahead or both.is_now
        return None if is_from_now and (both.clock or (both.offset and both.is_now)) else both


class Piece(NamedTuple):
    slots: Slots
    sure: int
    end: int
    start: int = 0
    body: int = 0
    """Where the words after the preposition start."""


def _days(r: Reader, at: int) -> Piece | None:
    if not (found := read_days(r, at)):
        return None
    days, end = found
    part = "night" if r.take(at, "the night before") and r[end - 1] != "before" else None
    return Piece(Slots(days=days, part=part, deadline=r[at] == "within"), days.sure, end)


def _clock(r: Reader, at: int) -> Piece | None:
    if span := read_clock_range(r, at):
        slots, end = Slots(clock=span[0], closing=span[1]), span[2]
    elif found := read_clock(r, at):
        slots, end = Slots(clock=found[0]), found[1]
    else:
        return None
    while "every" in r.words[max(0, at - 6) : end + 12] or "daily" in r.words[at - 2 : end + 12]:
        joint = r.skip(end, ",", "and", "at")
        more = read_clock(r, joint) if joint > end and len(slots.other_clocks) < 6 else None
        if not more or not slots.clock or (more[0].minutes - slots.clock.minutes) % 60:
            break
        slots, end = slots._replace(other_clocks=(*slots.other_clocks, more[0])), more[1]
    sure = slots.clock.sure if slots.clock else WEAK
    if zone := read_zone(r, end):
        slots, sure, end = slots._replace(zone=zone[0]), min(FIRM, sure + 1), zone[1]
    return Piece(slots, sure, r.skip(end, "sharp|on the dot|local time|my time|or so"))


def _part(r: Reader, at: int) -> Piece | None:
    start = r.skip(at, "later on|later|early|late|earlier")
    if r[start] in ("this", "last") and (found := part_at(r, start + 1)):
        shaded = f"{r[at].removesuffix('r')} {found[0]}"
        part = shaded if r[at] in ("early", "late") and found[0] != "night" else found[0]
        if r[start + 1] in ("morning", "afternoon", "evening", "night") and part != "late lunch":
            day = one_day(r.today - timedelta(r[start] == "last"))
            return Piece(Slots(days=day, part=part), FIRM, found[1])
    if r[start] in ("tonight", "today") and (start > at or r[start] == "tonight"):
        part = "late night" if r[at] == "late" else "tonight"
        is_tonight = r[start] == "tonight"
        return Piece(Slots(one_day(r.today), part=part if is_tonight else None), FIRM, start + 1)
    if not (found := part_at(r, r.skip(at, "the"))):
        return None
    is_phrase = r[at] in ("after", "before", "first") or r[found[1] - 1].endswith("time")
    is_loose = (
        is_phrase or (r.for_weather and r[at] == "overnight") or " in " in r.phrase(at, found[1])
    )
    return Piece(Slots(part=found[0]), LOOSE if is_loose else WEAK, found[1])


def _offset(r: Reader, at: int) -> Piece | None:
    """ "In 20 minutes", "an hour from now", "15 minutes after 1pm", "the next 3 hours"."""
    if (ahead := next_length(r, at)) and ahead[0].seconds and ahead[1] > 0:
        return Piece(Slots(ahead=ahead[0].approximately()), FIRM, ahead[2])
    start = r.skip(at, "in|within|after", _ROUGHLY)
    if not (found := read_length(r, start)) or not found[0].seconds:
        return None
    offset, end = found[0].approximately(), found[1]
    joint = r.take(end, "from|after|before")
    if joint and (base := read_clock(r, joint)) and base[0].exact and r.ends_phrase(base[1]):
        minutes = offset // timedelta(minutes=-1 if r[end] == "before" else 1) + base[0].minutes
        return Piece(Slots(clock=Clock(minutes % 1440, True)), FIRM, base[1])
    if r[end] == "ago":
        return Piece(Slots(offset=-offset), FIRM, end + 1)
    after = r.take(end, "from now|later|hence")
    if not after and r[at] not in ("in", "within", "after") and not (r.whole and at == 0):
        return None
    sure = LOOSE if r[end - 1] in ("second", "m", "s") else FIRM
    slots = Slots(offset=offset, deadline=r[at] == "within")
    return Piece(slots, sure, after or r.skip(end, "time|' time|or so"))


def _now(r: Reader, at: int) -> Piece | None:
    if end := r.take(at, _NOW):
        return Piece(Slots(is_now=True), FIRM if r.for_weather else LOOSE, end)
    end = r.take(at, "this time|same time|the same time")
    if end and r.take(end, "tomorrow|next|yesterday|on|in"):
        now = r.calendar.now
        return Piece(Slots(clock=Clock(now.hour * 60 + now.minute, True)), WEAK, end)
    return None


def _cycle(r: Reader, at: int) -> Piece | None:
    if found := read_cycle(r, at):
        return Piece(Slots(cycle=found[0]), found[0].sure, found[1])
    if end := r.take(at, AFTER_DONE):
        return Piece(Slots(from_completion=True), WEAK, end)
    if (times := times_at(r, r.skip(at, "for"))) and times[0] > 1:
        return Piece(Slots(times=times[0]), WEAK, times[1])
    if r[at] == "for" and not r.for_weather and (length := read_length(r, at + 1)):
        return Piece(Slots(lasting=length[0]), WEAK, length[1])
    return None


def _longest(r: Reader, at: int) -> Piece | None:
    found = []
    for rule in (_cycle, _part, _days, _offset, _clock, _now):
        try:
            found.append(rule(r, at))
        except Impossible as error:
            found.append(Piece(Slots(impossible=True), FIRM, error.end))
        except (OverflowError, ValueError):  # beyond the ends of the calendar
            found.append(Piece(Slots(impossible=True), FIRM, at + 1))
    return max(filter(None, found), key=lambda piece: piece.end, default=None)


def _led(r: Reader, at: int, body: int) -> Piece | None:
    """A piece as its preposition changes it."""
    if not (piece := _longest(r, body)):
        return None
    slots, days = piece.slots, piece.slots.days
    if r.take(at, _DEADLINES):
        slots = slots._replace(deadline=True)
    elif r.take(at, _UNTIL) and days and not slots.part:
        slots = Slots(until=days.last) if r.take(at, _UNTIL) and not r.is_edit else slots
    elif r[at] == "after" and days and days.last < date.max:
        slots = slots._replace(days=one_day(days.last + timedelta(1)))
    return piece._replace(slots=slots)


def _piece(r: Reader, at: int) -> Piece | None:
    plain = _longest(r, at)
    start = r.skip(at, "sometime|some time|anytime|any time")
    body = r.take(start, _CUES) or start
    if r.take(start, _STARTING):
        body = r.skip(body, "on|at|from|in")
    body = r.skip(body, _ROUGHLY) if body > at else body
    led = _led(r, start, body) if body > at else None
    if led and (not plain or led.end > plain.end):
        return led._replace(start=at, body=body)
    return plain and plain._replace(start=at, body=at)


def read_pieces(r: Reader) -> Iterator[Piece]:
    at = 0
    while at < len(r.words):
        piece = _piece(r, at)
        if piece:
            yield piece
        at = piece.end if piece else at + 1
