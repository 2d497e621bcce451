"""Imports the one subcommand that is wanted, and builds its parser."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from fairweather.core.context import Wiring
from fairweather.core.errors import NotUnderstood
from fairweather.interfaces.commands.table import COMMANDS


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NotUnderstood(f"{self.prog}: {message}. See `{self.prog} --help`.")


class Command(NamedTuple):
    name: str
    add_arguments: Callable[[ArgumentParser], None]
    run: Callable[[Wiring, Namespace], int]

    def parser(self) -> Parser:
        parser = Parser(prog=f"fairweather {self.name}", description=COMMANDS[self.name] + ".")
        self.add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="reply in JSON")
        return parser


def load_command(name: str) -> Command:  # noqa: C901 (a table)
    """Any but `completion`, which uses this to describe the others."""
    match name:
        case "web":
            from fairweather.interfaces.commands.web import add_arguments, run
        case "run":
            from fairweather.interfaces.commands.run import add_arguments, run
        case "status":
            from fairweather.interfaces.commands.status import add_arguments, run
        case "service":
            from fairweather.interfaces.commands.service import add_arguments, run
        case "extract":
            from fairweather.interfaces.commands.extract import add_arguments, run
        case "import":
            from fairweather.interfaces.commands.import_ import add_arguments, run
        case "export":
            from fairweather.interfaces.commands.export import add_arguments, run
        case "sync":
            from fairweather.interfaces.commands.sync import add_arguments, run
        case "restore":
            from fairweather.interfaces.commands.restore import add_arguments, run
        case "config":
            from fairweather.interfaces.commands.config import add_arguments, run
        case "doctor":
            from fairweather.interfaces.commands.doctor import add_arguments, run
        case "parse":
            from fairweather.interfaces.commands.parse import add_arguments, run
        case "mcp":
            from fairweather.interfaces.commands.mcp import add_arguments, run
        case "a2a":
            from fairweather.interfaces.commands.a2a import add_arguments, run
        case _:
            raise LookupError(name)
    return Command(name, add_arguments, run)
