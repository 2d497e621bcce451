"""What the user should hear after a plan is made. Each thing is said once."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairweather.core.clock import DAY
from fairweather.core.replies import capital, counted, listed
from fairweather.planner.replies import wording
from fairweather.planner.replies.remarks import Pending
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.needs import Need
from fairweather.planner.scheduling.plan import Decision
from fairweather.planner.scheduling.shortfall import shortfall
from fairweather.tasks.wording import quoted

LAST_CALL = 1.5 * DAY  # a task still without a slot is raised again this near its deadline
PATIENCE = 7 * DAY  # and one with no deadline, this often
MOST_TOLD = 5  # with more news than this, one digest is sent
NAMED_IN_A_DIGEST = 3


class News(NamedTuple):
    """Putting it in words is slow, so that waits until it is known to be needed."""

    decision: Decision
    warns: bool = False  # that it has no slot
    concern: str | None = None  # about its pin


def news_of(outlook: Prospects, decision: Decision, remarks: Pending) -> News | None:
    name = decision.task.name
    if decision.start is None:
        warns = is_hopeless(outlook, decision) and _warning_is_due(outlook, decision, remarks)
        return News(decision, warns) if warns or decision.lost else None
    if decision.changed:
        remarks.forget(name)
    is_ahead = decision.pinned and decision.start > outlook.now
    concern = wording.pin_concern(outlook, decision) if is_ahead else None
    kind = "".join(filter(str.isalpha, concern or ""))  # so that a new reading is no news
    if concern and remarks.first_time(name, f"pinned:{kind}"):
        return News(decision, concern=concern)
    return News(decision) if decision.changed else None


def in_words(outlook: Prospects, news: News) -> str:
    return " ".join(_sentences(outlook, news))


def news_lines(outlook: Prospects, news: Sequence[News]) -> list[str]:
    if len(news) > MOST_TOLD:
        return digest(outlook, news).split("\n")
    return [in_words(outlook, each) for each in news]


def digest(outlook: Prospects, news: Sequence[News]) -> str:
    """What went wrong comes first, and only a few tasks of each kind are named."""
    groups: dict[str, list[str]] = {
        "with no good slot": [],
        "pinned despite a clash": [],
        "moved": [],
        "newly planned": [],
    }
    for decision, _, concern in news:
        if not decision.span:
            groups["with no good slot"].append(quoted(decision.task))
        else:
            kind = "moved" if decision.lost else "newly planned"
            told = f"{quoted(decision.task)} ({wording.period(outlook, decision.span)})"
            groups["pinned despite a clash" if concern else kind].append(told)
    lines = []
    for kind, names in filter(lambda group: group[1], groups.items()):
        more = len(names) - NAMED_IN_A_DIGEST
        named = listed([*names[:NAMED_IN_A_DIGEST], *[f"{more:,} more"] * (more > 0)])
        lines.append(f"{counted(len(names), 'task')} {kind}: {named}.")
    return "\n".join([*lines, "Say 'my week' to see the plan, or 'why' and a task's id."])


def is_hopeless(outlook: Prospects, decision: Decision) -> bool:
    """Whether the forecast has seen enough of the task's window to warn about it."""
    need, reach = decision.need, outlook.reach(decision.need)
    if need.closes < math.inf:
        return need.closes <= reach
    if decision.is_held_up:
        return False
    return reach - max(need.opens, outlook.now) >= 3 * DAY and not _awaits_an_event(outlook, need)


def _awaits_an_event(outlook: Prospects, need: Need) -> bool:
    """Snow or a frost may be months away. Until one is forecast, no slot is "least bad"."""
    events = {need.conditions.falling, *(spell.kind for spell in need.conditions.spells)}
    highest = need.conditions.highest("temperature")
    freezing = highest is not None and highest <= 0
    is_event = not events <= {None, "dry", "frost-free"} or freezing
    return (is_event or need.conditions.last_frost) and not outlook.weather_ever_suits(need)


def _sentences(outlook: Prospects, news: News) -> Iterator[str]:
    decision = news.decision
    task, moved = decision.task, decision.lost
    if decision.start is None:
        if moved:
            yield f"{quoted(task)} has lost its slot."
            yield f"{capital(wording.why_moved(outlook, decision))}."
        if news.warns:
            yield _warning(outlook, decision, named=not moved)
        else:
            yield "I'll plan it again as soon as there is a good one."
        return
    if decision.changed:
        verb = "moved to" if moved else "is planned for"
        yield f"{quoted(task)} {verb} {wording.sittings(outlook, decision)}."
    if moved:
        yield f"{capital(wording.why_moved(outlook, decision))}."
    if news.concern:
        yield (
            f"{quoted(task)} stays pinned to {wording.period(outlook, decision.spans[0])}, despite"
            f" this: {news.concern}. Say 'unpin {task.name}' to let it move."
        )


def _warning_is_due(outlook: Prospects, decision: Decision, remarks: Pending) -> bool:
    task, closes = decision.task, decision.need.closes
    if closes == math.inf or task.repeat:
        return remarks.first_time(task.name, "waiting", PATIENCE)
    early = remarks.first_time(task.name, f"early:{closes}")
    near = closes - outlook.now <= LAST_CALL
    return (near and remarks.first_time(task.name, f"near:{closes}")) or early


def _warning(outlook: Prospects, decision: Decision, named: bool) -> str:
    task, need = decision.task, decision.need
    opening = f"{quoted(task)} is still waiting. " * named
    if held_up := wording.held_up(outlook, decision):
        return opening + held_up
    found = shortfall(outlook, need, task.id)
    text = opening + wording.no_slot(outlook, need, found)
    start = wording.second_best(found)
    return text if start is None else f"{text} {wording.how_to_pin(outlook, task, start)}"
