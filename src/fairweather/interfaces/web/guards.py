"""Keeps the page private from other sites, other ports and other users of the machine.

A browser sends a host's cookies to every port, and counts every port as the same site. So the
page lives under a secret path, to which its cookie is confined, and requests are judged by their
exact origin.
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fairweather.interfaces.loopback import LOOPBACK
from fairweather.interfaces.web.rendering import render

COOKIE = "fairweather"
STATIC = "/static"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Keys:
    """The secrets of one run."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.base = f"/{secrets.token_hex(8)}"
        self.cookie = secrets.token_urlsafe(32)
        self._token = secrets.token_hex(16)
        self._single_use: str | None = None

    @property
    def address(self) -> str:
        return self._address(self._token)

    def single_use(self) -> str:
        """An address for a browser's command line, which other users of the machine can read."""
        self._single_use = secrets.token_hex(16)
        return self._address(self._single_use)

    def redeem(self, token: str) -> bool:
        if self._single_use and _same(token, self._single_use):
            self._single_use = None
            return True
        return _same(token, self._token)

    def is_our_host(self, host: str) -> bool:
        name, _, port = host.lower().partition(":")
        return name in (LOOPBACK, "localhost") and (port or "80") == str(self.port)

    def _address(self, token: str) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={token}"


class Guard:
    def __init__(self, site: ASGIApp, keys: Keys) -> None:
        self._site = site
        self._keys = keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        public = scope["path"].startswith(f"{STATIC}/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-cache" if public else "no-store"}
                MutableHeaders(scope=message).update(HEADERS | caching)
            await send(message)

        handler = self._intercept(Request(scope), public) or self._site
        await handler(scope, receive, send_guarded)

    def _intercept(self, request: Request, public: bool) -> Response | None:
        """The answer to a request that may not reach the site."""
        keys, path = self._keys, request.scope["path"]
        if not keys.is_our_host(request.headers.get("host", "")):
            return PlainTextResponse(f"This page answers only at {LOOPBACK}:{keys.port}.", 403)
        if _is_foreign(request):
            return PlainTextResponse("Only Fairweather's own page may ask for that.", 403)
        if public:
            return None
        if path == "/" and keys.redeem(request.query_params.get("token", "")):
            welcome = RedirectResponse(f"{keys.base}/", 303)
            welcome.set_cookie(
                COOKIE, keys.cookie, path=keys.base, httponly=True, samesite="strict"
            )
            return welcome
        if _same(request.cookies.get(COOKIE, ""), keys.cookie):
            return None
        return HTMLResponse(render("locked.html"), 401)


def _is_foreign(request: Request) -> bool:
    """Whether another page sent it. Following a link to the printed address is allowed."""
    headers = request.headers
    own = f"http://{headers['host']}"
    if request.method not in ("GET", "HEAD"):
        return headers.get("origin") != own
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    is_link = headers.get("sec-fetch-dest") == "document"
    return headers.get("origin", own) != own or (from_elsewhere and not is_link)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
