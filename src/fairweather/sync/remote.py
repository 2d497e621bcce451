"""The task list on the server. A resource is known by the last part of its address."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes, urlsplit
from xml.sax.saxutils import escape

from fairweather.core.errors import ServiceError
from fairweather.sync.dav import MULTI_STATUS, UNREADABLE, DavEntry, DavResponse, Server, fault

CTAG = "ctag:"  # starts a token of our own making, for a server that has none
UNSURE = "unsure:"  # starts a token that may not cover all that we have sent and received
RESTORED = "restored:"  # stands for the token after the database was restored from a backup
BATCH = 100  # resources fetched at a time
NOT_THERE = (404, 410)
TRUNCATED = 507
MOST_PAGES = 1000


class ListGone(ServiceError):
    def __init__(self) -> None:
        super().__init__("The CalDAV server", "no longer has the task list", 404)


class ServerChanges(NamedTuple):
    etags: dict[str, str]
    deleted: set[str]
    token: str
    whole: bool = False  # `etags` names everything there is, so the rest is gone, reported or not
    doubtful: bool = False  # the server may have gone back to an older state


class Resource(NamedTuple):
    etag: str
    text: str


class RemoteList:
    def __init__(self, server: Server, url: str) -> None:
        self._server = server
        self._url = url
        self._path = urlsplit(url).path

    def changes_since(self, token: str) -> ServerChanges:
        """A server that refuses a token has forgotten it, or was restored from before it."""
        known = token.removeprefix(UNSURE).removeprefix(RESTORED)
        if token.startswith(CTAG) and self._ctag() == token:
            return ServerChanges({}, set(), token)
        reported = self._report(known) if _is_servers_own(known) else None
        if reported and token == known:
            return reported
        listing = self._report("") or self._listing()
        return listing._replace(
            deleted=reported.deleted - listing.etags.keys() if reported else set(),
            doubtful=_is_servers_own(known) or _is_servers_own(listing.token),
        )

    def fetch(self, names: Sequence[str]) -> dict[str, Resource | None]:
        """None for one that is not there. One that the server could not give is left out."""
        hrefs = "".join(f"<d:href>{escape(self._path + name)}</d:href>" for name in names)
        content = f"<d:prop><d:getetag/><c:calendar-data/></d:prop>{hrefs}"
        answer = self._server.ask("REPORT", self._url, "c:calendar-multiget", content, 1)
        found: dict[str, Resource | None] = {}
        for entry in self._read(answer)[0]:
            if entry.status in NOT_THERE:
                found[self._name(entry)] = None
            elif text := entry.text("c:calendar-data"):
                found[self._name(entry)] = Resource(entry.text("d:getetag"), text)
        for name in sorted({*names} - found.keys()):  # some servers pass over what they lack
            answer = self._server.send("GET", self._url + name, {"Accept-Encoding": "identity"})
            if answer.status in NOT_THERE:
                found[name] = None
            elif answer.status == 200 and (etag := answer.headers.get("etag")):
                found[name] = Resource(etag, answer.body.decode(errors="replace"))
        return found

    def put(self, name: str, text: str, etag: str) -> DavResponse:
        """Replace only the version with this ETag or, with none, only add."""
        condition = {"If-Match": etag} if etag else {"If-None-Match": "*"}
        headers = {"Content-Type": "text/calendar; charset=utf-8", **condition}
        return self._server.send("PUT", self._url + name, headers, text)

    def delete(self, name: str, etag: str) -> DavResponse:
        return self._server.send("DELETE", self._url + name, {"If-Match": etag})

    def _report(self, token: str) -> ServerChanges | None:
        """None if the server has no sync tokens, or has forgotten this one."""
        changes = ServerChanges({}, set(), token, whole=not token)
        for _ in range(MOST_PAGES):
            content = (
                f"<d:sync-token>{escape(token)}</d:sync-token><d:sync-level>1</d:sync-level>"
                "<d:prop><d:getetag/></d:prop>"
            )
            answer = self._server.ask("REPORT", self._url, "d:sync-collection", content)
            if answer.status in (429, 502, 503, 504):
                raise answer.failure()
            if answer.status != MULTI_STATUS:
                return None
            entries, following = self._read(answer)
            if not following:
                return None
            self._gather(entries, changes)
            if all(entry.status != TRUNCATED for entry in entries):
                return changes._replace(token=following)
            if following == token:
                break
            token = following
        return None

    def _listing(self) -> ServerChanges:
        changes = ServerChanges({}, set(), self._ctag(), whole=True)
        entries, _ = self._read(self._server.propfind(self._url, 1, "d:getetag"))
        if not entries or any(entry.status == TRUNCATED for entry in entries):
            raise fault("listed only part of the task list")
        self._gather(entries, changes)
        return changes

    def _ctag(self) -> str:
        entries, _ = self._read(self._server.propfind(self._url, 0, "cs:getctag"))
        ctag = "".join(entry.text("cs:getctag") for entry in entries)
        return ctag and CTAG + ctag

    def _gather(self, entries: list[DavEntry], changes: ServerChanges) -> None:
        for entry in entries:
            if not (name := self._name(entry)):
                continue
            if entry.status in NOT_THERE:
                changes.deleted.add(name)
                changes.etags.pop(name, None)
            else:
                changes.etags[name] = entry.text("d:getetag")
                changes.deleted.discard(name)

    def _name(self, entry: DavEntry) -> str:
        """Quoted in one way, however the server quotes it. Empty for the list and for folders."""
        name = unquote_to_bytes(_path_of(entry).rpartition("/")[2])
        if name in (b".", b"..") or self._is_the_list(entry):
            return ""
        return quote(name, safe="@")

    def _read(self, answer: DavResponse) -> tuple[list[DavEntry], str]:
        """Xandikos says that the list is gone with a 404 inside a 207."""
        if answer.status in NOT_THERE:
            raise ListGone
        entries, token = answer.multistatus()
        if any(each.status in NOT_THERE and self._is_the_list(each) for each in entries):
            raise ListGone
        return entries, token

    def _is_the_list(self, entry: DavEntry) -> bool:
        path = _path_of(entry)
        return unquote_to_bytes(path.rstrip("/") + "/") == unquote_to_bytes(self._path)


def _path_of(entry: DavEntry) -> str:
    try:
        return urlsplit(entry.href).path
    except ValueError:
        raise fault(UNREADABLE) from None


def _is_servers_own(token: str) -> bool:
    return bool(token) and not token.startswith(CTAG)
