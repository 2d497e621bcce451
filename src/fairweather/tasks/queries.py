"""Finds a page of tasks in view order without reading the rest."""

import json
import re
from collections.abc import Iterator
from datetime import date, datetime
from heapq import merge
from itertools import islice
from typing import Any, NamedTuple

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.tasks import moments
from fairweather.tasks.store import COLUMNS, KEPT, OPEN, from_row
from fairweather.tasks.task import Task

# These two are the terms of the index open_tasks, and must be spelled as they are there.
ZONED = "(instr(coalesce(due, ''), 'Z') > 0)"
DUE_KEY = "coalesce(due, '') || '~'"
FINISHED = f"{KEPT} AND done_at IS NOT NULL"
LATEST_FIRST = "done_at DESC, id DESC"
EVERYTHING = -1  # as a limit


class Filter(NamedTuple):
    """Which tasks. Days are the user's own, and both ends of a range count."""

    project: str | None = None
    tag: str | None = None
    priority: int | None = None
    words: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    overdue: bool = False
    undated: bool = False


class Page(NamedTuple):
    tasks: list[Task]
    total: int


class Clause(NamedTuple):
    sql: str
    values: tuple[Any, ...] = ()

    def __and__(self, other: "Clause") -> "Clause":
        return Clause(f"{self.sql} AND {other.sql}", self.values + other.values)


def open_tasks(ctx: Context, wanted: Filter, limit: int, *, finished_today: bool = False) -> Page:
    states = [Clause(OPEN)]
    if finished_today:
        states.append(Clause(f"{FINISHED} AND done_at >= ?", (_midnight(ctx),)))
    clauses = [clause for state in states for clause in _streams(ctx, state, wanted)]
    tasks = _in_view_order(ctx, clauses, limit)
    whole = len(tasks) != limit
    return Page(tasks, len(tasks) if whole else sum(_count(ctx, clause) for clause in clauses))


def current_tasks(ctx: Context, wanted: Filter, limit: int) -> Page:
    """Open tasks and those finished today, as `view` numbers them, whatever the limit."""
    by_date = wanted.first_day or wanted.last_day or wanted.overdue
    reach = limit
    while True:
        page = open_tasks(ctx, wanted, reach, finished_today=not wanted.overdue)
        whole = by_date or len(page.tasks) == page.total
        tasks = page.tasks if whole else _whole_families(ctx, wanted, page.tasks)
        if whole or len(tasks) >= limit:
            in_order = [task for task, _ in nested(tasks)]
            return Page(in_order if limit == EVERYTHING else in_order[:limit], page.total)
        reach *= 4


def nested(tasks: list[Task]) -> Iterator[tuple[Task, int]]:
    """With depths. A subtask with no date follows its task; one with a date keeps its place."""
    shown = {task.id for task in tasks}
    children: dict[int | None, list[Task]] = {}
    for task in tasks:
        follows = task.parent in shown and not task.due
        children.setdefault(task.parent if follows else None, []).append(task)
    while children:  # more than once only if undo or sync has made a ring of parents
        roots = children.pop(None if None in children else next(iter(children)))
        waiting = [(task, 0) for task in reversed(roots)]
        while waiting:
            task, depth = waiting.pop()
            yield task, depth
            waiting += [(child, depth + 1) for child in reversed(children.pop(task.id, []))]


def finished_tasks(ctx: Context, wanted: Filter, limit: int, *, occurrences: bool = False) -> Page:
    """Latest first; the filter's days are those of finishing. Repeats count each time if asked."""
    clause = Clause(FINISHED) & _between(ctx, "done_at", wanted) & matching(wanted)
    tasks = list(_select(ctx, clause, LATEST_FIRST, limit))
    total = len(tasks) if len(tasks) != limit else _count(ctx, clause)
    if not occurrences:
        return Page(tasks, total)
    repeats = _finished_occurrences(ctx, wanted, limit)
    latest = sorted(tasks + repeats.tasks, key=lambda task: task.done_at or 0, reverse=True)
    return Page(latest if limit == EVERYTHING else latest[:limit], total + repeats.total)


def search(ctx: Context, wanted: Filter, limit: int) -> Page:
    """Open tasks, then finished ones. If no word starts so, the text may be anywhere in one."""
    query = "SELECT count(*) FROM task_words WHERE task_words MATCH ?"
    total = ctx.db.execute(query, (prefix_query(wanted.words or ""),)).fetchone()[0]
    if not total or any(word[-1] in "+#" for word in (wanted.words or "").split()):  # as in C++
        return _search_within_words(ctx, wanted, limit)
    tasks = _in_view_order(ctx, _streams(ctx, Clause(OPEN), wanted), limit)
    if len(tasks) != limit:
        room = limit if limit == EVERYTHING else limit - len(tasks)
        tasks += _select(ctx, Clause(FINISHED) & matching(wanted), LATEST_FIRST, room)
    if wanted.project or wanted.tag or wanted.priority:
        total = _count(ctx, Clause(KEPT) & matching(wanted))
    return Page(tasks, total)


def projects(ctx: Context) -> list[str]:
    """Those with open tasks. It hops along the index from one name to the next."""
    query = (
        "WITH RECURSIVE names (name) AS (SELECT '' UNION ALL SELECT (SELECT min(project) FROM tasks"
        " WHERE project > name) FROM names WHERE name IS NOT NULL) SELECT name FROM names"
        f" WHERE EXISTS (SELECT 1 FROM tasks WHERE project = name AND {OPEN})"
    )
    return [project for (project,) in ctx.db.execute(query)]


def tags(ctx: Context) -> list[str]:
    query = f"SELECT DISTINCT value FROM tasks, json_each(tags) WHERE {OPEN} ORDER BY 1"
    return [tag for (tag,) in ctx.db.execute(query)]


def prefix_query(words: str) -> str:
    """Each word quoted, so that none is read as search syntax."""
    return " ".join(f'"{word}"*' for word in re.findall(r"\w+", words)) or '""'


def caseless(column: str, name: str) -> tuple[str, str]:
    """The two, made fit to compare whatever their case. An ASCII name can still use an index."""
    if name.isascii():
        return f"{column} COLLATE NOCASE", name
    return f"casefold({column})", name.casefold()


def _midnight(ctx: Context) -> str:
    return to_stamp(moments.begins(ctx.clock.today(), ctx.clock.zone))


def _whole_families(ctx: Context, wanted: Filter, first: list[Task]) -> list[Task]:
    """The first tasks of a longer list, less those that follow another, plus all that follow."""
    listed = Clause(f"{KEPT} AND coalesce(done_at, '~') >= ?", (_midnight(ctx),)) & matching(wanted)

    def among(column: str, ids: list[int], undated: bool) -> list[Task]:
        within = Clause(f"{column} IN (SELECT value FROM json_each(?))", (json.dumps(ids),))
        clause = within & listed & Clause("due IS NULL" if undated else "1")
        return list(_select(ctx, clause, "priority, id", EVERYTHING)) if ids else []

    parents = [task.parent for task in first if task.parent and not task.due]
    followed = {parent.id for parent in among("tasks.id", parents, wanted.undated)}
    level = [task for task in first if task.due or task.parent not in followed]
    families = level.copy()
    while level := among("parent", [task.id for task in level], True):
        families += level
    return families


def _streams(ctx: Context, state: Clause, wanted: Filter) -> list[Clause]:
    """The index holds zoned times apart from the rest, each part in its own order."""
    return [state & _due(ctx, wanted, zoned) & matching(wanted) for zoned in (False, True)]


def _in_view_order(ctx: Context, clauses: list[Clause], limit: int) -> list[Task]:
    streams = [_select(ctx, clause, f"{DUE_KEY}, priority, id", limit) for clause in clauses]
    in_order = merge(*streams, key=lambda task: task.sort_key(ctx.clock.zone))
    return list(in_order if limit == EVERYTHING else islice(in_order, limit))


def _search_within_words(ctx: Context, wanted: Filter, limit: int) -> Page:
    words, text = wanted.words or "", "{}"
    if not words.isascii():  # LIKE knows only ASCII, but is much the quicker
        from fairweather.tasks.titles import bare

        ctx.db.create_function("bare", 1, bare)
        words, text = bare(words), "bare({})"
    pattern = "%" + re.sub(r"[%_\\]", r"\\\g<0>", words) + "%"
    likes = (rf"{text.format(column)} LIKE ? ESCAPE '\'" for column in ("title", "notes"))
    within = Clause(f"({' OR '.join(likes)})", (pattern, pattern))
    clause = within & Clause(KEPT) & matching(wanted._replace(words=None))
    tasks = list(_select(ctx, clause, f"done_at IS NOT NULL, {DUE_KEY}, priority, id", limit))
    return Page(tasks, len(tasks) if len(tasks) != limit else _count(ctx, clause))


def _finished_occurrences(ctx: Context, wanted: Filter, limit: int) -> Page:
    closed = Clause(f"{KEPT} AND occurrences.removed_at IS NULL AND skip_reason IS NULL")
    sql, values = closed & _between(ctx, "closed_at", wanted) & matching(wanted)
    rows = ctx.db.execute(
        f"SELECT {COLUMNS}, occurrences.due AS was_due, closed_at, count(*) OVER () AS total"
        f" FROM occurrences JOIN tasks ON tasks.id = task WHERE {sql}"
        " ORDER BY closed_at DESC LIMIT ?",
        (*values, limit),
    ).fetchall()
    tasks = [
        from_row(row)._replace(
            due=row["was_due"] and moments.from_text(row["was_due"]),
            done_at=from_stamp(row["closed_at"]),
        )
        for row in rows
    ]
    return Page(tasks, rows[0]["total"] if rows else 0)


def matching(wanted: Filter) -> Clause:
    """All of the filter but its dates."""
    clause = Clause("1")
    if wanted.project:  # home.garden is part of home
        project, name = caseless("project", wanted.project)
        inside = f"({project} = ? OR ({project} > ? AND {project} < ?))"
        clause &= Clause(inside, (name, name + ".", name + "/"))
    if wanted.tag:
        tag, name = caseless("value", wanted.tag)
        tagged = f"SELECT 1 FROM json_each(tags) WHERE {tag} = ?"
        clause &= Clause(f"tags IS NOT NULL AND EXISTS ({tagged})", (name,))
    if wanted.priority:
        clause &= Clause("priority = ?", (wanted.priority,))
    if wanted.words:
        matching = "SELECT rowid FROM task_words WHERE task_words MATCH ?"
        clause &= Clause(f"tasks.id IN ({matching})", (prefix_query(wanted.words),))
    return clause


def _due(ctx: Context, wanted: Filter, zoned: bool) -> Clause:
    def key(moment: datetime) -> str:
        return to_stamp(moment) if zoned else moments.to_text(moment.replace(tzinfo=None))

    clause = Clause(f"{ZONED} = {int(zoned)}")
    if wanted.first_day:
        clause &= Clause(
            f"{DUE_KEY} >= ?", (key(moments.begins(wanted.first_day, ctx.clock.zone)),)
        )
        clause &= Clause(f"{DUE_KEY} < '~'")
    if day := wanted.last_day:
        last = key(moments.ends(day, ctx.clock.zone)) if zoned else str(day)
        clause &= Clause(f"{DUE_KEY} <= ?", (last + "~",))
    if wanted.overdue:
        clause &= Clause(f"{DUE_KEY} < ?", (key(ctx.clock.now()),))
    if wanted.undated:
        clause &= Clause(f"{DUE_KEY} = '~'")
    return clause


def _between(ctx: Context, column: str, wanted: Filter) -> Clause:
    first = to_stamp(moments.begins(wanted.first_day, ctx.clock.zone)) if wanted.first_day else ""
    last = to_stamp(moments.ends(wanted.last_day, ctx.clock.zone)) if wanted.last_day else "~"
    return Clause(f"{column} BETWEEN ? AND ?", (first, last))


def _select(ctx: Context, clause: Clause, order: str, limit: int) -> Iterator[Task]:
    query = f"SELECT {COLUMNS} FROM tasks WHERE {clause.sql} ORDER BY {order} LIMIT ?"
    return map(from_row, ctx.db.execute(query, (*clause.values, limit)).fetchall())


def _count(ctx: Context, clause: Clause) -> int:
    query = f"SELECT count(*) FROM tasks WHERE {clause.sql}"
    return int(ctx.db.execute(query, clause.values).fetchone()[0])
