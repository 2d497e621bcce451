"""Importing a file and exporting everything, from start to finish."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairweather.core.context import Context, Wiring
from fairweather.core.replies import Line, Result, Span, counted, line, printable
from fairweather.core.storage.daily_backups import back_up_daily
from fairweather.formats import files
from fairweather.formats.arrivals import FileImport
from fairweather.formats.drafts import Source
from fairweather.formats.exports import Export
from fairweather.formats.files import FORMATS, Progress
from fairweather.formats.importing import ORIGIN, UNTITLED, ImportPlan, prepare
from fairweather.language.locale import calendar_of
from fairweather.transfer import backup
from fairweather.transfer.report import report


class Choices(NamedTuple):
    format: str | None = None
    dry_run: bool = False
    zone: ZoneInfo | None = None
    day_first: bool | None = None
    deleted: bool = False
    encoding: str | None = None


class _DryRun(Exception):
    """Leaves the transaction without committing it."""


def import_file(wiring: Wiring, path: Path, choices: Choices, progress: Progress) -> Result:
    with Context(wiring, ORIGIN) as ctx:
        with files.opened(path, choices.encoding, progress) as file:
            kind = files.format_of(path, file, choices.format)
            name = Path(printable(path.name))
            stem, zone = name.stem if path.is_file() else "", choices.zone or ctx.clock.zone
            source = Source(calendar_of(ctx), zone, stem, choices.day_first, bool(choices.zone))
            source.format, source.label = kind.name, kind.label
            drafts = prepare(kind.read(file, source), source)
        is_json = kind.name in ("json", "taskwarrior")
        if is_json and not drafts and any(each.reason == UNTITLED for each in source.problems):
            raise files.not_ours(f"'{name}' is JSON, but holds no task that I can read.")
        if not choices.dry_run:
            back_up_daily(ctx)
        with suppress(_DryRun), ctx.journal.writing():
            arrival = FileImport(ctx, name.stem, drafts)
            plan = ImportPlan(ctx, drafts, kind.id_for, choices.deleted or kind.name == "json")
            plan.link(source)
            if not choices.dry_run:
                plan.apply(progress)
                arrival.record(plan.ids[draft.uid] for draft in plan.new)
            added = backup.restore(ctx, source, choices.dry_run) if source.sections else {}
            result = report(plan, added, source, str(name), choices.dry_run)
            if choices.dry_run:
                raise _DryRun
            ctx.journal.describe(result.text.partition("\n")[0])
        return result


def export_all(ctx: Context, format_name: str, put: Callable[[str], object]) -> list[Line]:
    """Hand the text to `put` piece by piece, and say what the format could not hold."""
    kind = FORMATS[format_name]
    assert kind.write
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
    for part in ("watches", "learned", "views", "trips", "one_offs"):
        if rows := export.sections[part]:
            yield f"- {counted(len(rows), *backup.NOUNS[part])}"
