"""Adds to the reply to a write what the planner made of it."""

from collections.abc import Mapping, Sequence

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.questions import NeedsAnswer, Question
from fairweather.core.replies import Line, Result, Span, line
from fairweather.core.settings import PLACE
from fairweather.places.resolve import home
from fairweather.planner.manifest import FIND_TIME
from fairweather.planner.replies import remarks, wording
from fairweather.planner.replies.heads_up_wording import promise
from fairweather.planner.replies.news import is_hopeless, news_lines
from fairweather.planner.scheduling.needs import place_of
from fairweather.planner.scheduling.plan import Decision, Plan
from fairweather.planner.scheduling.replanning import replan
from fairweather.planner.scheduling.shortfall import shortfall
from fairweather.planner.scheduling.skipping import enough_rain
from fairweather.tasks.memory import TOUCHED
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Slot, Task, task_id
from fairweather.tasks.wording import MOST_NAMED, quoted
from fairweather.weather.units import units_of
from fairweather.weather.wording import source_lines

Account = tuple[list[Line], Question | None]


def confirm(
    ctx: Context,
    call: Call,
    result: Result,
    touched: Sequence[int],
    former: Mapping[int, Slot | None] | None,
    offline: bool = False,
) -> Result:
    plan, news, heads_ups, _ = replan(ctx, asked_about=touched, former=former, offline=offline)
    own = [plan.decisions[each] for each in touched if each in plan.decisions]
    set_off = [heads_ups[each] for each in touched if each in heads_ups]
    lines, offer = [], None
    for decision in own[:MOST_NAMED]:
        more, offer = account_of(plan, decision, named=len(touched) > 1 or former is not None)
        lines += more
    for each in set_off[:MOST_NAMED]:
        lines.append(line(Span(promise(plan.outlook, each), "good")))
        offer = plan.trouble.question if isinstance(plan.trouble, NeedsAnswer) else offer
    if own and ("weather" in call.args or call.action == FIND_TIME.name):
        lines += _terms(ctx, plan, own[0])
    # Tasks added later in the same request get their own account.
    newest = touched[0] if call.action == "tasks.add" else float("inf")
    told = {decision.task.id for decision in own}
    others = [each for each in news if each not in told and each <= newest]
    lines += map(line, news_lines(plan.outlook, [news[each] for each in others]))
    if not touched and others:
        ctx.memory[TOUCHED] = others
    if own or others:
        lines += plan.outlook.diary.warnings()
    if any(each.spans for each in own) or offer or others or set_off:
        lines += source_lines(plan.outlook.forecasts.values())
    return Result(_refreshed(ctx, result), [*result.lines, *lines], offer or result.offer)


def account_of(plan: Plan, decision: Decision, named: bool = False) -> Account:
    """The task's slot and why, or why it has none and what else might do."""
    outlook, task, need = plan.outlook, decision.task, decision.need
    name = f"{quoted(task)}: " if named else ""
    if decision.spans:
        slot = Span(f"Planned for {wording.sittings(outlook, decision)}.", "good")
        return [line(name, slot, " ", wording.why_then(outlook, decision))], None
    if held_up := wording.held_up(outlook, decision):
        return [line(name, Span(held_up, "warn"))], None
    if not outlook.diary.is_known:
        return [line(name, "The task is saved, and I'll plan it later.")], None
    if not need.indoors and not outlook.forecast(need):
        if isinstance(plan.trouble, NeedsAnswer):
            return [line(name, "I'll plan it once I know where you live.")], plan.trouble.question
        cause = plan.trouble or "There is no forecast for its place."
        return [
            line(name, Span(f"{cause} The task is saved, and I'll plan it later.", "warn"))
        ], None
    if not is_hopeless(outlook, decision):
        wait = "The forecast shows no good slot yet. I'll plan it as soon as it does."
        beyond = "The forecast doesn't reach that far yet. I'll plan it when it does."
        if need.indoors:
            wait = beyond = "I see no time for it in the next two weeks, and will keep looking."
        return [line(name, wait if outlook.starts(need) else beyond)], None
    found = shortfall(outlook, need, task.id)
    other = wording.second_best(found)
    offer = None if other is None else wording.offer_of(outlook, decision, other)
    return [line(name, Span(wording.no_slot(outlook, need, found), "warn"))], offer


def explain_skipping(ctx: Context, result: Result, task: Task) -> Result:
    amount = units_of(ctx).amount(enough_rain(ctx, task))
    terms = f"I'll skip it whenever {amount} of rain has fallen since the last time."
    nowhere = not place_of(task) and not ctx.settings.get(PLACE)
    lines = [*result.lines, line(Span(terms, "faint"))]
    return Result(_refreshed(ctx, result), lines, _home_question(ctx) if nowhere else result.offer)


def _home_question(ctx: Context) -> Question | None:
    try:
        home(ctx)
    except NeedsAnswer as error:
        return error.question
    return None


def _terms(ctx: Context, plan: Plan, decision: Decision) -> list[Line]:
    """What was assumed and, the first time, the hours that the planner works in."""
    said = [wording.assumptions(ctx, decision.task, decision.need)]
    if not decision.need.own_hours and remarks.first_time(ctx, "free hours"):
        said.append(wording.free_hours(plan.outlook, decision.need))
    return [line(Span(text, "faint")) for text in said if text]


def _refreshed(ctx: Context, result: Result) -> Mapping[str, object]:
    if "tasks" not in result.data:
        return result.data
    ids = filter(None, (task_id(task["id"]) for task in result.data["tasks"]))
    return {**result.data, "tasks": [t.to_data(ctx.clock) for t in TaskStore(ctx).get_many(ids)]}
