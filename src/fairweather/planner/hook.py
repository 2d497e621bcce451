"""Runs after every write, so it imports little and leaves at once when no plan is touched."""

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.questions import Choice, Question
from fairweather.core.replies import Result
from fairweather.planner.activities import UNLESS_IT_RAINS, outdoor_activity
from fairweather.tasks.store import OPEN

FOLLOWED = ("tasks.", "planner.", "history.", "settings.", "learned.")
SUGGEST_EVERY = 30 * 86400


def after_write(ctx: Context, call: Call, result: Result) -> Result:
    if not call.action.startswith(FOLLOWED):
        return result
    if call.action == "tasks.add" and not result.offer:
        result = result._replace(offer=_suggestion(ctx, result))
    query = f"SELECT 1 FROM tasks WHERE {OPEN} AND weather IS NOT NULL LIMIT 1"
    # Undo may have taken the weather from the last such task, and left its slot behind.
    if not ctx.db.execute(query).fetchone() and not call.action.startswith("history."):
        return result
    from fairweather.planner.effects import follow

    return follow(ctx, call, result)


def _suggestion(ctx: Context, result: Result) -> Question | None:
    """Never for a task with a set time, and seldom twice for one kind of job."""
    (task,) = result.data["tasks"]
    activity = None if task["weather"] else outdoor_activity(task["title"])
    if not activity:
        return None
    excused = activity.weather == UNLESS_IT_RAINS
    timed = "T" in (task["due"] or "")
    if not task["repeat"] if excused else timed:
        return None
    from fairweather.planner.remarks import first_time

    if not first_time(ctx, f"suggested:{activity.verbs}", SUGGEST_EVERY):
        return None
    wait = Call("tasks.edit", {"ids": [task["id"]], "weather": activity.weather})
    text = "skip it when it has rained" if excused else f"plan it for {activity.weather}"
    return Question(f"That sounds like an outdoor job. Shall I {text}?", (Choice("Yes", (wait,)),))
