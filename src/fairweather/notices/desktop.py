"""Shows one desktop notification: `python -m fairweather.notices.desktop`, with JSON as its input.

It is a process of its own so that the runner can time it out and need not hold an event loop.
"""

import asyncio
import html
import json
import subprocess
import sys

# The words go in as arguments, and so are never read as a script.
APPLESCRIPT = (
    "on run argv",
    "display notification (item 2 of argv) with title (item 1 of argv)",
    "end run",
)


async def _show(title: str, text: str) -> bool:
    from desktop_notifier import DesktopNotifier

    shown = asyncio.Event()
    notifier = DesktopNotifier("Fairweather", app_icon=None)
    await notifier.send(title, text, on_dispatched=shown.set)  # which hides its failures
    return shown.is_set()


def show(title: str, text: str) -> bool:
    if sys.platform == "darwin":  # desktop-notifier works there only from an app bundle
        script = [part for statement in APPLESCRIPT for part in ("-e", statement)]
        return subprocess.run(["osascript", *script, "--", title, text]).returncode == 0
    reads_markup = sys.platform == "linux"
    return asyncio.run(_show(title, html.escape(text, quote=False) if reads_markup else text))


if __name__ == "__main__":
    sys.exit(0 if show(*json.load(sys.stdin)) else 1)
