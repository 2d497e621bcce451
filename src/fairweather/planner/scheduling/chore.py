"""The planner's share of each pass of the runner."""

from fairweather.core import notices
from fairweather.core.clock import DAY, to_stamp
from fairweather.core.context import Context
from fairweather.planner.availability import busy_time
from fairweather.planner.replies import remarks
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted

PACE = 15 * 60
NOTICE = 30 * 60  # how long before its start a slot is announced
LAST_LOOK = "planner:last-look"


def keep_plans_fresh(ctx: Context) -> None:
    """Looks at the forecast every 15 minutes, and at once when a slot nears or ends."""
    if not busy_time.any_followed(ctx) or ctx.cache.get(LAST_LOOK) == _state(ctx):
        return
    from fairweather.planner.replies.heads_up_wording import tell_in_time
    from fairweather.planner.replies.wording import with_weather
    from fairweather.planner.scheduling.replanning import replan

    state = _state(ctx)
    plan, _, heads_ups, _ = replan(ctx)
    with ctx.journal.apart("planner"):
        slotted = busy_time.with_slots(ctx)
        tell_in_time(plan.outlook, [heads_ups[t.id] for t in slotted if t.id in heads_ups])
        if plan.outlook.diary.is_serious and remarks.first_time(ctx, "calendars", DAY):
            text = "\n".join(plan.outlook.diary.troubles)
            notices.post(ctx, f"plan:calendars:{ctx.clock.stamp()}", text, topic="calendars")
        for task in slotted:
            decision = plan.decisions.get(task.id)
            if decision and task.planned == decision.slot and _is_near(ctx, task):
                assert task.planned
                slot = with_weather(plan.outlook, decision.need, task.planned.start.timestamp())
                key = f"plan:soon:{task.name}:{to_stamp(task.planned.start)}"
                text = f"Time for {quoted(task)}: {slot}."
                topic = f"slot {task.name}"
                notices.post(
                    ctx, key, text, title=task.title, requested=True, about=task.name, topic=topic
                )
    ctx.cache.put(LAST_LOOK, state, PACE)


def _is_near(ctx: Context, task: Task) -> bool:
    start, end = busy_time.span_of(task.planned) if task.planned else (0, 0)
    return start - NOTICE * busy_time.wants_slot(task) <= ctx.clock.timestamp() < end


def _state(ctx: Context) -> list[object]:
    """What calls for a look ahead of time when it changes, such as an import or a sync."""
    now, tasks = ctx.clock.timestamp(), [*busy_time.with_slots(ctx), *busy_time.excusable(ctx)]
    passed = [task.id for task in tasks if task.planned and task.planned.end.timestamp() <= now]
    at_hand = [
        task.id for task in tasks if _is_near(ctx, task) or busy_time.may_be_excused(ctx, task)
    ]
    # The planner's own changes call for no second look.
    change = ctx.db.execute(
        "SELECT changes.id FROM changes JOIN requests ON requests.id = request"
        " WHERE origin != 'planner' ORDER BY changes.id DESC LIMIT 1"
    ).fetchone()
    return [change and change[0], passed, at_hand]
