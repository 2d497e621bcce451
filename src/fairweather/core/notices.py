"""Things to tell the user. They wait in the inbox, and the runner delivers them."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from fairweather.core import layout
from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.replies import Line, line, plain, printable

CLOCK_DRIFT = timedelta(hours=1)  # a stamp further ahead than this is from a clock that was wrong


class Notice(NamedTuple):
    id: int
    at: str
    title: str
    text: str
    requested: bool
    about: str
    layout: str | None

    @property
    def lines(self) -> list[Line]:
        return layout.from_text(self.layout, self.text)


def post(
    ctx: Context,
    key: str,
    text: str | Sequence[Line],
    *,
    title: str = "",
    requested: bool = False,
    about: str = "",
    topic: str | None = None,
) -> bool:
    """Record a notice once for its key; False if it was already there.

    Call it in the transaction that makes it true. The text must stand without the title, which
    only heads a notification. Quiet hours hold it unless the user `requested` it for this time.
    `about` holds the ids of its tasks or its watch, such as "t4 t7". Earlier notices of the same
    `topic` are superseded, and will not be sent.
    """
    lines = [*map(line, text.split("\n"))] if isinstance(text, str) else text
    shapes = layout.to_text(lines) if any(map(layout.shape_of, lines)) else None
    added = ctx.db.execute(
        "INSERT OR IGNORE INTO notices (key, at, title, text, requested, about, topic, layout)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (key, ctx.clock.stamp(), printable(title), plain(lines), requested, about, topic, shapes),
    )
    if added.rowcount and topic:
        ctx.db.execute(
            "UPDATE notices SET superseded = 1 WHERE topic = ? AND NOT superseded AND id < ?",
            (topic, added.lastrowid),
        )
    return added.rowcount == 1


def latest_true_stamp(ctx: Context) -> str:
    """Whatever is stamped later than this has not happened yet."""
    return to_stamp(from_stamp(ctx.clock.stamp()) + CLOCK_DRIFT)


def where(ctx: Context, condition: str, *values: object) -> list[Notice]:
    query = f"SELECT {', '.join(Notice._fields)} FROM notices WHERE {condition}"
    return [Notice(*row) for row in ctx.db.execute(query, values)]


def newest(ctx: Context) -> int:
    return int(ctx.db.execute("SELECT coalesce(max(id), 0) FROM notices").fetchone()[0])


def last_told_of(ctx: Context, letter: str, since: str) -> list[str]:
    """The ids in the last notice after `since`, and those of its minute, that begin so."""
    recent = "at > ? AND at <= ? AND about LIKE ? ORDER BY at"
    told = where(ctx, recent, since, latest_true_stamp(ctx), f"{letter}%")
    last = (each for each in told if each.at[:16] == told[-1].at[:16])
    return list(dict.fromkeys(name for each in last for name in each.about.split()))
