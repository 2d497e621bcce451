"""Runs a subcommand, if the words after its name fit it."""

from collections.abc import Sequence

from fairweather.agent.secrecy import REFUSAL, SecretRefused, is_private
from fairweather.core.context import Context, Wiring
from fairweather.core.errors import NotUnderstood
from fairweather.interfaces.commands.loading import Command, load_command
from fairweather.interfaces.terminal.output import show
from fairweather.interfaces.terminal.requests import ask, one_shot_agent


def _command(name: str) -> Command:
    if name != "completion":
        return load_command(name)
    from fairweather.interfaces.commands.completion import COMMAND

    return COMMAND


def fits(words: Sequence[str]) -> bool:
    try:
        _command(words[0]).parser().parse_args(words[1:])
    except NotUnderstood:
        return False
    return True


def launch(wiring: Wiring, words: Sequence[str], as_json: bool) -> int:
    """Words that don't fit the subcommand may be a sentence, as "run 5k tomorrow" is."""
    name, *rest = words
    command = _command(name)
    try:
        options = command.parser().parse_args(rest)
    except NotUnderstood:
        if not rest or any(word.startswith("-") for word in rest):
            with Context(wiring, "terminal") as ctx:
                if is_private(ctx, " ".join(words)):  # the parser's complaint would repeat it
                    raise SecretRefused from None
            raise
        reply = ask(one_shot_agent(wiring), " ".join(words))
        is_unread = reply.status == NotUnderstood.status and not (reply.action or reply.question)
        if is_unread and reply.error != REFUSAL:
            raise  # not a sentence either, and the subcommand's usage is the more help
        show(reply, as_json)
        return reply.status
    options.json = options.json or as_json
    return command.run(wiring, options)
