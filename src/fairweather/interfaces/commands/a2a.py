"""`fairweather a2a`: answer other agents, on loopback, if they hold the token."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from fairweather.core.context import Wiring
from fairweather.core.optional_parts import missing_extra
from fairweather.core.replies import Reply, line
from fairweather.interfaces.loopback import LOOPBACK, add_port_option, listen, quiet_server
from fairweather.interfaces.terminal.output import show

USUAL_PORT = 8348


def add_arguments(parser: ArgumentParser) -> None:
    add_port_option(parser, USUAL_PORT)
    parser.add_argument(
        "--allow-writes", action="store_true", help="let peers add, change and remove things"
    )


def run(wiring: Wiring, options: Namespace) -> int:
    try:
        from fairweather.interfaces.a2a.server import build_app
    except ImportError:
        raise missing_extra("a2a", "Answering other agents") from None
    from fairweather.interfaces.a2a.token import read_or_make_token, token_file

    path, read_only = token_file(wiring.folders), not options.allow_writes
    token = read_or_make_token(path)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the demo's folder goes too
    with listen(options.port, "a2a") as listener, suppress(KeyboardInterrupt):
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        server = quiet_server(build_app(wiring, url, token, read_only=read_only))
        lines = [
            line(f"Fairweather is answering agents at {url}"),
            line(f"They need the bearer token in {path}"),
            line(f"They can {'only read' if read_only else 'change things'}. Ctrl-C stops this."),
        ]
        data = {"address": url, "token_file": str(path), "read_only": read_only}
        show(Reply(0, "a2a", data, lines), options.json)
        sys.stdout.flush()
        server.run([listener])
    return 0
