"""What the user should hear after a plan is made. Each thing is said once."""

import math
from collections.abc import Iterator

from fairweather.core.clock import DAY
from fairweather.core.replies import capital
from fairweather.planner.replies import remarks, wording
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.needs import Need
from fairweather.planner.scheduling.plan import Decision
from fairweather.planner.scheduling.shortfall import shortfall
from fairweather.tasks.wording import quoted

LAST_CALL = 1.5 * DAY  # a task still without a slot is raised again this near its deadline
PATIENCE = 7 * DAY  # and one with no deadline, this often


def news_of(outlook: Prospects, decision: Decision) -> str | None:
    """Call it in the transaction that saves the decision."""
    sentences = list(_sentences(outlook, decision))
    return " ".join(sentences) if sentences else None


def is_hopeless(outlook: Prospects, decision: Decision) -> bool:
    """Whether the forecast has seen enough of the task's window to warn about it."""
    need, reach = decision.need, outlook.reach(decision.need)
    if need.closes < math.inf:
        return need.closes <= reach
    return reach - max(need.opens, outlook.now) >= 3 * DAY and not _awaits_an_event(outlook, need)


def _awaits_an_event(outlook: Prospects, need: Need) -> bool:
    """Snow or a frost may be months away. Until one is forecast, no slot is "least bad"."""
    events = {need.conditions.falling, *(spell.kind for spell in need.conditions.spells)}
    highest = need.conditions.highest("temperature")
    freezing = highest is not None and highest <= 0
    is_event = not events <= {None, "dry", "frost-free"} or freezing
    return is_event and all(outlook.faults(need, start) for start in outlook.starts(need))


def _sentences(outlook: Prospects, decision: Decision) -> Iterator[str]:
    task, need, start = decision.task, decision.need, decision.start
    moved = decision.changed and task.planned
    if start is None:
        warns = is_hopeless(outlook, decision) and _warning_is_due(outlook, decision)
        if moved:
            yield f"{quoted(task)} has lost its slot."
            yield f"{capital(wording.why_moved(outlook, decision))}."
        if warns:
            yield _warning(outlook, decision, named=not moved)
        elif moved:
            yield "I'll plan it again when the forecast shows a good one."
        return
    if decision.changed:
        remarks.forget(outlook.ctx, f"{task.name}:")
        verb = "moved to" if moved else "is planned for"
        yield f"{quoted(task)} {verb} {wording.with_weather(outlook, need, start)}."
    if moved:
        yield f"{capital(wording.why_moved(outlook, decision))}."
    concern = decision.pinned and start > outlook.now and wording.pin_concern(outlook, decision)
    kind = "".join(filter(str.isalpha, concern or ""))  # so that a new reading is no news
    if concern and remarks.first_time(outlook.ctx, f"{task.name}:pinned:{kind}"):
        yield (
            f"{quoted(task)} stays pinned to {wording.slot_at(outlook, need, start)}, despite"
            f" this: {concern}. Say 'unpin {task.name}' to let it move."
        )


def _warning_is_due(outlook: Prospects, decision: Decision) -> bool:
    ctx, task, closes = outlook.ctx, decision.task, decision.need.closes
    if closes == math.inf or task.repeat:
        return remarks.first_time(ctx, f"{task.name}:waiting", PATIENCE)
    early = remarks.first_time(ctx, f"{task.name}:early:{closes}")
    near = closes - outlook.now <= LAST_CALL
    return (near and remarks.first_time(ctx, f"{task.name}:near:{closes}")) or early


def _warning(outlook: Prospects, decision: Decision, named: bool) -> str:
    task, need = decision.task, decision.need
    found = shortfall(outlook, need, task.id)
    text = f"{quoted(task)} is still waiting. " * named + wording.no_slot(outlook, need, found)
    start = wording.second_best(found)
    return text if start is None else f"{text} {wording.how_to_pin(outlook, task, start)}"
