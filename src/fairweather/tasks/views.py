"""The actions that show tasks."""

from collections.abc import Iterator

from fairweather.core.context import Context
from fairweather.core.replies import Line, Result, Span, counted, line, listed
from fairweather.tasks import queries
from fairweather.tasks.dates import read_days
from fairweather.tasks.manifest import Listing, Selection
from fairweather.tasks.queries import EVERYTHING, Filter, Page
from fairweather.tasks.selection import PAGE_SIZE, select, show_rows
from fairweather.tasks.store import KEPT, TaskStore
from fairweather.tasks.task import Task
from fairweather.tasks.wording import details, row, when

VIEWS = {"today": "due today", "overdue": "overdue", "done": "finished", "undated": "undated"}
DEEPEST = 8  # levels of subtasks that are indented


def list_tasks(ctx: Context, args: Listing) -> Result:
    offset = min(max(args.get("offset", 0), 0), 10**9)
    page = _find(ctx, args, EVERYTHING if args.get("all") else offset + PAGE_SIZE)
    rows, reached = _unseen(ctx, args, page.tasks, offset)
    tasks = [task for task, _ in rows]
    first = _number_rows(ctx, args, tasks, offset) + 1
    width = len(str(first + len(tasks) - 1))
    lines = [
        row(ctx, f"{number:>{width}}", task, min(depth, DEEPEST))
        for number, (task, depth) in enumerate(rows, first)
    ]
    if reached < page.total:
        shown = f"Showing {reached} of {page.total:,}. Say 'more' or 'view all'."
        lines.append(line(Span(shown, "faint")))
    data = {"tasks": [task.to_data(ctx.clock) for task in tasks], "total": page.total}
    return Result(data, lines or [line(_nothing(ctx, args, page))])


def show(ctx: Context, args: Selection) -> Result:
    tasks = select(ctx, args, "show")
    lines = [each for task in tasks for each in (line(), *_in_full(ctx, task))]
    return Result({"tasks": [task.to_data(ctx.clock) for task in tasks]}, lines[1:])


def _find(ctx: Context, args: Listing, limit: int) -> Page:
    view = args.get("view", "open")
    wanted = Filter(
        project=args.get("project", "").lstrip("#+"),
        tag=args.get("tag", "").lstrip("@"),
        priority=args.get("priority"),
        words=args.get("search", "").strip(),
        last_day=ctx.clock.today() if view == "today" else None,
        overdue=view == "overdue",
        undated=view == "undated",
    )
    if words := args.get("when"):
        first, last = read_days(ctx, words)
        # What is late still needs doing today, and this week.
        current = view != "done" and first and first <= ctx.clock.today() <= last
        wanted = wanted._replace(first_day=None if current else first, last_day=last)
    if view == "done":
        return queries.finished_tasks(ctx, wanted, limit, occurrences=True)
    if wanted.words and view == "open" and not wanted.last_day:
        return queries.search(ctx, wanted, limit)
    return queries.current_tasks(ctx, wanted, limit)


def _unseen(
    ctx: Context, args: Listing, tasks: list[Task], offset: int
) -> tuple[list[tuple[Task, int]], int]:
    """The rows to show, and how far down the list they reach.

    The list may have changed since its last page, so the next is whatever has not been shown.
    """
    seen = ctx.memory.rows or []
    goes_on = offset and offset == len(seen) and ctx.memory.listing == _question(args)
    if not goes_on or args.get("view") == "done":  # which lists a repeat once for each time
        return list(queries.nested(tasks[offset:])), len(tasks)
    shown = set(seen)
    unseen = [each for each in queries.nested(tasks) if each[0].id not in shown]
    rows = unseen if args.get("all") else unseen[:PAGE_SIZE]
    return rows, len(tasks) - len(unseen) + len(rows)


def _question(args: Listing) -> dict[str, object]:
    return {name: value for name, value in args.items() if name not in ("offset", "all")}


def _number_rows(ctx: Context, args: Listing, tasks: list[Task], offset: int) -> int:
    """A later page goes on from the rows already shown. Returns how many come before it."""
    kept = min(offset, len(ctx.memory.rows or ()))
    if tasks or ctx.memory.rows_shown:
        show_rows(ctx, tasks, kept)
        ctx.memory.listing = _question(args)
    ctx.memory.touched = [task.id for task in tasks]
    return kept


def _nothing(ctx: Context, args: Listing, page: Page) -> str:
    if page.total:
        return "That was all of them."
    if words := args.get("search"):
        return f"No task matches '{words}'."
    terms = [
        VIEWS.get(args.get("view", "open")),
        args.get("when") and ("" if args.get("view") == "done" else "due ") + args["when"],
        args.get("project") and f"in #{args['project'].lstrip('#+')}",
        args.get("tag") and f"tagged @{args['tag'].lstrip('@')}",
        args.get("priority") and f"at priority {args['priority']}",
    ]
    if not any(terms):
        return "Your list is empty. Try 'add call Mom tomorrow at 5pm'."
    projects = [f"#{name}" for name in queries.projects(ctx)[:10]] if args.get("project") else []
    others = f" Your projects: {listed(projects)}." if projects else ""
    return f"Nothing {'is ' * (args.get('view') != 'done')}{' '.join(filter(None, terms))}.{others}"


def _in_full(ctx: Context, task: Task) -> Iterator[Line]:
    store = TaskStore(ctx)
    yield line(Span(task.title, "strong"), "  ", Span(task.name, "faint"))
    for span in details(ctx, task._replace(notes=""), in_full=True):
        yield line("  ", span)
    if task.done_at:
        yield line("  ", Span(f"finished {when(ctx, task.done_at)}", "good"))
    if task.snoozed_until and task.snoozed_until > ctx.clock.now():
        yield line(f"  snoozed until {when(ctx, task.snoozed_until)}")
    if task.parent and not (parent := store[task.parent]).removed_at:
        yield line(f"  part of '{parent.title}' ({parent.name})")
    for text in task.notes.splitlines():
        yield line("  ", Span(text, "faint"))
    if children := store.where(f"parent = ? AND {KEPT}", task.id):
        yield line(f"  {counted(len(children), 'subtask')}:")
    for child in children:
        box = "[DONE]" if child.done else "[ ]"
        yield line(f"    {box} {child.title}  ", Span(child.name, "faint"))
