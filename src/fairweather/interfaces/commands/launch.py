"""Runs a subcommand, if the words after its name fit it."""

from collections.abc import Sequence

from fairweather.core.context import Wiring
from fairweather.core.errors import NotUnderstood
from fairweather.interfaces.commands.loading import load_command
from fairweather.interfaces.terminal.output import show
from fairweather.interfaces.terminal.requests import ask, one_shot_agent


def launch(wiring: Wiring, words: Sequence[str], as_json: bool) -> int:
    """Words that don't fit the subcommand may be a sentence, as "run 5k tomorrow" is."""
    name, *rest = words
    if name == "completion":
        from fairweather.interfaces.commands.completion import COMMAND as command  # noqa: N811
    else:
        command = load_command(name)
    try:
        options = command.parser().parse_args(rest)
    except NotUnderstood:
        if not rest or any(word.startswith("-") for word in rest):
            raise
        reply = ask(one_shot_agent(wiring), " ".join(words))
        if reply.status == NotUnderstood.status and not (reply.action or reply.question):
            raise  # not a sentence either, and the subcommand's usage is the more help
        show(reply, as_json)
        return reply.status
    options.json = options.json or as_json
    return command.run(wiring, options)
