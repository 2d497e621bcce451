"""The inbox: every notice, whether or not it has been sent anywhere else."""

from datetime import timedelta

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.notices import newest, where
from fairweather.core.replies import Line, Result, Span, line
from fairweather.language.time.wording import describe_moment
from fairweather.notices.manifest import InboxPage, NoticeData
from fairweather.tasks import moments

PAGE = 20
LARGEST = 10**9
KEPT_FOR = timedelta(days=90)
UNREAD = "NOT seen AND NOT superseded"  # answering a reminder, from anywhere, supersedes it
ALWAYS_KEPT = 500  # the newest, so that a clock that is far ahead can't empty the inbox


def list_notices(ctx: Context, args: InboxPage) -> Result:
    count, offset = args.get("count", PAGE), args.get("offset", 0)
    if count < 1 or offset < 0:
        raise FairweatherError("The count must be 1 or more, and the offset 0 or more.")
    page = min(count, LARGEST), min(offset, LARGEST)
    notices: list[NoticeData] = []
    lines: list[Line] = []
    for notice in where(ctx, "1 ORDER BY id DESC LIMIT ? OFFSET ?", *page):
        at = from_stamp(notice.at)
        shown = moments.to_data(at, ctx.clock.zone)
        notices.append({"id": notice.id, "title": notice.title, "text": notice.text, "at": shown})
        first, *rest = notice.lines
        lines += [line(Span(f"{describe_moment(at, ctx.clock.now())}  ", "faint"), *first)]
        lines += [*rest, line()] if rest else []
    total = ctx.db.execute("SELECT count(*) FROM notices").fetchone()[0]
    if (older := total - offset - len(notices)) > 0:
        lines.append(line(Span(f"And {older:,} older.", "faint")))
    empty = "There are no older notices." if total else "Your inbox is empty."
    return Result({"notices": notices, "total": total}, lines or [line(empty)])


def count_unread(ctx: Context) -> int:
    return int(ctx.db.execute(f"SELECT count(*) FROM notices WHERE {UNREAD}").fetchone()[0])


def mark_read(ctx: Context, first: int, last: int) -> None:
    bounds = (max(0, min(number, LARGEST)) for number in (first, last))
    ctx.db.execute(f"UPDATE notices SET seen = 1 WHERE {UNREAD} AND id BETWEEN ? AND ?", (*bounds,))


def forget_old(ctx: Context) -> None:
    old = "notices WHERE at < ? AND id <= ?"
    bounds = to_stamp(ctx.clock.now() - KEPT_FOR), newest(ctx) - ALWAYS_KEPT
    if ctx.db.execute(f"SELECT 1 FROM {old}", bounds).fetchone():
        ctx.db.execute(f"DELETE FROM {old}", bounds)
