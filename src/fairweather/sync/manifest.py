"""The settings of sync. It has no actions: it runs from its command and from the runner."""

from fairweather.core.actions import Skill
from fairweather.core.errors import FairweatherError
from fairweather.core.settings import Setting, address, number


def server_address(text: str) -> str:
    from urllib.parse import urlsplit

    if "@" in text.split("//", 1)[-1].partition("/")[0]:
        # Not a ValueError, whose report would show the password.
        raise FairweatherError(
            "Leave the user name and password out of caldav_url. `fairweather sync --login` takes"
            " them."
        )
    address(text)
    try:
        parts = urlsplit(text)
        host = parts.hostname if parts.port != 0 and text.isprintable() else None
    except ValueError:
        host = None
    if not host:
        raise ValueError("must be a web address")
    if parts.scheme == "http" and not _is_this_machine(host):
        raise ValueError("must start with https://, so that your password and tasks stay private")
    return text


def _is_this_machine(host: str) -> bool:
    from ipaddress import ip_address

    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


URL: Setting[str | None] = Setting(
    "caldav_url", "The CalDAV server, account or task list to sync with", server_address, None
)
USER: Setting[str] = Setting("caldav_user", "Your user name on the CalDAV server", str, "")
LIST: Setting[str] = Setting(
    "caldav_list", "The task list to sync with; it is made if it is missing", str, "Fairweather"
)
MINUTES: Setting[float] = Setting(
    "sync_minutes", "Minutes between the runner's syncs; 0 for never", number(0, 1440), 10
)

SUMMARY = "Have your tasks on your phone, through a CalDAV server: run `fairweather sync --login`"
SKILL = Skill("sync", SUMMARY, (), (URL, USER, LIST, MINUTES))
