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
from fairweather.interfaces.terminal.output import show
from fairweather.interfaces.terminal.requests import ask, one_shot_agent


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NotUnderstood(f"{self.prog}: {message}. See `{self.prog} --help`.")


def load_command(name: str) -> tuple[ModuleType, Parser]:
    module = import_module(f"{__package__}.{name}{'_' if iskeyword(name) else ''}")
    parser = Parser(prog=f"fairweather {name}", description=COMMANDS[name] + ".")
    module.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="reply in JSON")
    return module, parser


def launch(wiring: Wiring, words: Sequence[str], as_json: bool) -> int:
    """Words that don't fit the subcommand may be a sentence, as "run 5k tomorrow" is."""
    name, *rest = words
    module, parser = load_command(name)
    try:
        options = parser.parse_args(rest)
    except NotUnderstood:
        if not rest or any(word.startswith("-") for word in rest):
            raise
        reply = ask(one_shot_agent(wiring), " ".join(words))
        if reply.status == NotUnderstood.status and not (reply.action or reply.question):
            raise  # not a sentence either, and the subcommand's usage is the more help
        show(reply, as_json)
        return reply.status
    options.json = options.json or as_json
    return int(module.run(wiring, options))
