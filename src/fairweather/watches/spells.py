"""Compares the spells in a forecast with what the user was told, to find what is news.

Nothing here reads a forecast or a clock. An hour is the timestamp of its start.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from fairweather.core.clock import HOUR

SHIFT = 3 * HOUR  # forecasts waver by less than this from one run to the next
PAST_HOURS_KEPT = 48

# How strong a spell is in each way that matters to the watch, such as "colder". More is stronger.
Strength = Mapping[str, float]
STEPS = {"colder": 3, "warmer": 3, "windier": 15, "wetter": 5}  # °C, km/h and mm in all


class Told(NamedTuple):
    """One spell as the user last heard of it. It is stored, so these names never change."""

    name: int  # the hour at which it was first said to start
    at: float
    hours: Sequence[int]
    strength: Strength
    seen: Sequence[int]  # its hours in the latest forecast, after those that have passed
    # A spell that came `back` is not called off again, so a wavering forecast can't nag.
    state: Literal["on", "off", "back"] = "on"


class View(NamedTuple):
    """What a forecast shows of one place or region."""

    now: float
    horizon: float  # a spell that starts later can wait for another check
    hours: Sequence[int]  # those that have the weather, in order, to a day past the horizon
    clear: Collection[int]  # those that are known not to have it
    lull: float  # a spell has ended after this long without its weather
    strength: Callable[[Sequence[int]], Strength]


class News(NamedTuple):
    why: str  # "new", "back", "earlier", "off", or one of STEPS
    hours: Sequence[int]
    spell: int = 0  # its name


def compare(view: View, told: Sequence[Told]) -> tuple[list[News], list[Told]]:
    """The news, and what the user will then have been told."""
    news, added = [], []
    shown: list[list[int]] = [[] for _ in told]  # each one's hours in spells that are no news
    replaced = set()
    passed = [[h for h in each.seen if h + HOUR <= view.now] for each in told]
    for spell in _spells({*view.hours, *(hours[-1] for hours in passed if hours)}, view.lull):
        if not (ahead := [hour for hour in spell if hour + HOUR > view.now]):
            continue
        begun = [n for n, hours in enumerate(passed) if hours and hours[-1] in spell]
        same = [n for n, each in enumerate(told) if n in begun or _near(each.hours, ahead)]
        known = [told[n] for n in same]
        if why := _why_tell(view, ahead, known, bool(begun)):
            name = known[0].name if known else ahead[0]
            news.append(News(why, ahead, name))
            past = sorted({hour for n in begun for hour in passed[n]})
            fresh = Told(name, view.now, ahead, view.strength(ahead), past + ahead)
            is_back = any(each.state != "on" for each in known)
            added.append(fresh._replace(state="back") if is_back else fresh)
            replaced.update(same)
        else:
            for n in same:
                shown[n] += ahead
    kept = []
    for n, each in enumerate(told):
        if n in replaced and not shown[n]:
            continue
        if each.state != "off" and (shown[n] or _is_gone(view, each)):
            if each.state == "on" and not (shown[n] or passed[n]):
                news.append(News("off", each.hours, each.name))
                each = each._replace(state="off")
            each = each._replace(seen=passed[n][-PAST_HOURS_KEPT:] + shown[n])
        kept.append(each)
    return news, kept + added


def _spells(hours: Iterable[int], lull: float) -> list[list[int]]:
    spells: list[list[int]] = []
    for hour in sorted(hours):
        if not spells or hour - spells[-1][-1] - HOUR >= lull:
            spells.append([])
        spells[-1].append(hour)
    return spells


def _near(some: Sequence[int], others: Sequence[int]) -> bool:
    return any(abs(one - other) < SHIFT + HOUR for one in some for other in others)


def _why_tell(view: View, ahead: Sequence[int], known: Sequence[Told], begun: bool) -> str | None:
    if not (soon := [hour for hour in ahead if hour <= view.horizon]):
        return None
    if not known:
        return "new"
    if any(each.state == "off" for each in known):
        return "back"
    expected = (hour for each in known for hour in each.hours if hour > ahead[0] - view.lull)
    if not begun and ahead[0] <= min(expected) - SHIFT:
        return "earlier"
    for way, figure in view.strength(soon).items():
        before = max((each.strength[way] for each in known if way in each.strength), default=None)
        if before is not None and _is_much_stronger(way, figure, before):
            return way
    return None


def _is_much_stronger(way: str, figure: float, before: float) -> bool:
    """Rain must also double: 5 mm more is a lot after 2 mm, and little after 40."""
    return figure - before >= STEPS[way] and (way != "wetter" or figure >= 2 * before)


def _is_gone(view: View, told: Told) -> bool:
    """Missing readings, and hours that the watch no longer covers, are no all-clear."""
    awaited = [hour for hour in told.seen if hour + HOUR > view.now]
    return bool(awaited) and all(hour in view.clear for hour in awaited)
