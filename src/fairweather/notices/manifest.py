"""The inbox, and the settings of delivery."""

from datetime import time
from typing import Annotated, TypedDict

from fairweather.core.actions import Action, Skill
from fairweather.core.settings import Setting, yes_or_no
from fairweather.language.locale import MORNING


def _hours(text: str) -> tuple[time, time] | None:
    from fairweather.language.time.settings import read_night_hours

    return read_night_hours(text)


def _addresses(text: str) -> tuple[str, ...]:
    addresses = [word for each in text.split() if (word := each.strip(","))]
    if not all("://" in address for address in addresses):
        raise ValueError("must be Apprise URLs separated by spaces, such as ntfys://HOST/TOPIC")
    return tuple(dict.fromkeys(addresses))


def _vet_addresses(text: str) -> None:
    from fairweather.notices.push import is_accepted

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


INBOX = Action(
    "inbox.list",
    "List reminders, reports and warnings, newest first",
    "read",
    InboxPage,
    Inbox,
    ("inbox",),
)

SKILL = Skill(
    "inbox",
    "Reminders, reports and warnings that have come",
    (INBOX,),
    (NOTIFY, QUIET_HOURS, MORNING, DESKTOP),
)
