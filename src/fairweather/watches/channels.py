"""The ways out: the desktop and each Apprise URL. A URL is a secret, and is never shown."""

import json
import sys
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.watches.manifest import DESKTOP, NOTIFY

PATIENCE = 15  # seconds for one message
DESKTOP_NAME = "the desktop"
NOT_AN_ADDRESS = "Apprise does not accept that URL."
READ_MENTIONS = ("discord", "guilded", "mmost", "rocket", "https://discord")


class Channel(NamedTuple):
    key: str
    name: str
    send: Callable[[str, str], None]  # a title and a text; raises FairweatherError


def channels(ctx: Context) -> list[Channel]:
    """Those that this process can reach. The demo has none."""
    if ctx.demo:
        return []
    found = [
        Channel(sha256(url.encode()).hexdigest()[:16], name_of(number, url), partial(_push, url))
        for number, url in enumerate(ctx.settings.get(NOTIFY), 1)
    ]
    if ctx.settings.get(DESKTOP) and has_desktop(ctx.wiring.environ):
        found.insert(0, Channel("desktop", DESKTOP_NAME, partial(_show, ctx.wiring.environ)))
    return found


def name_of(number: int, url: str) -> str:
    scheme = url.partition("://")[0]
    return f"notify address {number}" + (f" ({scheme})" if scheme.isalnum() else "")


def has_desktop(environ: Mapping[str, str]) -> bool:
    return sys.platform in ("darwin", "win32") or bool(_session_bus(environ))


def is_accepted(url: str) -> bool:
    return bool(_apprise(url))


def _session_bus(environ: Mapping[str, str]) -> str | None:
    runtime = environ.get("XDG_RUNTIME_DIR")
    usual = f"unix:path={runtime}/bus" if runtime and Path(runtime, "bus").exists() else None
    return environ.get("DBUS_SESSION_BUS_ADDRESS") or usual


def _show(environ: Mapping[str, str], title: str, text: str) -> None:
    import subprocess

    bus = _session_bus(environ)
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", "fairweather.watches.desktop"],
            input=json.dumps([title, text]).encode(),
            env={**environ, **({"DBUS_SESSION_BUS_ADDRESS": bus} if bus else {})},
            capture_output=True,
            timeout=PATIENCE,
            check=True,
        )
    except (subprocess.SubprocessError, OSError):
        raise FairweatherError("No notification service answered.") from None


def _apprise(url: str) -> Any:
    """An Apprise that holds the URL, or an empty one."""
    import logging

    import apprise

    # Both log addresses, which would reach a terminal or a journal if anything set logging up.
    for library in ("apprise", "urllib3"):
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    logging.getLogger("apprise").disabled = True  # it lowers its own level while it sends
    sender = apprise.Apprise(
        asset=apprise.AppriseAsset(app_id="Fairweather", app_desc="Fairweather", async_mode=False)
    )
    sender.add([url])
    return sender


def _push(url: str, title: str, text: str) -> None:
    if not (sender := _apprise(url)):
        raise FairweatherError(NOT_AN_ADDRESS)
    if url.lower().startswith(READ_MENTIONS):  # so that a task's @everyone calls nobody
        title, text = (words.replace("@", "@\u200b") for words in (title, text))
    # Told that the body is text, Apprise escapes it for services that take HTML or Markdown.
    if not sender.notify(text, title, body_format="text", timeout=PATIENCE):
        raise FairweatherError("The service could not be reached, or refused the message.")
