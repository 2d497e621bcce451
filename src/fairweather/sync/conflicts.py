"""Words for a conflict: the value that lost goes into the task's notes."""

from fairweather.core.context import Context
from fairweather.core.replies import counted, listed
from fairweather.language.time.repeat_wording import describe_repeat
from fairweather.language.time.values import Repeat
from fairweather.sync.copies import Snapshot, value_of
from fairweather.sync.merge import Merged
from fairweather.tasks import moments
from fairweather.tasks.fields import FIELDS
from fairweather.tasks.store import TaskStore


def notes_with_losers(ctx: Context, merged: Merged, base: Snapshot) -> str:
    notes: str = merged.fields["notes"]
    today = ctx.clock.today()
    heading = f"Sync conflict, {today.day} {today:%b %Y}: the other"
    lines = []
    for name, loser in merged.losers.items():
        if name != "notes":
            lines.append(f"{heading} {FIELDS[name].label} was {_describe(ctx, name, loser)}.")
            continue
        shared = f"{base['notes']}\n"  # lines that both still begin with are not said twice
        lost = loser["notes"].removeprefix(shared if notes.startswith(shared) else "").strip()
        lines.append(f"{heading} notes were" + (f":\n{lost}" if lost else " empty."))
    return "\n\n".join(filter(None, [notes, "\n".join(lines)]))


def summary(merged: Merged) -> str:
    """What follows the task's title."""
    fields = listed([FIELDS[name].label for name in merged.losers])
    return f"had its {fields} changed on both sides. The newer stands; the other is in its notes."


def _describe(ctx: Context, name: str, side: Snapshot) -> str:
    value = value_of(side, name)
    if name == "done_at":
        return "done" if value else "open"
    if value == FIELDS[name].empty:
        return "none"
    match name:
        case "due" | "start":
            return moments.to_data(value, ctx.clock.zone)[:16].replace("T", " ")
        case "repeat":
            return describe_repeat(Repeat(value.rule, from_completion=value.from_completion))
        case "priority":
            return f"p{value}"
        case "later_reminders":
            return listed([counted(lead, "minute") for lead in value])
        case "deferred":
            return "set"
        case "duration" | "remind_before" | "remind_every":
            return counted(value, "minute")
        case "weather":
            value = value["words"]
        case "parent":
            parent = TaskStore(ctx).with_uid(value)
            value = parent.title if parent else value
    return f"'{value}'"
