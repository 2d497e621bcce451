"""Removed tasks: listing them and bringing them back, whoever removed them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import MOST_CHOICES, Choice, NeedsAnswer, Question
from fairweather.core.replies import Line, Result, Span, counted, line
from fairweather.language.positions import NotOnTheList, pick, read_positions
from fairweather.tasks.clauses import KEPT
from fairweather.tasks.dates import read_period
from fairweather.tasks.finding.selection import IT, PAGE_SIZE, THEM, show_rows
from fairweather.tasks.finding.titles import holds_words
from fairweather.tasks.manifest import RemovedListing, Restoration
from fairweather.tasks.memory import ROWS, TOUCHED
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task, task_id
from fairweather.tasks.wording import MOST_NAMED, announce, confirmation, quoted, when

# Any other origin is the user, at a prompt or on the page.
REMOVERS = {
    "sync": "by sync",
    "undo": "by undo",
    "mcp": "by another agent",
    "a2a": "by another agent",
}
LIST_THEM = "'what did I delete' lists the removed tasks."


class Removal(NamedTuple):
    request: int
    origin: str
    parent: int | None  # as it was before the request, since sync frees subtasks first


def list_removed(ctx: Context, args: RemovedListing) -> Result:
    tasks = _removed_tasks(ctx)
    if words := args.get("search", "").strip():
        tasks = [task for task in tasks if holds_words(task.title, words)]
    if period := args.get("when"):
        during = read_period(ctx, {"on": period}, looks_back=True)
        tasks = [task for task in tasks if task.removed_at and during.holds(task.removed_at)]
    shown = tasks if args.get("all") else tasks[:PAGE_SIZE]
    data = {"tasks": [task.to_data(ctx.clock) for task in shown], "total": len(tasks)}
    if not shown:
        narrowed = "No removed task matches that." if words or period else ""
        return Result(data, [line(narrowed or "No task has been removed.")])
    show_rows(ctx, shown)
    ctx.memory[TOUCHED] = [task.id for task in shown]
    removals = _removals(ctx)
    lines = [_row(ctx, at, task, removals.get(task.id)) for at, task in enumerate(shown, 1)]
    hint = f"Say 'bring back {shown[0].name}' to have one again."
    if len(shown) < len(tasks):
        hint = f"Showing {len(shown)} of {len(tasks):,}; say 'view all deleted tasks'. {hint}"
    return Result(data, [*lines, line(Span(hint, "faint"))])


def restore(ctx: Context, args: Restoration) -> Result:
    chosen = _chosen(ctx, args)
    present = [task for task in chosen if not task.removed_at]
    if len(present) == len(chosen):
        raise FairweatherError(f"Task {quoted(chosen[0])} has not been removed. {LIST_THEM}")
    tasks = bring_back(ctx, [task for task in chosen if task.removed_at])
    ctx.memory[TOUCHED] = [task.id for task in tasks]
    if len(tasks) > MOST_NAMED:
        lines = announce(tasks, "brought back")
    else:
        lines = [
            confirmation(ctx, task, "brought back, finished" if task.done else "brought back")
            for task in tasks
        ]
    lines += announce(present, "had not been removed")
    return Result({"tasks": [task.to_data(ctx.clock) for task in tasks]}, lines)


def bring_back(ctx: Context, tasks: Sequence[Task]) -> list[Task]:
    """Restore these and the subtasks that went with them, but none that was removed by itself."""
    store, removals = TaskStore(ctx), _removals(ctx)
    went_with: dict[int, list[int]] = {}
    for number, removal in removals.items():
        above = removals.get(removal.parent or 0)
        if removal.parent and above and above.request == removal.request:
            went_with.setdefault(removal.parent, []).append(number)
    waiting, restored = list(tasks), dict[int, Task]()
    for task in waiting:
        if task.id not in restored:
            restored[task.id] = store.update(task, removed_at=None)
            waiting += store.get_many(went_with.get(task.id, ()))
    for parent in restored.keys() & went_with.keys():
        for child in went_with[parent]:
            restored[child] = store.update(restored[child], parent=parent)
    return list(restored.values())


def _removed_tasks(ctx: Context) -> list[Task]:
    return TaskStore(ctx).select(~KEPT, "removed_at DESC, id")


def _removals(ctx: Context) -> dict[int, Removal]:
    """The last removal of each task that is now removed, from the journal."""
    rows = ctx.db.execute(
        "SELECT row, field, old, request, origin, parent FROM changes"
        " CROSS JOIN tasks ON tasks.id = row JOIN requests ON requests.id = request"
        " WHERE entity = 'tasks' AND tasks.removed_at IS NOT NULL"
        " AND (field = 'parent' OR field = 'removed_at' AND new IS NOT NULL) ORDER BY changes.id"
    )
    removals, former_parents = {}, dict[tuple[int, int], int]()
    for task, field, old, request, origin, parent in rows:
        if field == "parent":
            former_parents[task, request] = old
        else:
            removals[task] = Removal(request, origin, parent or former_parents.get((task, request)))
    return removals


def _row(ctx: Context, number: int, task: Task, removal: Removal | None) -> Line:
    about = Span(f"{task.name}, {_removed_when(ctx, task, removal)}", "faint")
    return line(Span(f"{number}. ", "faint"), task.title, "  ", about)


def _removed_when(ctx: Context, task: Task, removal: Removal | None = None) -> str:
    remover = removal and REMOVERS.get(removal.origin)
    moment = when(ctx, task.removed_at.astimezone(ctx.clock.zone)) if task.removed_at else None
    return " ".join(filter(None, ("removed", moment, remover)))


def _chosen(ctx: Context, args: Restoration) -> list[Task]:
    words = args.get("which", "").strip()
    names = args.get("ids") or [w for w in words.replace(",", " ").split() if w.lower() != "and"]
    if not names:
        raise NeedsAnswer(Question("Which task shall I bring back?", blank="which"))
    if args.get("ids") or all(map(task_id, names)):
        return _by_ids(ctx, names)
    if words.lower() in IT | THEM:
        tasks = [task for task in TaskStore(ctx).get_many(ctx.memory[TOUCHED]) if task.removed_at]
        if tasks and words.lower() in THEM:
            return tasks
        return _one_of(ctx, tasks or _removed_tasks(ctx), words)
    if (rows := ctx.memory[ROWS]) and (stretches := read_positions(words)):
        try:
            return TaskStore(ctx).get_many(pick(rows, stretches))
        except NotOnTheList as error:
            raise FairweatherError(f"There is no row {error.number}. {LIST_THEM}") from None
    words = words.strip("\"'“”")
    tasks = [task for task in _removed_tasks(ctx) if holds_words(task.title, words)]
    same = [task for task in tasks if task.title.casefold() == words.casefold()]
    return _one_of(ctx, same or tasks, words)


def _by_ids(ctx: Context, names: Iterable[str]) -> list[Task]:
    tasks = {}
    for name in names:
        if not (task := TaskStore(ctx).get(task_id(name.strip()) or 0)):
            raise FairweatherError(f"There is no task {name}. {LIST_THEM}")
        tasks[task.id] = task
    return list(tasks.values())


def _one_of(ctx: Context, tasks: list[Task], words: str) -> list[Task]:
    if not tasks:
        raise FairweatherError(f"No removed task matches '{words}'. {LIST_THEM}")
    if len(tasks) == 1:
        return tasks
    show_rows(ctx, shown := tasks[:MOST_CHOICES])
    choices = tuple(
        Choice(f"{task.title} ({_removed_when(ctx, task)})", args={"which": task.name})
        for task in shown
    )
    text = f"Which of {counted(len(tasks), 'removed task')} shall I bring back?"
    raise NeedsAnswer(Question(text + " These are the latest." * (shown != tasks), choices))
