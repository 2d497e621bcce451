"""Gives time to any task: "find time for the tax return, 2 hours, by Friday"."""

from typing import cast

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import NeedsAnswer, Question
from fairweather.core.replies import Result, line
from fairweather.planner.availability import busy_time
from fairweather.planner.manifest import TimeWanted
from fairweather.planner.outdoor_work import UNLESS_IT_RAINS, outdoor_activity
from fairweather.tasks.dates import read_when
from fairweather.tasks.details import changed_fields, new_fields, window_fields
from fairweather.tasks.details import look_up as look_up_place
from fairweather.tasks.finding.selection import select
from fairweather.tasks.manifest import Changes, Details, Selection
from fairweather.tasks.memory import TOUCHED
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import WANTED, Task
from fairweather.tasks.wording import MOST_NAMED, announce, confirmation, quoted

LONGEST = 100 * 60  # minutes


def look_up(ctx: Context, args: TimeWanted) -> TimeWanted:
    return args | {"details": look_up_place(ctx, args.get("details", {}))}


def find_time(ctx: Context, args: TimeWanted) -> Result:
    store, details = TaskStore(ctx), args.get("details", {})
    if "which" in args or "ids" in args or "where" in args:
        chosen = [task for task in select(ctx, args, "find time for") if not task.done]
        if not chosen:
            raise FairweatherError("That is already done.")
        changes = cast(Changes, {name: said for name, said in details.items() if name != "title"})
        tasks = [store.update(task, **changed_fields(ctx, task, changes)) for task in chosen]
        verb = "will be given time"
    else:
        if "title" not in (fields := new_fields(ctx, _with_usual_weather(details))):
            raise NeedsAnswer(Question("What shall I find time for?", blank="which"))
        tasks, verb = [store.add(**fields)], "added"
    tasks = [_wanting_time(ctx, task, details.get("when")) for task in tasks]
    ctx.memory[TOUCHED] = [task.id for task in tasks]
    lines = [confirmation(ctx, task, verb) for task in tasks[:MOST_NAMED]]
    data = {"tasks": [task.to_data(ctx.clock) for task in tasks]}
    return Result(data, announce(tasks, verb) if len(tasks) > MOST_NAMED else lines)


def unplan(ctx: Context, args: Selection) -> Result:
    """The task stays, as an ordinary one."""
    chosen = list(filter(busy_time.is_followed, select(ctx, args, "stop planning")))
    if not chosen:
        raise FairweatherError("I am not planning that, so nothing changes.")
    store = TaskStore(ctx)
    tasks = [store.update(task, weather=None, slot_wishes=None, planned=None) for task in chosen]
    ctx.memory[TOUCHED] = [task.id for task in tasks]
    lines = [line(f"{quoted(task)} stays on your list, with no slot.") for task in tasks]
    return Result({"tasks": [task.to_data(ctx.clock) for task in tasks]}, lines)


def _with_usual_weather(details: Details) -> Details:
    usual = outdoor_activity(details.get("title", ""))
    is_outdoors = usual and usual.weather != UNLESS_IT_RAINS
    return {"weather": usual.weather, **details} if usual and is_outdoors else details


def _wanting_time(ctx: Context, task: Task, when: str | None) -> Task:
    """The days that were named are the window to find it in."""
    if (task.duration or 0) > LONGEST:
        raise FairweatherError("I can find up to 100 hours for one task. Split it into several.")
    if busy_time.rain_excuses(task) or busy_time.is_set_off(task):
        raise FairweatherError(f"{quoted(task)} goes by the weather, so it takes no slot.")
    said = read_when(ctx, when) if when else None
    fields = {}
    if said and said.start and not (said.deadline or said.repeat):
        fields = window_fields(said.start, said)
    if not task.weather:
        fields["slot_wishes"] = (task.slot_wishes or {}) | {WANTED: True}
    return TaskStore(ctx).update(task, **fields)
