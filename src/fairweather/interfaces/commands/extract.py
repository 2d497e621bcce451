"""`fairweather extract`: propose the tasks in a note or an email, and add those accepted."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from fairweather.agent.extract.mail import text_of
from fairweather.agent.extract.offering import Offer, offer_tasks
from fairweather.agent.loop import Agent
from fairweather.agent.perceive import situation_of
from fairweather.agent.phrases.answers import read_answer
from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import Pending, Question
from fairweather.core.replies import Reply, Span, line
from fairweather.interfaces.terminal.output import show, write
from fairweather.interfaces.terminal.requests import one_shot_agent

LARGEST = 2**20
ACTION = "extract"
HOW_TO_PASTE = f"Paste the text, then press {'Ctrl-Z, Enter' if os.name == 'nt' else 'Ctrl-D'}."
HOW_TO_ANSWER = "Say 'all', 'no', or numbers such as '1 3'."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="a note or a saved email; else standard input")
    parser.add_argument("-y", "--yes", action="store_true", help="add them all without asking")


def run(wiring: Wiring, options: Namespace) -> int:
    text = text_of(_read(options.file))
    with Context(wiring, "terminal") as ctx:
        offer = offer_tasks(ctx, text)
    agent, question = one_shot_agent(wiring), offer.question
    if not question:
        reply = Reply(0, ACTION, {}, [line("I found no tasks in that.")])
    elif options.yes:
        reply = agent.run(*(call for choice in question.choices for call in choice.calls))
    else:
        reply = agent.pose(question)._replace(action=ACTION)
        if len(question.choices) > 1:
            reply = reply._replace(lines=[*reply.lines, line(Span(HOW_TO_ANSWER, "faint"))])
    show(_with_findings(reply, offer), options.json)
    if question and not options.yes and not options.json:
        with _keyboard() as keyboard:
            return _prompt(agent, question, keyboard) if keyboard else reply.status
    return reply.status


def _read(file: str | None) -> bytes:
    if file and file != "-":
        with Path(file).open("rb") as stream:
            data = stream.read(LARGEST + 1)
    else:
        if sys.stdin.isatty():
            write([line(Span(HOW_TO_PASTE, "faint"))], sys.stderr)
        data = sys.stdin.buffer.read(LARGEST + 1)
    if len(data) > LARGEST:
        raise FairweatherError("That is over the limit of 1 MB. Give me the part with the tasks.")
    return data


def _with_findings(reply: Reply, offer: Offer) -> Reply:
    data = {**reply.data, "proposed": offer.proposals, "source": offer.source}
    return reply._replace(data=data, lines=[*offer.remarks, *reply.lines])


@contextmanager
def _keyboard() -> Iterator[TextIO | None]:
    """The terminal, even when the text came down a pipe; None if no one is looking."""
    with ExitStack() as stack:
        keyboard: TextIO | None = None
        if sys.stdout.isatty():
            try:
                device = "CONIN$" if os.name == "nt" else "/dev/tty"
                keyboard = stack.enter_context(open(device, errors="replace"))
            except OSError:
                keyboard = sys.stdin if sys.stdin.isatty() else None
        yield keyboard


def _prompt(agent: Agent, question: Question, keyboard: TextIO) -> int:
    """Only an answer is acted on here: a slip is asked again, and is never taken as a request."""
    while True:
        print("> ", end="", flush=True)
        if not (typed := keyboard.readline()):
            print()
            typed = "no"
        if _is_answer(agent.wiring, question, typed):
            agent.pose(question)  # however long the user took, it has not lapsed
            show(reply := agent.ask(typed))
            return reply.status
        write([line(HOW_TO_ANSWER)], sys.stdout)


def _is_answer(wiring: Wiring, question: Question, typed: str) -> bool:
    with Context(wiring, "terminal") as ctx:
        return read_answer(typed, Pending(question, 0), situation_of(ctx)) is not None
