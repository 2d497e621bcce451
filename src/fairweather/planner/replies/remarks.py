"""What the planner has already said, so that it doesn't nag."""

import math

from fairweather.core.context import Context


def first_time(ctx: Context, key: str, within: float = math.inf) -> bool:
    """Note a remark as made. False if it was made before, or in the last `within` seconds."""
    now = ctx.clock.timestamp()
    noted = ctx.db.execute(
        "INSERT INTO remarks (key, at) VALUES (?, ?)"
        " ON CONFLICT (key) DO UPDATE SET at = excluded.at WHERE at < ?",
        (key, now, now - within),
    )
    return noted.rowcount == 1


def last(ctx: Context, key: str) -> float:
    row = ctx.db.execute("SELECT at FROM remarks WHERE key = ?", (key,)).fetchone()
    return row[0] if row else -math.inf


def note(ctx: Context, key: str, at: float) -> None:
    ctx.db.execute("REPLACE INTO remarks (key, at) VALUES (?, ?)", (key, at))


class Pending:
    """Remarks that are worked out before the write lock is taken, and saved under it."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._made: list[str] = []
        self._forgotten: set[str] = set()

    def first_time(self, task: str, about: str, within: float = math.inf) -> bool:
        key, now = f"{task}:{about}", self._ctx.clock.timestamp()
        made = -math.inf if task in self._forgotten else last(self._ctx, key)
        if is_new := made == -math.inf or made < now - within:
            self._made.append(key)
        return is_new

    def forget(self, task: str) -> None:
        self._forgotten.add(task)

    def __bool__(self) -> bool:
        return bool(self._made or self._forgotten)

    def save(self) -> None:
        db, now = self._ctx.db, self._ctx.clock.timestamp()
        ranges = ((f"{task}:", f"{task}:~") for task in self._forgotten)
        db.executemany("DELETE FROM remarks WHERE key >= ? AND key < ?", ranges)
        db.executemany("REPLACE INTO remarks VALUES (?, ?)", ((key, now) for key in self._made))
