"""Decide which pieces of a sentence are meant as its time, and which belong to the title."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from fairweather.language.time.pieces import Piece, Slots, read_pieces
from fairweather.language.time.reader import FIRM, LOOSE, WEAK, Reader
from fairweather.language.time.vocabulary import AGENDA, DETERMINERS, LABELS, SCHEDULING

_CLOCK_CUES = ("at", "@", "by", "around", "before", "after", "until", "due", "starting")
_MONTH_CUES = ("in", "by", "during", "until", "before", "due", "starting", "beginning", "over")
# A day after one of these is what the task is about: "notes from Monday", "talk about Easter".
_TOPICS = ("of", "about", "from", "since", "with", "re", "regarding", "than", "called", "named")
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
    """Whether "for" or "to" gives the time ("set it for Friday"), not a purpose ("cake for Friday")."""
    is_moved = r.is_edit and _cue(r, piece) == "to"
    return r.for_weather or is_moved or piece.start == 0 or r[piece.start - 1] in SCHEDULING


def _is_cued(r: Reader, piece: Piece) -> bool:
    """Whether the preposition is one that goes with this kind of time."""
    cue, slots = _cue(r, piece), piece.slots
    if cue in ("for", "to"):
        return _is_scheduling(r, piece) and (cue == "for" or r.is_edit)
    if slots.clock:
        return cue in _CLOCK_CUES or r[piece.start] in ("from", "between")
    if slots.part:
        is_meal = slots.part in ("breakfast", "lunchtime", "dinnertime")
        return cue in (("at", "by", "after", "before") if is_meal else ("at", "on", *_MONTH_CUES))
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
    if not cue and r[piece.start - 1] in LABELS:
        return True
    if not clock.is_bare:
        return False
    goes_on = beside is not None and beside.start >= piece.end
    if not goes_on and not r.ends_phrase(piece.end):
        if follower.endswith("s") or r.raw(piece.end)[0].isupper() or not (beside or cue == "at"):
            return True
    if follower in ("of", "%", "/") or (cue in ("by", "for") and clock.minutes > 12 * 60):
        return True
    if _is_cued(r, piece):
        return cue == "for" and not beside and r.for_weather
    has_part = beside and (beside.slots.part or (beside.slots.cycle and beside.slots.cycle.part))
    follows_day = beside and beside.end <= piece.start and not cue
    is_detailed = piece.slots.closing or clock.minutes % 60
    return bool(cue) or not (has_part or (follows_day and is_detailed))


def _touch(r: Reader, before: Piece, after: Piece) -> bool:
    return r.skip(before.end, ",|-|of|and") >= after.start if after.slots.cycle or True else False


def _plausible(r: Reader) -> Iterator[Piece]:
    pieces = list(read_pieces(r))
    for index, piece in enumerate(pieces):
        near = [p for p in pieces[index + 1 : index + 2] if _touch(r, piece, p)]
        near += [p for p in pieces[max(0, index - 1) : index] if _touch(r, p, piece)]
        if all(_is_count(r, piece, beside) for beside in near or [None]):  # type: ignore[list-item]
            continue
        cue, slots = _cue(r, piece), piece.slots
        is_meal = slots.part in ("breakfast", "lunchtime", "dinnertime") or r[piece.body] == "eve"
        if is_meal and piece.sure == WEAK and not _is_cued(r, piece):
            continue  # "dinner tomorrow" is a title and a day
        if piece.sure == WEAK and slots.days and not _is_cued(r, piece):
            if cue or r.for_weather or slots.days.kind != "weekday" or not near:
                continue
        is_idle = cue in ("to", "in", "over") and not _is_cued(r, piece) and piece.sure == FIRM
        is_phrasal = is_idle and cue != "to" and not r.for_weather  # "check in tomorrow"
        yield piece._replace(start=piece.body) if is_phrasal else piece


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
    """Drop an end piece that belongs to the words beside it: "tomorrow [morning] run" keeps it,
    but "[monthly] report" after a day, and "for 3 hours" with no repeat, do not."""
    pieces = list(group.pieces)
    last = pieces[-1]
    describes = last.sure < FIRM and not r.ends_phrase(last.end) and last.start == last.body
    if len(pieces) > 1 and describes and last.slots.cycle:
        pieces.pop()
    if pieces[0].sure == WEAK and pieces[0].slots.part and not _is_cued(r, pieces[0]):
        pieces.pop(0)  # "movie night tomorrow"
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
    is_earlier = slots.offset is not None and slots.offset < timedelta()
    return is_earlier or bool(slots.days and slots.days.last < r.today)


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
    if cue or slots.cycle and first.sure == FIRM:
        return False
    if before in DETERMINERS and not r.ends_phrase(group.end) and after not in AGENDA:
        return before != "that"  # "my 4pm meeting"
    is_day = not slots.clock and slots.offset is None
    return before in _TOPICS and is_day and r[group.start - 2] not in ("what", "how")


def _stands(r: Reader, group: Group) -> bool:
    if _is_inside_a_word(r, group) or (not r.for_weather and _is_title(r, group)):
        return False
    first = group.pieces[0]
    if first.sure < FIRM and not _cue(r, first) and r[group.start - 1] in DETERMINERS:
        if r[group.end] not in AGENDA and not r.for_weather:
            return False
    pieces = [piece for piece in group.pieces if not piece.slots.bounds_a_repeat()]
    sure = max((piece.sure + _is_cued(r, piece) for piece in pieces), default=WEAK)
    if len(pieces) > 1:
        sure += 1
    elif pieces and first.sure == LOOSE and first.slots.days and first.slots.days.kind != "weekday":
        sure = LOOSE  # "on the 2nd floor", "on Christmas cards"
    is_whole = r.ends_phrase(group.end) or r[group.end] in AGENDA
    leads = group.start == 0 and first.slots.clock is not None
    describes_weather = r.for_weather and not group.slots.cycle and r[group.end] == "weather"
    return sure >= FIRM or (sure == LOOSE and (is_whole or leads or describes_weather))


def _rank(r: Reader, group: Group) -> tuple[int, ...]:
    """A repeat first; then a time beside "remind me"; then one that is no purpose; then the last."""
    first = group.pieces[0]
    is_purpose = _cue(r, first) == "for" and not _is_scheduling(r, first)
    is_addressed = group.start == 0 or r[group.start - 1] in ("me", "reminder", "us")
    return (
        not group.slots.is_now,
        group.slots.cycle is not None,
        r.is_edit and _cue(r, first) == "to",
        not is_purpose,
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
    """ "Every day for 20 minutes" says how long each takes; "every hour for 5 hours" says when to stop."""
    cycle, lasting = slots.cycle, slots.lasting
    is_short = cycle is not None and cycle.rule.freq in ("HOURLY", "MINUTELY")
    return bool(lasting and lasting.approximately() < timedelta(1) and not is_short)


def choose(r: Reader) -> list[Group]:
    """The groups that together give the sentence's time, in their order in the sentence."""
    groups = [trimmed for group in _groups(r) if (trimmed := _trimmed(r, group))]
    bounds = [g for g in groups if all(p.slots.bounds_a_repeat() for p in g.pieces)]
    standing = []
    for group in groups:
        if _stands(r, group):
            keeps_bounds = group.slots.cycle and not _takes_time(group.slots)
            standing += [group] if keeps_bounds else _without_bounds(group)
    standing.sort(key=lambda group: _rank(r, group), reverse=True)
    chosen, slots = standing[:1], standing[0].slots if standing else Slots()
    for group in standing[1:] + (bounds if slots.cycle else []):
        both = slots.join(group.slots)
        is_purpose = not _rank(r, group)[3] and not group.slots.lasting
        is_extra = not group.slots.cycle and group.slots.is_now
        if both and both != slots and not (is_purpose or is_extra or _takes_time(both)):
            if r.is_edit and _rank(r, chosen[0])[2] and group.start < chosen[0].start:
                continue  # "move Friday's call at 3 to Monday" names the task by its time
            chosen.append(group)
            slots = both
    return sorted(chosen, key=lambda group: group.start)
