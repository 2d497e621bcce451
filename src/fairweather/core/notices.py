"""Things to tell the user. They wait in the inbox, and the runner delivers them."""

from fairweather.core.context import Context
from fairweather.core.replies import printable


def post(ctx: Context, key: str, text: str, *, title: str = "", requested: bool = False) -> bool:
    """Record a notice once for its key; False if it was already there.

    Call it in the transaction that makes it true. The text must stand without the title, which
    only heads a notification. Quiet hours hold it unless the user `requested` it for this time.
    """
    shown = "\n".join(map(printable, text.split("\n")))
    added = ctx.db.execute(
        "INSERT OR IGNORE INTO notices (key, at, title, text, requested) VALUES (?, ?, ?, ?, ?)",
        (key, ctx.clock.stamp(), printable(title), shown, requested),
    )
    return added.rowcount == 1
