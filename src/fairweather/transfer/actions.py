"""Importing a file and exporting everything, from start to finish."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairweather.core.backups import back_up_daily
from fairweather.core.context import Context, Wiring
from fairweather.core.replies import Line, Result, Span, counted, line, listed
from fairweather.language.customs import calendar_of
from fairweather.tasks.formats import files
from fairweather.tasks.formats.drafts import Draft, Problem, Source
from fairweather.tasks.formats.exports import Export
from fairweather.tasks.formats.files import FORMATS, Progress
from fairweather.tasks.formats.importing import ORIGIN, Plan, prepare
from fairweather.transfer import backup

PREVIEW = 10


class Choices(NamedTuple):
    format: str | None = None
    dry_run: bool = False
    zone: ZoneInfo | None = None
    day_first: bool | None = None
    deleted: bool = False


class _DryRun(Exception):
    """Leaves the transaction without committing it."""


def import_file(wiring: Wiring, path: Path, choices: Choices, progress: Progress) -> Result:
    with Context(wiring, ORIGIN) as ctx:
        with files.opened(path, progress) as file:
            kind = files.format_of(path, file, choices.format)
            name = path.stem.encode(errors="replace").decode() if path.is_file() else ""
            source = Source(
                calendar_of(ctx), choices.zone or ctx.clock.zone, name, choices.day_first
            )
            source.format = kind.name
            drafts = prepare(kind.read(file, source), source)
        if not choices.dry_run:
            back_up_daily(ctx.db, ctx.folders.database_file, ctx.clock.today())
        with suppress(_DryRun), ctx.journal.writing():
            plan = Plan(ctx, drafts, kind.id_for, choices.deleted or kind.name == "json")
            plan.link(source)
            if not choices.dry_run:
                plan.apply(progress)
            added = backup.restore(ctx, source, choices.dry_run) if source.sections else {}
            result = _report(
                plan, added, source, choices, path.name.encode(errors="replace").decode()
            )
            if choices.dry_run:
                raise _DryRun
            ctx.journal.describe(result.text.partition("\n")[0])
        return result


def _report(
    plan: Plan, added: dict[str, int], source: Source, choices: Choices, name: str
) -> Result:
    drafts, problems = [*plan.new, *plan.returning], sorted(source.problems)
    finished = sum("done_at" in draft.fields for draft in drafts)
    things = [counted(len(drafts), "task") + (f" ({finished:,} finished)" if finished else "")]
    things += [counted(number, *backup.NOUNS[part]) for part, number in added.items() if number]
    verb = "Would import" if choices.dry_run else "Imported"
    lines = [line(f"{verb} {listed(things)} from {name} ({FORMATS[source.format].label}).")]
    if choices.dry_run:
        lines += _preview(drafts)
    if plan.known:
        lines.append(line(f"Already here, and left unchanged: {counted(plan.known, 'task')}."))
    if plan.deleted:
        deleted = counted(plan.deleted, "task")
        lines.append(
            line(f"Deleted here since an earlier import: {deleted}. --deleted brings them back.")
        )
    if source.assumed_zone and drafts and not choices.zone:
        remark = "If Taskwarrior ran in another zone, undo this and import with --zone."
        lines.append(
            line(Span(f"Midnight in {source.zone.key} was read as a whole day. {remark}", "faint"))
        )
    lines += map(_problem_line, problems)
    data = {
        "format": source.format,
        "dry_run": choices.dry_run,
        "imported": len(drafts),
        "finished": finished,
        "already_here": plan.known,
        "deleted_here": plan.deleted,
        **added,
        "problems": [problem._asdict() for problem in problems],
    }
    return Result(data, lines)


def _preview(drafts: list[Draft]) -> list[Line]:
    lines = []
    for fields in (draft.fields for draft in drafts[:PREVIEW]):
        due = f"  due {str(fields['due'])[:16]}" if fields.get("due") else ""
        lines.append(line("- ", fields["title"][:200], Span(due, "faint")))
    rest = len(drafts) - PREVIEW
    return [*lines, line(f"- and {rest:,} more")] if rest > 0 else lines


def _problem_line(problem: Problem) -> Line:
    where = f"Line {problem.line}{' left out' if problem.skipped else ''}: "
    return line(Span(where, "warn"), problem.reason.removesuffix(".") + ".")


def export_all(ctx: Context, format_name: str, put: Callable[[str], object]) -> list[Line]:
    """Hand the text to `put` piece by piece, and say what the format could not hold."""
    kind = FORMATS[format_name]
    ctx.db.execute("BEGIN")  # one view of the data, whatever is written meanwhile
    try:
        export = Export(ctx, backup.sections(ctx))
        for text in kind.write(export):
            put(text)
    finally:
        ctx.db.rollback()
    losses = [] if format_name == "json" else list(_losses(export))
    if not losses:
        return []
    remedy = line(Span("`fairweather export --format json` keeps everything.", "faint"))
    return [line(Span(f"{kind.label} can't hold:", "warn")), *map(line, losses), remedy]


def _losses(export: Export) -> Iterator[str]:
    for what, number in export.losses.most_common():
        yield f"- {what} ({counted(number, 'task')})"
    for part in ("watches", "learned", "trips"):
        if rows := export.sections[part]:
            yield f"- {counted(len(rows), *backup.NOUNS[part])}"
