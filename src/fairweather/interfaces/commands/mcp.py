"""`fairweather mcp`: serve the actions as tools, on standard input and output."""

import signal
import sys
from argparse import ArgumentParser, Namespace

from fairweather.core.context import Wiring


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--read-only", action="store_true", help="leave out whatever writes")


def run(wiring: Wiring, options: Namespace) -> int:
    from fairweather.interfaces.mcp.server import serve
    from fairweather.interfaces.mcp.toolbox import Toolbox

    if sys.stdin.isatty():
        print("Waiting for an MCP host, which should start this. Ctrl-C stops it.", file=sys.stderr)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # the thread that reads can't be interrupted
    serve(Toolbox(wiring, read_only=options.read_only))
    return 0
