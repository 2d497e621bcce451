"""Runs a subcommand, if the words after its name fit it."""

from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from types import ModuleType
from typing import NoReturn

from fairweather.core.context import Wiring
from fairweather.core.errors import NotUnderstood
from fairweather.interfaces.commands.table import COMMANDS


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NotUnderstood(f"{self.prog}: {message}. See `{self.prog} --help`.")


def load_command(name: str) -> tuple[ModuleType, Parser]:
    module = import_module(f"{__package__}.{name}{'_' if iskeyword(name) else ''}")
    parser = Parser(prog=f"fairweather {name}", description=COMMANDS[name] + ".")
    module.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="reply in JSON")
    return module, parser


def launch(wiring: Wiring, words: Sequence[str], as_json: bool) -> int | None:
    """The exit status, or None if the words are a sentence, as "run 5k tomorrow" is."""
    name, *rest = words
    module, parser = load_command(name)
    try:
        options = parser.parse_args(rest)
    except NotUnderstood:
        if not rest or any(word.startswith("-") for word in rest):
            raise
        return None
    options.json = options.json or as_json
    return int(module.run(wiring, options))
