"""Brings slots up to date, and records what the user should hear of it.

All of the thinking is done before the write lock is taken, and again if anything that it rests
on was changed meanwhile.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from fairweather.core import notices
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.places.place import Place
from fairweather.planner.availability import busy_time
from fairweather.planner.availability.sittings import Sittings
from fairweather.planner.calendars.diary import Diary, read_diary
from fairweather.planner.replies.news import MOST_TOLD, News, digest, in_words, news_of
from fairweather.planner.replies.remarks import Pending
from fairweather.planner.scheduling.fetching import FetchedWeather, fetch_weather, weather_at_hand
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.heads_up import HeadsUp, heads_ups
from fairweather.planner.scheduling.plan import Decision, Plan, decide
from fairweather.planner.scheduling.skipping import skip_if_it_rained
from fairweather.tasks import fields
from fairweather.tasks.dependencies import waiting_for
from fairweather.tasks.store import TABLE, TaskStore
from fairweather.tasks.task import Slot, Task

MOST_WAITING = 60  # of the tasks with no slot, those that a request looks at; the runner takes all
FEW_WAITING = 5  # and those that a request about an ordinary task does
QUICK_TO_PLAN = 300  # tasks


class Update(NamedTuple):
    plan: Plan
    news: dict[int, News]  # by task
    heads_ups: dict[int, HeadsUp]
    skipped: Sequence[str] = ()


class _Worked(NamedTuple):
    """An update that is ready to save."""

    update: Update
    remarks: Pending
    notices: list[tuple[Task | None, str]]
    version: tuple[int, int]


def replan(
    ctx: Context,
    *,
    asked_about: Collection[int] | None = None,
    former: Mapping[int, Slot | None] | None = None,
    also: Iterable[Place] = (),
    measures: Iterable[str] = (),
    including: Collection[int] = (),
    offline: bool = False,
) -> Update:
    """Fetch, decide and save. A read-only connection gets the plan as it stands, unsaved.

    After a write, `asked_about` holds its tasks. The reply then tells of those and of what the
    write itself displaced, so only the doings of the forecast and the calendars become notices.
    """
    named = {*including, *(asked_about or ())}
    most_waiting = FEW_WAITING if offline else MOST_WAITING
    tasks = _in_scope(ctx, named, most_waiting)
    excusable = [t for t in tasks if asked_about is None and busy_time.may_be_excused(ctx, t)]
    needy = [*(task for task in tasks if not busy_time.rain_excuses(task)), *excusable]
    weather = weather_at_hand(ctx, needy) if offline else fetch_weather(ctx, needy, also, measures)
    diary = read_diary(ctx, offline=offline)
    skipped = [] if ctx.read_only or asked_about is not None else _skip(ctx, tasks, weather)

    def work() -> _Worked:
        return _work_out(ctx, named, most_waiting, weather, diary, asked_about, former)

    worked = work()
    if ctx.read_only:
        return worked.update._replace(news={})
    if not _save(ctx, worked) and not _save(ctx, worked := work()):
        if len(tasks) > QUICK_TO_PLAN:  # it is left for the runner's next pass
            return worked.update._replace(news={})
        with ctx.journal.apart("planner"):
            _save(ctx, worked := work())
    return worked.update._replace(skipped=skipped)


def _in_scope(ctx: Context, named: Collection[int], most_waiting: int) -> list[Task]:
    if ctx.origin == "runner":
        return busy_time.followed(ctx)
    some = [*busy_time.with_slots(ctx), *busy_time.waiting(ctx, most_waiting)]
    some += busy_time.excusable(ctx)
    asked = TaskStore(ctx).get_many(named)
    tasks = {task.id: task for task in [*some, *asked, *waiting_for(ctx, asked)]}
    return [tasks[key] for key in sorted(tasks) if busy_time.is_followed(tasks[key])]


def _work_out(
    ctx: Context,
    named: Collection[int],
    most_waiting: int,
    weather: FetchedWeather,
    diary: Diary,
    asked_about: Collection[int] | None,
    former: Mapping[int, Slot | None] | None,
) -> _Worked:
    version = ctx.journal.last_change(), notices.newest(ctx)
    tasks, outlook, remarks = (
        _in_scope(ctx, named, most_waiting),
        Prospects(ctx, weather, diary),
        Pending(ctx),
    )
    plan = decide(outlook, list(filter(busy_time.wants_slot, tasks)), former)
    found = ((key, news_of(outlook, each, remarks)) for key, each in plan.decisions.items())
    news = {key: each for key, each in found if each}
    unasked = [
        each
        for key, each in news.items()
        if asked_about is None or (key not in asked_about and _turned(outlook, each.decision))
    ]
    told: list[tuple[Task | None, str]]
    if len(unasked) > MOST_TOLD:
        told = [(None, digest(outlook, unasked))]
    else:
        told = [(each.decision.task, in_words(outlook, each)) for each in unasked]
    set_off = heads_ups(outlook, filter(busy_time.is_set_off, tasks))
    return _Worked(Update(plan, news, set_off), remarks, told, version)


def _save(ctx: Context, worked: _Worked) -> bool:
    """False, with nothing saved, if it is out of date."""
    plan, _, set_off, _ = worked.update
    moved = [e for e in plan.decisions.values() if e.changed or e.slot != e.task.planned]
    judged = (each for each in set_off.values() if plan.outlook.hours(each.need))
    retimed = [each for each in judged if each.slot != each.task.planned]
    if not (moved or retimed or worked.remarks or worked.notices):
        return True
    with ctx.journal.apart("planner"):
        if _is_out_of_date(ctx, worked):
            return False
        store, sittings = TaskStore(ctx), Sittings(ctx)
        for each in moved:
            store.update(each.task, planned=each.slot)
            sittings.save(each.task.id, [*each.done, *each.spans])
        for heads_up in retimed:
            store.update(heads_up.task, planned=heads_up.slot)
        worked.remarks.save()
        for task, text in worked.notices:
            _post(ctx, task, text)
    return True


def _is_out_of_date(ctx: Context, worked: _Worked) -> bool:
    """An ordinary task that was added meanwhile, with no time of day, changes nothing."""
    last_change, last_notice = worked.version
    if worked.notices and notices.newest(ctx) != last_notice:
        return True
    elsewhere = "SELECT 1 FROM changes WHERE id > ? AND entity != ? LIMIT 1"
    if ctx.db.execute(elsewhere, (last_change, TABLE)).fetchone():
        return True
    changed = ctx.journal.rows_changed_since(last_change, TABLE, fields.PLANNED_BY)
    return not changed.isdisjoint(worked.update.plan.decisions) or any(
        busy_time.is_followed(task) or any(busy_time.times_of(ctx, task))
        for task in map(TaskStore(ctx).__getitem__, changed)
    )


def _skip(ctx: Context, tasks: Sequence[Task], weather: FetchedWeather) -> list[str]:
    excused = [task for task in tasks if busy_time.rain_excuses(task)]
    ids = [task.id for task in excused if task.planned or busy_time.may_be_excused(ctx, task)]
    told = []
    for key in ids:
        # One task that can't be followed stops no other.
        with suppress(FairweatherError), ctx.journal.apart("planner"):
            task = TaskStore(ctx)[key]
            if busy_time.is_open(task) and busy_time.rain_excuses(task):
                TaskStore(ctx).update(task, planned=None)  # an import may have brought one
                told.append(skip_if_it_rained(ctx, task, weather))
    return list(filter(None, told))


def _turned(outlook: Prospects, decision: Decision) -> bool:
    """Whether the task's old slot has passed, or was spoiled by the weather or an event."""
    if not (old := decision.lost):
        return False
    need = decision.need._replace(length=old[1] - old[0])
    clashes = (e.busy and e.start < old[1] and old[0] < e.end for e in outlook.diary.events)
    return old[1] <= outlook.now or bool(outlook.faults(need, old[0])) or any(clashes)


def _post(ctx: Context, task: Task | None, text: str) -> None:
    """The saved slot and the remarks already keep news from repeating, so any new key will do."""
    name = task.name if task else "all"
    key = f"plan:news:{name}:{ctx.clock.stamp()}:{notices.newest(ctx) + 1}"
    if task:
        notices.post(ctx, key, text, title=task.title, about=name, topic=f"slot {name}")
    else:
        notices.post(ctx, key, text, title="Your plans")
