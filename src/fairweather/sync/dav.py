"""WebDAV requests. Nothing is ever sent beyond the scheme, host and port that the user set."""

import logging
import ssl
import time
from collections.abc import Mapping
from typing import NamedTuple, NoReturn
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import httpx2

from fairweather.core.errors import FairweatherError, ServiceError
from fairweather.core.http import USER_AGENT, proxy_errors, tls_context
from fairweather.sync.account import Account

NAMESPACES = {
    "d": "DAV:",
    "c": "urn:ietf:params:xml:ns:caldav",
    "cs": "http://calendarserver.org/ns/",
}
XMLNS = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())
CONNECT_SECONDS, SILENT_SECONDS, REPLY_SECONDS = 5, 30, 120
LARGEST_REPLY = 64_000_000
MOST_REDIRECTS = 5
MULTI_STATUS = 207
UNREADABLE = "sent a reply that could not be read"


def fault(reason: str, status: int | None = None) -> ServiceError:
    return ServiceError("The CalDAV server", reason, status)


class DavEntry(NamedTuple):
    """What a reply says of one resource."""

    href: str
    status: int
    properties: Element

    def find(self, path: str) -> Element | None:
        return self.properties.find(path, NAMESPACES)

    def text(self, path: str) -> str:
        return self.properties.findtext(path, "", NAMESPACES).strip()


class DavResponse(NamedTuple):
    url: str  # after any redirects
    status: int
    headers: Mapping[str, str]
    body: bytes

    def failure(self) -> ServiceError:
        if self.status < 300:
            return fault("did not answer as a CalDAV server does. Check caldav_url")
        reason = "refused the request" if self.status == 403 else "failed"
        return fault(f"{reason} with HTTP status {self.status}", self.status)

    def multistatus(self) -> tuple[list[DavEntry], str]:
        """The entries, and the sync token if there is one."""
        if self.status != MULTI_STATUS:
            raise self.failure()
        try:
            root = ElementTree.fromstring(self.body, ElementTree.XMLParser(target=_NoEntities()))
        except (ElementTree.ParseError, LookupError, ValueError):
            raise fault(UNREADABLE) from None
        if root.tag != "{DAV:}multistatus":
            raise fault(UNREADABLE)
        entries = [_entry(each) for each in root.iterfind("{DAV:}response")]
        return entries, root.findtext("{DAV:}sync-token", "").strip()


class _NoEntities(ElementTree.TreeBuilder):
    def doctype(self, name: str, pubid: str | None, system: str | None) -> NoReturn:
        raise ValueError("a DOCTYPE could declare entities")


def _status(element: Element) -> int:
    code = element.findtext("{DAV:}status", "").split()[1:2]
    return int(code[0]) if code and len(code[0]) == 3 and code[0].isdecimal() else 200


def _entry(response: Element) -> DavEntry:
    found = Element("found")
    for group in response.iterfind("{DAV:}propstat"):
        if _status(group) == 200:
            found.extend(group.findall("{DAV:}prop/*"))
    return DavEntry(response.findtext("{DAV:}href", "").strip(), _status(response), found)


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


class Server:
    def __init__(self, account: Account) -> None:
        logging.getLogger("httpx2").setLevel(logging.WARNING)
        self._account = account
        self._origin = _origin(account.url)
        secure = self._origin[0] == "https"
        with proxy_errors():
            self._client = httpx2.Client(
                auth=(account.user, account.password) if account.user else None,
                headers={"User-Agent": USER_AGENT},
                timeout=httpx2.Timeout(SILENT_SECONDS, connect=CONNECT_SECONDS),
                trust_env=secure,  # a proxy could read plain HTTP
                verify=tls_context(),
            )

    def close(self) -> None:
        self._client.close()

    def resolve(self, base: str, href: str) -> str:
        """An address that the server gave, if it is on the server."""
        try:
            url = urljoin(base, href)
            scheme, host, port = origin = _origin(url)
        except ValueError:
            raise fault(UNREADABLE) from None
        if origin != self._origin:
            raise FairweatherError(
                f"The CalDAV server points to {scheme}://{host}:{port}, and your password goes"
                " only to the address that you set. If you trust that one, log in with it."
            )
        return url

    def propfind(self, url: str, depth: int, *names: str) -> DavResponse:
        wanted = "".join(f"<{name}/>" for name in names)
        return self.ask("PROPFIND", url, "d:propfind", f"<d:prop>{wanted}</d:prop>", depth)

    def ask(self, method: str, url: str, root: str, content: str, depth: int = 0) -> DavResponse:
        body = f'<?xml version="1.0" encoding="utf-8"?><{root} {XMLNS}>{content}</{root}>'
        headers = {"Content-Type": "application/xml; charset=utf-8", "Depth": str(depth)}
        return self.send(method, url, headers, body)

    def send(
        self, method: str, url: str, headers: Mapping[str, str], body: str = ""
    ) -> DavResponse:
        for _ in range(MOST_REDIRECTS):
            answer = self._exchange(method, self.resolve(url, ""), headers, body)
            if answer.status in (301, 302, 303, 307, 308):
                url = self.resolve(url, answer.headers.get("location", ""))
            elif answer.status != 401:
                return answer
            elif not self._switch_to_digest(answer):
                raise fault(
                    "refused the user name or password. `fairweather sync --login` sets them", 401
                )
        raise fault("redirects in a circle")

    def _switch_to_digest(self, answer: DavResponse) -> bool:
        wanted = answer.headers.get("www-authenticate", "").lower().startswith("digest ")
        if not wanted or isinstance(self._client.auth, httpx2.DigestAuth):
            return False
        self._client.auth = httpx2.DigestAuth(self._account.user, self._account.password)
        return True

    def _exchange(
        self, method: str, url: str, headers: Mapping[str, str], body: str
    ) -> DavResponse:
        deadline, received = time.monotonic() + REPLY_SECONDS, bytearray()
        try:
            with self._client.stream(method, url, headers=headers, content=body.encode()) as reply:
                for chunk in reply.iter_bytes():
                    received += chunk
                    if len(received) > LARGEST_REPLY:
                        raise fault("sent a reply that was too large")
                    if time.monotonic() > deadline:
                        raise fault("did not answer in time")
        except httpx2.TimeoutException:
            raise fault("did not answer in time") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
            raise fault(_why_unreachable(error)) from None
        return DavResponse(url, reply.status_code, reply.headers, bytes(received))


def _why_unreachable(error: BaseException | None) -> str:
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return "has a certificate that this computer does not trust"
        error = error.__cause__ or error.__context__
    return "could not be reached"
