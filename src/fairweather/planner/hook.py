"""Runs after every write, so it imports nothing of its own unless a plan may be touched."""

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.replies import Result

FOLLOWED = ("tasks.", "planner.", "history.", "settings.", "learned.")


def after_write(ctx: Context, call: Call, result: Result) -> Result:
    if call.action == "tasks.add" and not result.offer:
        result = _with_suggestion(ctx, result)
    if not _may_touch_a_plan(ctx, call, result):
        return result
    from fairweather.planner.effects import follow

    return follow(ctx, call, result)


def _may_touch_a_plan(ctx: Context, call: Call, result: Result) -> bool:
    # Undo may have taken the weather from the last such task, and left its slot behind.
    if call.action.startswith("history."):
        return True
    if not call.action.startswith(FOLLOWED):
        return False
    if call.action.startswith("tasks.") and (tasks := result.data.get("tasks")):
        if any(task["weather"] or task["planned"] for task in tasks):
            return True
        is_timed = any("T" in (task["due"] or "") for task in tasks)
        if not is_timed and (call.action == "tasks.add" or not _may_bear_on_one(ctx)):
            return False
    from fairweather.planner.availability.busy_time import any_followed

    return any_followed(ctx)


def _may_bear_on_one(ctx: Context) -> bool:
    """A task that shows no weather or slot may still want time, or hold up one that does."""
    from fairweather.tasks.clauses import OPEN, Clause
    from fairweather.tasks.dependencies import any_waits
    from fairweather.tasks.store import TaskStore

    return any_waits(ctx) or TaskStore(ctx).exists(OPEN & Clause("slot_wishes IS NOT NULL"))


def _with_suggestion(ctx: Context, result: Result) -> Result:
    from fairweather.planner.outdoor_work import outdoor_activity

    (task,) = result.data["tasks"]
    if task["weather"] or not (activity := outdoor_activity(task["title"])):
        return result
    from fairweather.planner.replies.suggesting import suggestion

    return result._replace(offer=suggestion(ctx, task, activity))
