"""`fairweather export`: write every task to standard output."""

import sys
from argparse import ArgumentParser, Namespace

from fairweather.core.context import Context, Wiring
from fairweather.core.replies import Reply, plain
from fairweather.formats.files import ALIASES, FORMATS
from fairweather.interfaces.terminal.output import show, write
from fairweather.transfer.actions import export_all


def add_format(parser: ArgumentParser, default: str | None, about: str) -> None:
    def format_name(word: str) -> str:
        is_import_only = default and word.lower() == "todoist"
        return word if is_import_only else ALIASES.get(word.lower(), word.lower())

    parser.add_argument("--format", type=format_name, choices=FORMATS, default=default, help=about)


def add_arguments(parser: ArgumentParser) -> None:
    add_format(parser, "json", "json, the default, is a complete backup")


def run(wiring: Wiring, options: Namespace) -> int:
    """With --json, a format that is not JSON already comes inside a reply."""
    with Context(wiring, "terminal") as ctx:
        if options.json and options.format != "json":
            pieces: list[str] = []
            losses = export_all(ctx, options.format, pieces.append)
            data = {"format": options.format, "content": "".join(pieces), "losses": plain(losses)}
            show(Reply(0, "export", data, losses), as_json=True)
            return 0

        def put(text: str) -> None:
            # Bytes, so that neither the locale nor the platform's line ends come into it.
            sys.stdout.buffer.write((text.replace("\n", "") if options.json else text).encode())

        losses = export_all(ctx, options.format, put)
    sys.stdout.buffer.write(b"\n" * options.json)
    sys.stdout.buffer.flush()
    write(losses, sys.stderr)
    return 0
