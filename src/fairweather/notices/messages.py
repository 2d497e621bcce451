"""Notices as a phone or a desktop gets them: few, short and without charts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from fairweather.core.clock import from_stamp
from fairweather.core.layout import as_prose
from fairweather.core.notices import Notice
from fairweather.language.time.wording import describe_moment
from fairweather.notices import reminders
from fairweather.notices.lateness import STILL_WANTED

MANY = 3  # more than this at once go as one message
LONGEST_MESSAGE = 1800  # characters; Discord takes 2,000 and most others more


class Message(NamedTuple):
    title: str
    text: str
    notices: list[Notice]


def messages(ready: Sequence[Notice], now: datetime) -> Iterator[Message]:
    for group in _groups(ready):
        title = f"{len(group):,} notices" if group[1:] else group[0].title or "Fairweather"
        text = bundle([_dated(each, now) + _without_charts(each) for each in group])
        yield Message(title, _shortened(text), group)


def bundle(texts: Sequence[str]) -> str:
    """Many notices as one text, with as many of the newest as fit."""
    shown: list[str] = []
    for text in reversed(texts):
        if shown and sum(map(len, shown)) + 2 * len(shown) + len(text) > LONGEST_MESSAGE - 60:
            break
        shown.insert(0, text)
    if more := len(texts) - len(shown):
        shown.append(f"And {more:,} more in your inbox.")
    return "\n\n".join(shown)


def _groups(ready: Sequence[Notice]) -> list[list[Notice]]:
    """A flood of reports must not crowd a reminder or a warning out of a shared message."""
    kinds: dict[str | bool, list[Notice]] = defaultdict(list)
    for each in ready:
        kinds[reminders.TITLE if each.title == reminders.TITLE else each.requested].append(each)
    groups: list[list[Notice]] = []
    for kind in kinds.values():
        groups += [kind] if len(kind) > MANY else [[each] for each in kind]
    return sorted(groups, key=lambda group: group[-1].id)


def _dated(notice: Notice, now: datetime) -> str:
    """Its "today" and "now" are those of when it was written, which may be before a night."""
    at = from_stamp(notice.at)
    is_fresh = now - at <= STILL_WANTED and at.astimezone(now.tzinfo).date() == now.date()
    return "" if is_fresh else f"(Written {describe_moment(at, now)}) "


def _without_charts(notice: Notice) -> str:
    paragraphs = groupby(as_prose(notice.lines), bool)
    return "\n\n".join("\n".join(texts) for is_text, texts in paragraphs if is_text)


def _shortened(text: str) -> str:
    ending = "… The rest is in your inbox."
    return text if len(text) <= LONGEST_MESSAGE else text[: LONGEST_MESSAGE - len(ending)] + ending
