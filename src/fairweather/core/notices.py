"""Things to tell the user. They wait in the inbox, and the runner delivers them."""

from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.replies import printable


class Notice(NamedTuple):
    id: int
    at: str
    title: str
    text: str
    requested: bool
    about: str


def post(
    ctx: Context, key: str, text: str, *, title: str = "", requested: bool = False, about: str = ""
) -> bool:
    """Record a notice once for its key; False if it was already there.

    Call it in the transaction that makes it true. The text must stand without the title, which
    only heads a notification. Quiet hours hold it unless the user `requested` it for this time.
    `about` holds the ids of its tasks or its watch, such as "t4 t7".
    """
    shown = "\n".join(map(printable, text.split("\n")))
    added = ctx.db.execute(
        "INSERT OR IGNORE INTO notices (key, at, title, text, requested, about)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (key, ctx.clock.stamp(), printable(title), shown, requested, about),
    )
    return added.rowcount == 1


def where(ctx: Context, condition: str, *values: object) -> list[Notice]:
    query = f"SELECT {', '.join(Notice._fields)} FROM notices WHERE {condition}"
    return [Notice(*row) for row in ctx.db.execute(query, values)]


def newest(ctx: Context) -> int:
    return int(ctx.db.execute("SELECT coalesce(max(id), 0) FROM notices").fetchone()[0])


def tasks_last_told_of(ctx: Context, since: str) -> list[str]:
    """The ids in the last notice about tasks after that stamp, and in any of the same minute."""
    told = where(ctx, "at > ? AND about LIKE 't%' ORDER BY at", since)
    last = (each for each in told if each.at[:16] == told[-1].at[:16])
    return list(dict.fromkeys(name for each in last for name in each.about.split()))
