"""The bearer token that peers must show, and the check that they do."""

import secrets
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from fairweather.core.errors import FairweatherError
from fairweather.core.folders import Folders, write_private

SHORTEST = 16


def token_file(folders: Folders) -> Path:
    """Beside the data, since people share their settings folders."""
    return folders.data / "a2a-token"


def read_or_make_token(path: Path) -> bytes:
    if not path.exists():
        write_private(path, secrets.token_urlsafe(32) + "\n")
    path.chmod(0o600)
    token = path.read_text("utf-8-sig", "replace").strip()
    if len(token) < SHORTEST or not token.isascii() or len(token.split()) > 1:
        raise FairweatherError(
            f"{path} must hold one token of at least {SHORTEST} ASCII characters. "
            "Delete it to have a new one made."
        )
    return token.encode()


class RequireToken:
    def __init__(self, app: ASGIApp, token: bytes, open_path: str) -> None:
        self._app = app
        self._token = token
        self._open_path = open_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, shown = Headers(scope=scope).get("authorization", "").partition(" ")
        known = secrets.compare_digest(shown.strip().encode(), self._token)
        if scope["path"] == self._open_path or (known and scheme.lower() == "bearer"):
            return await self._app(scope, receive, send)
        refusal = PlainTextResponse(
            "A bearer token is needed.", 401, {"WWW-Authenticate": "Bearer"}
        )
        return await refusal(scope, receive, send)
