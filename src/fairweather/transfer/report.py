"""What an import says when it has finished."""

from collections.abc import Iterator
from itertools import groupby

from fairweather.core.replies import Line, Result, Span, counted, line, listed
from fairweather.formats.drafts import Draft, Problem, Source, quoted
from fairweather.formats.importing import ImportPlan
from fairweather.transfer import backup

PREVIEW = 10
MOST_UNREAD = 60


def report(
    plan: ImportPlan, added: dict[str, int], source: Source, name: str, dry_run: bool
) -> Result:
    drafts, problems = [*plan.new, *plan.returning], sorted(source.problems)
    finished = sum("done_at" in draft.fields for draft in drafts)
    things = [counted(len(drafts), "task") + (f" ({finished:,} finished)" if finished else "")]
    things += [counted(number, *backup.NOUNS[part]) for part, number in added.items() if number]
    verb = "Would import" if dry_run else "Imported"
    lines = [line(f"{verb} {listed(things)} from {name} ({source.label}).")]
    if dry_run:
        lines += _preview(drafts)
    if plan.known:
        lines.append(line(f"Already here, and left unchanged: {counted(plan.known, 'task')}."))
    if plan.deleted:
        deleted = counted(plan.deleted, "task")
        lines.append(
            line(f"Deleted here since an earlier import: {deleted}. --deleted brings them back.")
        )
    lines += [line(Span(each, "faint")) for each in source.assumptions if drafts]
    if unread := [*map(quoted, source.unread)]:
        more = [f"{len(unread) - MOST_UNREAD:,} more"] * (len(unread) > MOST_UNREAD)
        lines.append(line(Span("Not read: ", "warn"), f"{listed(unread[:MOST_UNREAD] + more)}."))
    lines += _problem_lines(problems, source.unit)
    data = {
        "format": source.format,
        "dry_run": dry_run,
        "imported": len(drafts),
        "finished": finished,
        "already_here": plan.known,
        "deleted_here": plan.deleted,
        **added,
        "not_read": [*source.unread],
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


def _problem_lines(problems: list[Problem], unit: str) -> Iterator[Line]:
    """Each reason once, with all the lines that it holds for."""
    alike: dict[tuple[str, bool], list[int]] = {}
    for number, reason, skipped in dict.fromkeys(problems):
        alike.setdefault((reason, skipped), []).append(number)
    for (reason, skipped), numbers in alike.items():
        where = f"{unit}{'s' * (len(numbers) > 1)} {', '.join(_ranges(numbers))}"
        where = where if any(numbers) else "Part"
        stop = "" if reason.endswith((".", "?")) else "."
        yield line(Span(f"{where}{' left out' * skipped}: ", "warn"), reason + stop)


def _ranges(numbers: list[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        yield f"{first}-{rest[-1]}" if rest else str(first)
