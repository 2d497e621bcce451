"""`fairweather web`: serve the page, and run the watches for as long as it is up."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from threading import Thread

from fairweather.core.context import Wiring
from fairweather.core.replies import Reply, line
from fairweather.interfaces.loopback import add_port_option
from fairweather.interfaces.terminal.output import show

USUAL_PORT = 8347
HINT = "Anyone on this computer who has that address can see your tasks. Ctrl-C stops the page."


def add_arguments(parser: ArgumentParser) -> None:
    add_port_option(parser, USUAL_PORT)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(wiring: Wiring, options: Namespace) -> int:
    import webbrowser

    from fairweather.interfaces.web.server import PageServer
    from fairweather.runner.passes import running_in_background

    server = PageServer(wiring, options.port)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the demo's folder goes too
    with suppress(KeyboardInterrupt):
        _announce(server.keys.address, options.json)
        if _has_browser(wiring) and not options.no_browser:
            Thread(target=webbrowser.open, args=[server.keys.single_use()], daemon=True).start()
        with running_in_background(wiring):
            server.serve()
    return 0


def _announce(address: str, as_json: bool) -> None:
    text = f"Fairweather is at {address}"
    if as_json:
        show(Reply(0, "web", {"address": address}, [line(text)]), as_json)
    else:
        print(text, HINT, sep="\n", flush=True)


def _has_browser(wiring: Wiring) -> bool:
    """With no desktop, `webbrowser` would start a text browser over this terminal."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    desktop = sys.platform in ("darwin", "win32") or any(map(wiring.environ.get, screens))
    return desktop and sys.stdin.isatty() and sys.stdout.isatty()
