"""What passes between us and a model, in terms that need no model library."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fairweather.core.errors import ServiceError

SERVICE = "Your model"
LONGEST_REPLY = 4096  # tokens, a reasoning model's thoughts included


class Tool(NamedTuple):
    name: str
    description: str
    schema: dict[str, Any]


class ToolUse(NamedTuple):
    tool: str
    args: dict[str, Any] | None  # None if they were not a JSON object


class Turn(NamedTuple):
    """One reply. `original` goes back with the next message, as providers require."""

    text: str
    uses: list[ToolUse]
    tokens: int
    original: Any


class Prompt(NamedTuple):
    """`history` pairs each earlier turn with the results of its tool uses."""

    instructions: str
    request: str
    tools: Sequence[Tool]
    history: Sequence[tuple[Turn, list[str]]] = ()
    must_use_tool: bool = False


class Failure(ServiceError):
    """`lasting` if a second try would fare no better; `free` if no tokens can have been spent."""

    def __init__(self, reason: str, *, lasting: bool = False, free: bool = False) -> None:
        super().__init__(SERVICE, reason)
        self.lasting = lasting
        self.free = free
