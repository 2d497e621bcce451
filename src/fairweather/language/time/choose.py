"""Decide which pieces of a sentence are meant as its time, and which belong to the title."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from fairweather.language.time.pieces import Piece, Slots, read_pieces
from fairweather.language.time.reader import FIRM, LOOSE, WEAK, Reader
from fairweather.language.time.vocabulary import (
    ACTING_ON,
    AGENDA,
    CHANGING_AMOUNTS,
    DETERMINERS,
    FORECASTS,
    LABELS,
    NOTICES,
    SCHEDULING,
    WEEKDAYS,
)

_CLOCK_CUES = ("at", "@", "by", "around", "before", "after", "until", "due", "starting")
_MONTH_CUES = ("in", "by", "during", "until", "before", "due", "starting", "beginning", "over")
# A day after one of these is what the task is about: "notes from Monday", "talk about Easter".
_TOPICS = ("of", "about", "from", "since", "with", "re", "regarding", "than", "called", "named")
_MEALS = ("breakfast", "lunchtime", "dinnertime")
_SWITCHING = frozenset(("turn", "switch", "put", "try", "log", "sign", "pass", "leave"))
_LONGEST_GROUP = 8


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


def _cue(r: Reader, piece: Piece) -> str:
    start = r.skip(piece.start, "sometime|some time|anytime|any time")
    return r[start] if start < piece.body else ""


def _is_scheduling(r: Reader, piece: Piece) -> bool:
    """Whether "for" gives the time ("set it for Friday"), not a purpose ("cake for Friday")."""
    is_moved = r.is_edit and _cue(r, piece) == "to"
    return r.for_weather or is_moved or piece.start == 0 or r[piece.start - 1] in SCHEDULING


def _is_cued(r: Reader, piece: Piece) -> bool:
    """Whether the preposition is one that goes with this kind of time."""
    cue, slots = _cue(r, piece), piece.slots
    if cue in ("for", "to"):
        is_meal = slots.part in _MEALS  # "what do I have for dinner"
        return _is_scheduling(r, piece) and (r.is_edit or (cue == "for" and not is_meal))
    if slots.clock:
        return cue in _CLOCK_CUES or r[piece.start] in ("from", "between")
    if slots.part:
        return cue in (_CLOCK_CUES if slots.part in _MEALS else ("on", *_CLOCK_CUES, *_MONTH_CUES))
    if slots.days and slots.days.first < slots.days.last:
        is_week = slots.days.kind == "week"
        return cue in _MONTH_CUES or (is_week and cue in ("on", "at"))
    return cue in ("on", "by", "due", "before", "until", "starting", "after", "through")


def _is_count(r: Reader, piece: Piece, beside: Piece | None) -> bool:
    """Whether a number that could be an hour is more likely a quantity or a label."""
    clock = piece.slots.clock
    if not clock or clock.sure == FIRM or piece.slots.zone:
        return False
    cue, follower = _cue(r, piece), r[piece.end]
    if not cue and r[piece.start - 1] in LABELS and (clock.is_bare or r[piece.start][0].isdigit()):
        return True
    if not clock.is_bare:
        return False
    goes_on = beside is not None and beside.start >= piece.end
    is_noun = (
        follower.endswith("s") or r.raw(piece.end)[:1].isupper() or not (beside or cue == "at")
    )
    if not goes_on and not r.ends_phrase(piece.end) and is_noun:
        return True
    is_amount = cue == "by" and not CHANGING_AMOUNTS.isdisjoint(r.words[:4])
    if is_amount or follower in ("of", "/") or (cue in ("by", "for") and clock.minutes >= 13 * 60):
        return True
    if _is_cued(r, piece):
        return cue == "around" and r.for_weather and clock.minutes >= 13 * 60
    has_part = beside and (beside.slots.part or (beside.slots.cycle and beside.slots.cycle.part))
    follows_day = beside and beside.end <= piece.start and not cue
    is_detailed = piece.slots.closing or clock.minutes % 60
    return bool(cue) or not (has_part or (follows_day and is_detailed))


def _touch(r: Reader, before: Piece, after: Piece) -> bool:
    return r.skip(before.end, ",|-|of") >= after.start


def _is_ordinary_word(r: Reader, piece: Piece, near: list[Piece]) -> bool:
    """Whether a doubtful word lacks what would make it a time: "May", "sun", "dinner"."""
    slots = piece.slots
    if piece.sure > WEAK or _is_cued(r, piece):
        return False
    if slots.days:
        is_short_weekday = slots.days.kind == "weekday" and not r.for_weather
        return not (is_short_weekday and near and not _cue(r, piece))
    # "Friday lunch" and "tomorrow pm" are times only at the end of a sentence.
    is_doubtful = slots.part in _MEALS or r[piece.body] in ("eve", "am", "pm")
    follows_day = any(p.slots.days and p.end == piece.start and p.start > 1 for p in near)
    return is_doubtful and not (follows_day and not r[piece.end][:1].isalpha())


def _has_particle(r: Reader, piece: Piece) -> bool:
    """Whether the preposition belongs to the verb: "check in tomorrow", "turn it on tonight"."""
    if r.for_weather or piece.sure < FIRM or piece.body != piece.start + 1:
        return False
    if r[piece.start] == "on":
        is_near = r[piece.body] in ("today", "tomorrow", "tonight", "next", "this", "in", "every")
        return is_near and not _SWITCHING.isdisjoint(r.words[max(0, piece.start - 5) : piece.start])
    return r[piece.start] in ("in", "over") and not _is_cued(r, piece)


def _plausible(r: Reader) -> Iterator[Piece]:
    pieces = list(read_pieces(r))
    for index, piece in enumerate(pieces):
        near = [p for p in pieces[index + 1 : index + 2] if _touch(r, piece, p)]
        near += [p for p in pieces[max(0, index - 1) : index] if _touch(r, p, piece)]
        neighbours: list[Piece | None] = [*near] or [None]
        is_count = all(_is_count(r, piece, beside) for beside in neighbours)
        if not is_count and not _is_ordinary_word(r, piece, near):
            yield piece._replace(start=piece.body) if _has_particle(r, piece) else piece


def _groups(r: Reader) -> Iterator[Group]:
    group = None
    for piece in _plausible(r):
        both = None
        if group and _touch(r, group.pieces[-1], piece) and len(group.pieces) < _LONGEST_GROUP:
            both = group.slots.join(piece.slots)
        if group and both:
            group = Group((*group.pieces, piece), both)
            continue
        if group:
            yield group
        group = Group((piece,), piece.slots)
    if group:
        yield group


def _trimmed(r: Reader, group: Group) -> Group | None:
    """Drop an end piece that is the title's: "tomorrow weekly review", "movie night Friday"."""
    pieces = list(group.pieces)
    last = pieces[-1]
    describes = last.sure < FIRM and not r.ends_phrase(last.end) and last.start == last.body
    if len(pieces) > 1 and describes and last.slots.cycle:
        pieces.pop()
    first = pieces[0]
    is_bare_part = first.sure == WEAK and first.slots.part and not _is_cued(r, first)
    leads_on = r[first.end] == "of" or (r[first.end] == "at" and first.start == 0)
    if is_bare_part and not leads_on and not (r.for_weather and pieces[1:]):
        pieces.pop(0)
    slots: Slots | None = Slots()
    for piece in pieces:
        slots = slots and slots.join(piece.slots)
    return Group(tuple(pieces), slots) if pieces and slots else None


def _is_inside_a_word(r: Reader, group: Group) -> bool:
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


def _describes(r: Reader, group: Group) -> bool:
    """Whether a time with no preposition could be describing the word after it."""
    follower = r[group.end]
    if follower in (NOTICES if group.slots.cycle else AGENDA | NOTICES):
        return False
    is_forecast = r.for_weather and not group.slots.cycle and follower in FORECASTS
    return not r.ends_phrase(group.end) and not is_forecast


def _is_proper_name(r: Reader, group: Group) -> bool:
    """As in "Friday Harbor", "Saturday Night Live", "USA Today" or "the SAT"."""
    if r.raw(group.end - 1) in ("SAT", "APR") and len(group.pieces) == 1:
        return not r.text.isupper()
    if r[group.start] == "today":
        return r.raw(group.start) == "Today" and r.raw(group.start - 1) in ("USA", "Psychology")
    is_titled = all(r.raw(at).istitle() for at in range(group.start, group.end + 1))
    is_name = group.end - group.start > 1 or r[group.end] in ("harbor", "harbour", "island")
    return is_titled and is_name and r[group.start] in WEEKDAYS and _describes(r, group)


def _is_title(r: Reader, group: Group) -> bool:
    """Whether a time is what the task is about, rather than when it is due."""
    first, slots = group.pieces[0], group.slots
    cue, before, after = _cue(r, first), r[group.start - 1], r[group.end]
    if group.end - 1 in r.possessives and after.isalpha():
        return after not in AGENDA and r[group.end + 1] not in ("do", "dos")
    if _is_past(r, slots) and cue not in ("due", "to", "by", "on"):
        return not r[group.end - 1][0].isdigit() or bool(cue) or before in _TOPICS
    if cue == "from":
        return not slots.cycle and len(group.pieces) == 1
    if cue in ("for", "to") and not _is_scheduling(r, first):
        is_occasion = slots.days is not None and slots.days.kind == "holiday"
        return is_occasion or (cue == "to" and first.sure < FIRM)
    if cue or (slots.cycle and first.sure == FIRM):
        return False
    if slots.is_now:
        return before != "me" and (group.start == 0 or after.isalpha())
    if slots.days and slots.days.kind == "holiday" and len(group.pieces) == 1:
        return before in ACTING_ON or before in (*_TOPICS, "merry", "happy", "celebrate")
    if _describes(r, group) and before in ACTING_ON and r[group.start] in WEEKDAYS:
        return True
    if before in DETERMINERS and not r.ends_phrase(group.end) and after not in AGENDA:
        return before != "that"  # "my 4pm meeting"
    is_day = not slots.clock and slots.offset is None
    return before in _TOPICS and is_day and r[group.start - 2] not in ("what", "how")


def _sureness(r: Reader, group: Group) -> int:
    pieces = [piece for piece in group.pieces if not piece.slots.bounds_a_repeat()]
    sure = max((piece.sure + _is_cued(r, piece) for piece in pieces), default=WEAK)
    if len(pieces) != 1:
        return sure + bool(pieces)
    days = pieces[0].slots.days
    # A preposition proves nothing in "on the 2nd floor".
    return LOOSE if pieces[0].sure == LOOSE and days and days.kind != "weekday" else sure


def _stands(r: Reader, group: Group) -> bool:
    if _is_inside_a_word(r, group) or _is_proper_name(r, group):
        return False
    first = group.pieces[0]
    is_noun = first.sure < FIRM and not _cue(r, first) and r[group.start - 1] in DETERMINERS
    if not r.for_weather and (_is_title(r, group) or (is_noun and r[group.end] not in AGENDA)):
        return False
    sure = _sureness(r, group)
    leads = group.start == 0 and first.slots.clock is not None
    return sure >= FIRM or (sure == LOOSE and (leads or not _describes(r, group)))


def _is_purpose(r: Reader, group: Group) -> bool:
    first = group.pieces[0]
    return _cue(r, first) == "for" and not _is_scheduling(r, first) and not first.slots.lasting


def _is_destination(r: Reader, group: Group) -> bool:
    return r.is_edit and _cue(r, group.pieces[0]) in ("to", "until")


def _rank(r: Reader, group: Group) -> tuple[int, ...]:
    """Among rival times, the first difference in this list decides."""
    is_addressed = group.start == 0 or r[group.start - 1] in ("me", "reminder", "us")
    return (
        not group.slots.is_now,
        group.slots.cycle is not None,
        _is_destination(r, group),
        not _is_purpose(r, group),
        r[group.start] not in WEEKDAYS or not _describes(r, group),  # "Sunday school prep tomorrow"
        is_addressed and not r.is_edit,
        group.slots.deadline,
        group.start,
    )


def _without_bounds(group: Group) -> Iterator[Group]:
    """With no repeat, "for 3 hours" and "twice" stay in the sentence."""
    if not group.slots.bounds_a_repeat():
        yield group
        return
    for piece in group.pieces:
        if not piece.slots.bounds_a_repeat():
            yield Group((piece,), piece.slots)


def _takes_time(slots: Slots) -> bool:
    """Whether "for 20 minutes" says how long each one takes, rather than when to stop."""
    cycle, lasting = slots.cycle, slots.lasting
    is_short = cycle is not None and cycle.rule.freq in ("HOURLY", "MINUTELY")
    return bool(lasting and lasting.approximately() < timedelta(1) and not is_short)


def choose(r: Reader) -> list[Group]:
    """The groups that together give the sentence's time, in their order in the sentence."""
    groups = [trimmed for group in _groups(r) if (trimmed := _trimmed(r, group))]
    bounds = [g for g in groups if all(p.slots.bounds_a_repeat() for p in g.pieces)]
    standing: list[Group] = []
    for group in groups:
        if _stands(r, group):
            keeps_bounds = group.slots.cycle and not _takes_time(group.slots)
            standing += [group] if keeps_bounds else _without_bounds(group)
    standing.sort(key=lambda group: _rank(r, group), reverse=True)
    chosen, slots = standing[:1], standing[0].slots if standing else Slots()
    for group in standing[1:] + (bounds if slots.cycle else []):
        both = slots.join(group.slots)
        # In "move the call at 3 to Monday", the 3 says which call.
        names_task = _is_destination(r, chosen[0]) and group.start < chosen[0].start
        is_aside = names_task or _is_purpose(r, group) or group.slots.is_now
        if both and both != slots and not is_aside and not _takes_time(both):
            chosen.append(group)
            slots = both
    return sorted(chosen, key=lambda group: group.start)
