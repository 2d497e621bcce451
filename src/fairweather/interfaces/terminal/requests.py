"""What every way of asking from a terminal shares."""

import os

from fairweather.agent.loop import Agent
from fairweather.core.context import Wiring
from fairweather.core.replies import Reply
from fairweather.interfaces.terminal.conversation_name import conversation_name

FAREWELLS = ("quit", "exit", "bye", "goodbye", "q", ":q")


def is_farewell(text: str) -> bool:
    return text.strip().rstrip(".!").lower() in FAREWELLS


def one_shot_agent(wiring: Wiring) -> Agent:
    return Agent(wiring, conversation=conversation_name(wiring.environ))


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
