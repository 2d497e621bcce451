"""What the planner has already said, so that it doesn't nag."""

from fairweather.core.context import Context


def first_time(ctx: Context, key: str, within: float = float("inf")) -> bool:
    """Note a remark as made. False if it was made before, or in the last `within` seconds."""
    now = ctx.clock.timestamp()
    noted = ctx.db.execute(
        "INSERT INTO remarks (key, at) VALUES (?, ?)"
        " ON CONFLICT (key) DO UPDATE SET at = excluded.at WHERE at < ?",
        (key, now, now - within),
    )
    return noted.rowcount == 1


def forget(ctx: Context, prefix: str) -> None:
    ctx.db.execute("DELETE FROM remarks WHERE key >= ? AND key < ?", (prefix, prefix + "~"))
