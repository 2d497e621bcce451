"""Watches and the inbox: their actions, and the settings of delivery."""

from datetime import time
from typing import Annotated, Any, Literal, TypedDict

from fairweather.core.actions import Action, Nothing, Skill
from fairweather.core.settings import Setting, yes_or_no
from fairweather.core.shapes import SPOKEN
from fairweather.language.customs import MORNING


def _hours(text: str) -> tuple[time, time] | None:
    from fairweather.language.time.settings import read_night_hours

    return read_night_hours(text)


def _addresses(text: str) -> tuple[str, ...]:
    addresses = [word for each in text.split() if (word := each.strip(","))]
    if not all("://" in address for address in addresses):
        raise ValueError("must be Apprise URLs separated by spaces, such as ntfys://HOST/TOPIC")
    return tuple(dict.fromkeys(addresses))


def _vet_addresses(text: str) -> None:
    from fairweather.watches.push import is_accepted

    for number, address in enumerate(_addresses(text), 1):
        if not is_accepted(address):
            raise ValueError(f"is left as it was: Apprise does not accept address {number}")


NOTIFY: Setting[tuple[str, ...]] = Setting(
    "notify",
    "Apprise URLs that notices are sent to, separated by spaces",
    _addresses,
    (),
    secret=True,
    vet=_vet_addresses,
)
QUIET_HOURS: Setting[tuple[time, time] | None] = Setting(
    "quiet_hours",
    "When to hold notices that you did not ask for at that time, or off",
    _hours,
    (time(22), time(7)),
    personal=True,
    describe=lambda hours: f"{hours[0]:%H:%M} to {hours[1]:%H:%M}" if hours else "off",
)
DESKTOP: Setting[bool] = Setting(
    "desktop", "Show notices on the desktop: on or off", yes_or_no, True, personal=True
)


class NewWatch(TypedDict, total=False):
    action: Annotated[str, "The read-only action to run, such as weather.get or planner.brief"]
    args: Annotated[dict[str, Any], "That action's arguments"]
    when: Annotated[str, "The schedule, in words: 'every hour for 24 hours', 'at 7 on weekdays'"]
    condition: Annotated[
        str,
        "Weather to warn of, in words: 'frost', 'over 22 and sunny'. The action is then"
        " weather.get for one place, or travel.best for anywhere in its places",
    ]
    only_on_change: Annotated[bool, "Report only when the answer differs from the last report"]
    regions: Annotated[str, SPOKEN]  # the answer to "Which regions?"
    often: Annotated[str, SPOKEN]  # the answer to "How often?"


class WatchSelection(TypedDict, total=False):
    ids: Annotated[list[str], "Permanent ids, such as w3"]
    which: Annotated[str, SPOKEN]  # "2", "it", "the frost watch" or "all"


class WatchChanges(WatchSelection, total=False):
    when: Annotated[str, "The new schedule, in words: 'daily', 'at 8'"]
    paused: bool
    pause_ends: Annotated[str, "For a pause that ends by itself: 'until Monday', 'for 3 days'"]
    only_on_change: bool


class WatchData(TypedDict):
    id: str
    description: str
    action: str
    schedule: str
    timezone: str
    condition: str | None
    only_on_change: bool
    paused: bool
    next_run: Annotated[str | None, "Null while it is paused, and once it has ended"]
    last_run: str | None
    last_result: str | None
    health: Literal["new", "ok", "retrying", "failing"]
    error: str | None


class Watches(TypedDict):
    watches: list[WatchData]


class InboxPage(TypedDict, total=False):
    count: Annotated[int, "How many notices to show; 20 if absent"]
    offset: Annotated[int, "How many to pass over"]


class NoticeData(TypedDict):
    id: int
    title: str
    text: str
    at: str


class Inbox(TypedDict):
    notices: list[NoticeData]
    total: int


ADD = Action(
    "watches.add",
    "Run a read-only action on a schedule, or warn of weather",
    "write",
    NewWatch,
    Watches,
    (
        "send me the brief at 7 on weekdays",
        "warn me when frost is coming",
        "tell me when anywhere in Europe is over 22 and sunny",
        "every hour tell me the best city in North America for 24 hours",
    ),
)
LIST = Action(
    "watches.list",
    "List watches, with the next run and health of each",
    "read",
    Nothing,
    Watches,
    ("watches",),
)
EDIT = Action(
    "watches.edit",
    "Reschedule, pause or resume watches",
    "write",
    WatchChanges,
    Watches,
    ("pause the frost watch", "resume the frost watch"),
)
REMOVE = Action(
    "watches.remove",
    "Stop watches",
    "destructive",
    WatchSelection,
    Watches,
    ("stop the frost watch",),
)
INBOX = Action(
    "inbox.list",
    "List reminders, reports and warnings, newest first",
    "read",
    InboxPage,
    Inbox,
    ("inbox",),
)

SKILL = Skill(
    "watches",
    "Questions on a schedule, weather warnings and the inbox",
    (ADD, LIST, EDIT, REMOVE, INBOX),
    (NOTIFY, QUIET_HOURS, MORNING, DESKTOP),
)
