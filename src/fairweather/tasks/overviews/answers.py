"""Answers about one task: whether it has been done, and what it waits for or holds up."""

from datetime import datetime

from fairweather.core.context import Context
from fairweather.core.replies import Line, line
from fairweather.tasks import dependencies, moments
from fairweather.tasks.clauses import among
from fairweather.tasks.dates import read_period
from fairweather.tasks.finding.filters import Query
from fairweather.tasks.finding.selection import by_words
from fairweather.tasks.manifest import Listing
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted, some_titles, when


def around_a_task(ctx: Context, args: Listing, query: Query) -> Query:
    """The query, narrowed to what waits for the task that is named, or holds it up."""
    for argument, words in (
        ("waiting_for", args.get("waiting_for")),
        ("holding_up", args.get("holding_up")),
    ):
        if not words:
            continue
        tasks = by_words(ctx, words, argument)
        ids = [number for task in tasks for number in task.blocked_by]
        if argument == "waiting_for":
            ids = [task.id for task in dependencies.waiting_for(ctx, tasks)]
        said = f"{query.words} {argument.replace('_', ' ')} {some_titles(tasks)}".strip()
        query = Query(query.where, query.clause & among("tasks.id", ids), said)
    return query


def whether_done(ctx: Context, args: Listing) -> tuple[Task, Line]:
    """A repeat counts as done if it was ticked off then or, with no day given, is not due yet."""
    task, *_ = by_words(ctx, args.get("search", "it"), "search")
    closed = [each.at for each in TaskStore(ctx).occurrences(task.id) if not each.skip_reason]
    times: list[datetime] = sorted([*closed, *filter(None, [task.done_at])])
    due = f"due {when(ctx, task.due)}" if task.due and not task.done else ""
    is_owed = not task.done and not (
        task.due and moments.local_day(task.due, ctx.clock.zone) > ctx.clock.today()
    )
    period = read_period(ctx, {"on": args.get("when", "today")}, looks_back=True)
    if done := [at for at in times if period.holds(at)] or (
        times if "when" not in args and not is_owed else []
    ):
        following = f" It is next {due}." if due else ""
        return task, line(f"Yes, {quoted(task)} was ticked off {when(ctx, done[-1])}.{following}")
    last = f" It was last ticked off {when(ctx, times[-1])}." if times else ""
    state = (
        f"was not ticked off {args['when']}"
        if args.get("when", "today") != "today"
        else "is not ticked off yet"
    )
    return task, line(f"No, {quoted(task)} {state}.{f' It is {due}.' if due else ''}{last}")
