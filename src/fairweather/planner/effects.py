"""Tells whether a write can change any plan, without the network. Only then are plans remade."""

from collections.abc import Sequence
from typing import NamedTuple

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.replies import Result
from fairweather.core.storage.journal import SETTINGS
from fairweather.planner.availability import busy_time
from fairweather.planner.availability.sittings import Sittings
from fairweather.planner.availability.spans import Interval, overlap
from fairweather.tasks import fields
from fairweather.tasks.dependencies import waiting_for
from fairweather.tasks.store import TABLE, TaskStore
from fairweather.tasks.task import Slot, Task, task_id

PLANNED_BY = ("place", "free_hours", "calendars")  # the settings that a plan depends on
SOME = 20  # of the waiting tasks, to see whether any wants a slot


class Effect(NamedTuple):
    tasks: Sequence[Task] = ()  # those whose timing, weather or state the write may have changed
    on_all: bool = False
    former: dict[int, Slot | None] | None = None  # slots to go back to


def follow(ctx: Context, call: Call, result: Result) -> Result:
    is_reversal = call.action.startswith("history.")
    effect = _of_reversal(ctx, call) if is_reversal else _of_write(ctx, call, result)
    ordinary = [
        task for task in effect.tasks if busy_time.is_open(task) and not busy_time.wants_slot(task)
    ]
    if strays := [task for task in ordinary if task.planned and not busy_time.is_set_off(task)]:
        with ctx.journal.apart("planner"):
            for task in strays:
                TaskStore(ctx).update(task, planned=None)
    if "weather" in call.args and (excused := list(filter(busy_time.rain_excuses, ordinary))):
        from fairweather.planner.replies.confirming import explain_skipping

        result = explain_skipping(ctx, result, excused[0])
    if not busy_time.any_followed(ctx) or not (effect.on_all or _matter(ctx, effect.tasks)):
        return result
    from fairweather.planner.replies.confirming import confirm

    # Nobody who changes only ordinary tasks waits for the network.
    offline = not effect.on_all and not any(map(busy_time.is_followed, effect.tasks))
    return confirm(ctx, call, result, [task.id for task in effect.tasks], effect.former, offline)


def _of_write(ctx: Context, call: Call, result: Result) -> Effect:
    action, args, _ = call
    if "tasks" in result.data:
        is_about_plans = not action.startswith("tasks.") or "weather" in args
        if not (is_about_plans or ctx.journal.changed_now(TABLE, fields.PLANNED_BY)):
            return Effect()
        ids = filter(None, (task_id(task["id"]) for task in result.data["tasks"]))
        return Effect(TaskStore(ctx).get_many(ids))
    if action == "settings.set":
        return Effect(on_all=args["name"] in PLANNED_BY)
    if action.startswith("learned."):
        return Effect(on_all=action in ("learned.comfort", "learned.forget"))
    return Effect(on_all=bool(args) or action in ("planner.end_trip", "planner.clear_one_offs"))


def _of_reversal(ctx: Context, call: Call) -> Effect:
    undone = call.action == "history.undo"
    request = ctx.journal.next_to_redo() if undone else ctx.journal.next_to_undo()
    changes = ctx.journal.changes_of(request)
    ids = {each.row for each in changes if each.entity == TABLE and each.field in fields.PLANNED_BY}
    on_all = any(
        entity in ("trips", "one_offs")
        or (entity == SETTINGS and row in PLANNED_BY)
        or _is_comfort(ctx, entity, row)
        for entity, row, *_ in changes
    )
    former = _slots_before(ctx, request) if undone and request else {}
    return Effect(TaskStore(ctx).get_many(sorted(ids)), on_all or any(former.values()), former)


def _is_comfort(ctx: Context, entity: str, row: int) -> bool:
    query = "SELECT 1 FROM learned WHERE id = ? AND kind = 'comfort'"
    return entity == "learned" and bool(ctx.db.execute(query, (row,)).fetchone())


def _slots_before(ctx: Context, request: int) -> dict[int, Slot | None]:
    """The slots that a request changed, itself or through the planning that it caused."""
    before = ctx.journal.values_before(request, "planned")
    return {row: fields.from_column("planned", old) for row, old in before.items()}


def _matter(ctx: Context, tasks: Sequence[Task]) -> bool:
    """One is planned, or holds up one that is, or runs into a slot, or has left time free."""
    if any(busy_time.wants_slot(task) or _is_on_watch(task) for task in tasks):
        return True
    if any(map(busy_time.wants_slot, waiting_for(ctx, tasks))):
        return True
    now = ctx.clock.timestamp()
    freed = any(t.planned and t.planned.end.timestamp() > now for t in tasks)
    times: list[Interval] = []
    for task in tasks:
        if busy_time.is_open(task):
            times += busy_time.times_of(ctx, task)
        else:
            freed = freed or any(busy_time.times_of(ctx, task))
    if freed and any(map(busy_time.wants_slot, busy_time.waiting(ctx, SOME))):
        return True
    if not times:
        return False
    sittings, planned = Sittings(ctx), filter(busy_time.wants_slot, busy_time.with_slots(ctx))
    return any(overlap(time, span) for t in planned for span in sittings.of(t) for time in times)


def _is_on_watch(task: Task) -> bool:
    return busy_time.is_open(task) and busy_time.is_set_off(task)
