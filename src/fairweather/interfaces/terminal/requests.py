"""Requests that come with no one at a prompt: as arguments, or down a pipe."""

import io
import os
import sys

from fairweather.agent.loop import Agent
from fairweather.core.context import Wiring
from fairweather.core.replies import Reply
from fairweather.interfaces.terminal.conversation_name import conversation_name
from fairweather.interfaces.terminal.output import show

FAREWELLS = ("quit", "exit", "bye", "goodbye", "q", ":q")


def is_farewell(text: str) -> bool:
    return text.strip().rstrip(".!").lower() in FAREWELLS


def one_shot_agent(wiring: Wiring) -> Agent:
    return Agent(wiring, conversation=conversation_name(wiring.environ))


def answer_once(wiring: Wiring, text: str, as_json: bool) -> int:
    if is_farewell(text):
        return 0
    reply = ask(one_shot_agent(wiring), text)
    show(reply, as_json)
    return reply.status


def answer_piped(wiring: Wiring, as_json: bool) -> int:
    """The status is that of the last request that failed, or of a question left open."""
    agent = Agent(wiring)
    failed = last = 0
    for raw in io.TextIOWrapper(sys.stdin.buffer, "utf-8", "surrogateescape"):
        text = raw.removeprefix("\ufeff")  # on any line, as files may have been joined
        if is_farewell(text):
            break
        if text.strip():
            show(reply := ask(agent, text), as_json)
            last = reply.status
            failed = reply.status if reply.error else failed
    return failed or last


def ask(agent: Agent, text: str) -> Reply:
    """A fault of ours ends one request, not the conversation."""
    try:
        return agent.ask(text)
    except Exception as error:
        return crash_reply(error)


def crash_reply(error: Exception) -> Reply:
    if os.environ.get("FAIRWEATHER_DEBUG"):
        raise error
    message = (
        f"That hit a fault in Fairweather ({type(error).__name__}). "
        "Run it again with FAIRWEATHER_DEBUG=1 to see where."
    )
    return Reply(1, None, {}, [], error=message)
