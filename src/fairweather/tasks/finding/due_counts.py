"""How much is due, for a status bar. It loads none of the task filter, to start quickly."""

from datetime import timedelta

from fairweather.core.context import Context
from fairweather.tasks import moments
from fairweather.tasks.clauses import DUE_KEY, OPEN, ZONED

ANY_ZONE = timedelta(days=2)  # a stored day is within this of the user's own


def due_counts(ctx: Context) -> tuple[int, int]:
    """The open tasks that are overdue, and the others that are due today."""
    now, zone, today = ctx.clock.now(), ctx.clock.zone, ctx.clock.today()
    first, last = ((today + way * ANY_ZONE).isoformat() for way in (-1, 1))
    source = f"FROM tasks WHERE {OPEN.sql} AND {ZONED} IN (0, 1) AND {DUE_KEY}"
    (long_overdue,) = ctx.db.execute(f"SELECT count(*) {source} < ?", (first,)).fetchone()
    rows = ctx.db.execute(f"SELECT due {source} BETWEEN ? AND ?", (first, last))
    near = [moments.from_text(due) for (due,) in rows]
    ahead = [due for due in near if moments.ends(due, zone) > now]
    due_today = sum(moments.local_day(due, zone) == today for due in ahead)
    return long_overdue + len(near) - len(ahead), due_today
