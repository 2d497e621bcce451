"""The planner's share of each pass of the runner."""

from fairweather.core import notices
from fairweather.core.clock import to_stamp
from fairweather.core.context import Context
from fairweather.planner.availability import busy_time
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted

PACE = 15 * 60
NOTICE = 30 * 60  # how long before its start a slot is announced
LAST_LOOK = "planner:last-look"


def keep_plans_fresh(ctx: Context) -> None:
    """Looks at the forecast every 15 minutes, and at once when a slot nears or ends."""
    tasks = busy_time.weather_tasks(ctx)
    state = _state(ctx, tasks)
    if not tasks or ctx.cache.get(LAST_LOOK) == state:
        return
    from fairweather.planner.replies.wording import with_weather
    from fairweather.planner.scheduling.replanning import replan

    plan = replan(ctx).plan
    with ctx.journal.apart("planner"):
        for task in TaskStore(ctx).get_many(plan.decisions):
            decision = plan.decisions[task.id]
            if busy_time.wants_slot(task) and task.planned == decision.slot and _is_near(ctx, task):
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
    return start - NOTICE <= ctx.clock.timestamp() < end


def _state(ctx: Context, tasks: list[Task]) -> list[object]:
    """What calls for a look ahead of time when it changes, such as an import or a sync."""
    now = ctx.clock.timestamp()
    passed = [task.id for task in tasks if task.planned and task.planned.end.timestamp() <= now]
    at_hand = [
        task.id for task in tasks if _is_near(ctx, task) or busy_time.may_be_excused(ctx, task)
    ]
    return [ctx.journal.last_change(), passed, at_hand]
