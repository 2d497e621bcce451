"""Takes back one finished occurrence of a repeating task, and leaves the others as they are."""

from fairweather.core.clock import from_stamp
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.tasks import moments
from fairweather.tasks.dates import read_exact
from fairweather.tasks.finding.selection import select
from fairweather.tasks.manifest import Occurrence
from fairweather.tasks.moments import Moment
from fairweather.tasks.repeats.closing import step_back
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Closed, Task
from fairweather.tasks.wording import dated, quoted

COPIED = ("title", "notes", "project", "tags", "priority", "duration")


def reopen_occurrence(ctx: Context, args: Occurrence) -> Task:
    """A series has one date at a time, so any but its latest comes back as a task of its own."""
    store = TaskStore(ctx)
    task, closings, row = _find(ctx, args, "reopen")
    if row is None:
        return store.update(task, done_at=None)
    if row == max(closings) and task.repeat and not task.done:
        return step_back(ctx, task) or task
    ctx.journal.remove("occurrences", row)
    return store.add(due=closings[row].due, **{name: getattr(task, name) for name in COPIED})


def remove_occurrence(ctx: Context, args: Occurrence) -> tuple[Task, Moment]:
    store = TaskStore(ctx)
    task, closings, row = _find(ctx, args, "remove")
    finished = [each for each, closed in closings.items() if not closed.skip_reason]
    if row is not None:
        ctx.journal.remove("occurrences", row)
    elif finished:  # the series now ends one sooner
        last = closings[finished[-1]]
        ctx.journal.remove("occurrences", finished[-1])
        task = store.update(task, due=last.due, done_at=last.at)
    else:
        store.remove(task)
    return task, read_exact(ctx, args["occurrence"])


def _find(ctx: Context, args: Occurrence, verb: str) -> tuple[Task, dict[int, Closed], int | None]:
    """The task, its closings by row, and the row meant. The last of a series has no row."""
    task, *others = select(ctx, args, verb)
    if others:
        raise FairweatherError("An occurrence belongs to one task.")
    due = read_exact(ctx, args["occurrence"])

    def is_meant(moment: Moment | None) -> bool:
        return bool(moment and read_exact(ctx, moments.to_data(moment, ctx.clock.zone)) == due)

    rows = ctx.db.execute(
        "SELECT id, due, closed_at, skip_reason FROM occurrences"
        " WHERE task = ? AND removed_at IS NULL AND due IS NOT NULL ORDER BY id",
        (task.id,),
    )
    closings = {row: Closed(moments.from_text(d), from_stamp(at), why) for row, d, at, why in rows}
    meant = [row for row, each in closings.items() if is_meant(each.due) and not each.skip_reason]
    if not meant and not (task.done and is_meant(task.due)):
        raise FairweatherError(f"{quoted(task)} has nothing finished for {dated(ctx, due)}.")
    return task, closings, max(meant, default=None)
