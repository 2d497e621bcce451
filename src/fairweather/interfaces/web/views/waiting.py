"""The tasks that are given slots, the one that is chosen, and which week shows it."""

from datetime import timedelta

from fairweather.core.clock import Clock
from fairweather.core.context import Context
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.planner.availability.busy_time import followed_by_slot, wants_slot
from fairweather.planner.scheduling.needs import place_of
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task, task_id
from fairweather.weather.wording import short_day

DAYS = 7
MOST_WAITING = 60


def page(visit: Visit) -> Shown:
    chosen, tasks = chosen_task(visit), followed_by_slot(visit.ctx, MOST_WAITING + 1)
    return {
        "waiting": _numbered(tasks[:MOST_WAITING], chosen),
        "cut_short": len(tasks) > MOST_WAITING,
        "chosen": chosen,
        "later": shows_second_week(visit, chosen),
        "wish": weather_wish,
        "slot_words": lambda task: slot_words(task, visit.ctx.clock),
    }


def waiting_tasks(ctx: Context, chosen: Task | None) -> dict[int, Task]:
    """By the number that the chart marks each with."""
    return _numbered(followed_by_slot(ctx, MOST_WAITING), chosen)


def chosen_task(visit: Visit) -> Task | None:
    number = task_id(visit.text("task") or "")
    task = TaskStore(visit.ctx).get(number) if number else None
    return task if task and wants_slot(task) else None


def shows_second_week(visit: Visit, chosen: Task | None) -> bool:
    """Unless a week was asked for, the chart follows the chosen task's slot."""
    if visit.text("later") or not (chosen and chosen.planned):
        return bool(visit.number("later"))
    clock = visit.ctx.clock
    return chosen.planned.start.astimezone(clock.zone).date() >= clock.today() + timedelta(DAYS)


def weather_wish(task: Task) -> str:
    """With the place whose weather counts, if that is not home."""
    words: str = task.weather["words"] if task.weather else ""
    return f"{words} in {place.short_name}" if (place := place_of(task)) else words


def slot_words(task: Task, clock: Clock) -> str:
    """By the user's clock, which is named when the task's place keeps another."""
    if not task.planned:
        return "No slot yet"
    start, end = (moment.astimezone(clock.zone) for moment in task.planned)
    words = f"{short_day(start.date(), clock.today())} {start:%H:%M}–{end:%H:%M}"
    place = place_of(task)
    is_abroad = place and start.utcoffset() != start.astimezone(place.zone).utcoffset()
    return f"{words} your time" if is_abroad else words


def _numbered(tasks: list[Task], chosen: Task | None) -> dict[int, Task]:
    shown = {task.id: task for task in [*tasks, *filter(None, [chosen])] if wants_slot(task)}
    return dict(enumerate(shown.values(), 1))
