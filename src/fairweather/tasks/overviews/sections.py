"""A list in parts, each under a heading, with its rows numbered straight through."""

from collections.abc import Sequence
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.replies import Line, Span, line, printable
from fairweather.tasks.finding.selection import show_rows
from fairweather.tasks.manifest import Group, Review
from fairweather.tasks.memory import TOUCHED
from fairweather.tasks.task import Task
from fairweather.tasks.wording import row


class Section(NamedTuple):
    name: str
    tasks: list[Task]
    total: int


def lay_out(ctx: Context, sections: Sequence[Section]) -> tuple[Review, list[Line]]:
    tasks = [task for section in sections for task in section.tasks]
    lines, numbers, width = [], iter(range(1, len(tasks) + 1)), len(str(len(tasks)))
    for name, shown, total in sections:
        lines.append(line(Span(printable(name), "strong"), Span(f" ({total:,})", "faint")))
        lines += [row(ctx, f"{next(numbers):>{width}}", task) for task in shown]
        if 0 < len(shown) < total:
            lines.append(line(Span(f"   and {total - len(shown):,} more", "faint")))
    show_rows(ctx, tasks)
    ctx.memory[TOUCHED] = list(dict.fromkeys(task.id for task in tasks))
    groups: list[Group] = [
        {"name": name, "total": total, "ids": [task.name for task in shown]}
        for name, shown, total in sections
    ]
    return {"tasks": [task.to_data(ctx.clock) for task in tasks], "groups": groups}, lines
