"""From the address of a server, an account or a list to the one list that is synced."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from xml.sax.saxutils import escape

from fairweather.core.errors import FairweatherError
from fairweather.sync.account import Account
from fairweather.sync.dav import MULTI_STATUS, DavEntry, Server, fault

COMPONENTS = "c:supported-calendar-component-set"
HOME, PRINCIPAL = "c:calendar-home-set", "d:current-user-principal"
ABOUT_A_LIST = ("d:resourcetype", "d:displayname", COMPONENTS)


class FoundList(NamedTuple):
    url: str
    name: str
    created: bool = False
    others: tuple[str, ...] = ()  # the account's other task lists


def find_list(server: Server, account: Account) -> FoundList:
    """Only a list that the user named is used: any other may be shared with someone."""
    url, entry = _starting_point(server, account.url)
    if _is_calendar(entry):
        if not _holds_tasks(entry):
            raise FairweatherError("caldav_url is a calendar that can't hold tasks.")
        return _found(url, entry)
    home = _home(server, url, entry)
    entries, _ = server.propfind(home, 1, *ABOUT_A_LIST).multistatus()
    lists = sorted(
        _found(server.resolve(home, each.href), each)
        for each in entries
        if _is_calendar(each) and _holds_tasks(each)
    )
    for each in lists:
        if each.name.casefold() == account.list_name.casefold():
            return each
    taken = {_last_part(each.href) for each in entries}
    made = _create(server, home, account.list_name, taken)
    return FoundList(made, account.list_name, True, tuple(each.name for each in lists))


def check_account(server: Server, account: Account) -> None:
    """Raises unless the server takes the password. It changes nothing there."""
    _starting_point(server, account.url)


def _starting_point(server: Server, url: str) -> tuple[str, DavEntry]:
    for candidate in (url, server.resolve(url, "/.well-known/caldav")):
        answer = server.propfind(candidate, 0, *ABOUT_A_LIST, HOME, PRINCIPAL)
        if answer.status == MULTI_STATUS:
            for entry in answer.multistatus()[0]:
                if _is_calendar(entry) or _link(entry, HOME) or _link(entry, PRINCIPAL):
                    return answer.url, entry
        elif answer.status >= 500 and answer.status != 501:
            raise answer.failure()
        elif answer.status in (403, 404) and urlsplit(url).path.strip("/"):
            raise fault("has nothing of yours at the address in caldav_url", answer.status)
    raise FairweatherError(
        "I found no CalDAV account at that address. Check caldav_url and caldav_user."
    )


def _home(server: Server, url: str, entry: DavEntry) -> str:
    if not (home := _link(entry, HOME)):
        answer = server.propfind(server.resolve(url, _link(entry, PRINCIPAL)), 0, HOME)
        url, home = answer.url, "".join(_link(each, HOME) for each in answer.multistatus()[0][:1])
    if not home:
        raise fault("has no calendars or task lists for this account")
    return _folder(server.resolve(url, home))


def _create(server: Server, home: str, name: str, taken: set[str]) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", name.lower())) or "tasks"
    choices = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    url = home + next(each for each in choices if each not in taken) + "/"
    properties = (
        f"<d:displayname>{escape(name)}</d:displayname>"
        f'<{COMPONENTS}><c:comp name="VTODO"/></{COMPONENTS}>'
    )
    content = f"<d:set><d:prop>{properties}</d:prop></d:set>"
    if (status := server.ask("MKCALENDAR", url, "c:mkcalendar", content).status) != 201:
        raise fault(
            f"would not make the list '{name}' (HTTP status {status}). Make it in another app, or"
            " set caldav_list to one that you have",
            status,
        )
    return url


def _link(entry: DavEntry, name: str) -> str:
    return entry.text(f"{name}/d:href")


def _is_calendar(entry: DavEntry) -> bool:
    return entry.find("d:resourcetype/c:calendar") is not None


def _holds_tasks(entry: DavEntry) -> bool:
    kinds = entry.find(COMPONENTS)
    return kinds is None or any(kind.get("name", "").upper() == "VTODO" for kind in kinds)


def _found(url: str, entry: DavEntry) -> FoundList:
    return FoundList(_folder(url), entry.text("d:displayname") or _last_part(url))


def _folder(url: str) -> str:
    return url.partition("?")[0].rstrip("/") + "/"


def _last_part(url: str) -> str:
    return unquote(url.rstrip("/").rpartition("/")[2])
