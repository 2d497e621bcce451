"""The ways out: the desktop and each Apprise URL. A URL is a secret, and is never shown."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.notices.manifest import DESKTOP, NOTIFY
from fairweather.notices.push import PATIENCE, push

DESKTOP_NAME = "the desktop"


class Channel(NamedTuple):
    key: str
    name: str
    send: Callable[[str, str], None]  # a title and a text; raises FairweatherError


def channels(ctx: Context) -> list[Channel]:
    """Those that this process can reach. The demo has none."""
    if ctx.demo:
        return []
    found = to_addresses(ctx.settings.get(NOTIFY))
    if ctx.settings.get(DESKTOP) and has_desktop(ctx.wiring.environ):
        found.insert(0, Channel("desktop", DESKTOP_NAME, partial(_show, ctx.wiring.environ)))
    return found


def to_addresses(urls: Sequence[str]) -> list[Channel]:
    return [
        Channel(sha256(url.encode()).hexdigest()[:16], name_of(number, url), partial(push, url))
        for number, url in enumerate(urls, 1)
    ]


def name_of(number: int, url: str) -> str:
    scheme = url.partition("://")[0]
    return f"notify address {number}" + (f" ({scheme})" if scheme.isalnum() else "")


def has_desktop(environ: Mapping[str, str]) -> bool:
    return sys.platform in ("darwin", "win32") or bool(_session_bus(environ))


def _session_bus(environ: Mapping[str, str]) -> str | None:
    runtime = environ.get("XDG_RUNTIME_DIR")
    usual = f"unix:path={runtime}/bus" if runtime and Path(runtime, "bus").exists() else None
    return environ.get("DBUS_SESSION_BUS_ADDRESS") or usual


def _show(environ: Mapping[str, str], title: str, text: str) -> None:
    import subprocess

    bus = _session_bus(environ)
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", "fairweather.notices.desktop"],
            input=json.dumps([title, text]).encode(),
            env={**environ, **({"DBUS_SESSION_BUS_ADDRESS": bus} if bus else {})},
            capture_output=True,
            timeout=PATIENCE,
            check=True,
        )
    except (subprocess.SubprocessError, OSError):
        raise FairweatherError("No notification service answered.") from None
