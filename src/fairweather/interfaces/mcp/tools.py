"""Each action's description as a tool."""

from typing import Annotated, Any, NotRequired, TypedDict

from mcp.types import Tool, ToolAnnotations

from fairweather.agent.peers.manifest import ASK as ASK_PEER
from fairweather.core.actions import Action
from fairweather.core.registry import Registry
from fairweather.core.shapes import json_schema

ASK = "ask"
REPLY = "reply"  # some hosts show the model only the structured result, so the words go in it too
OFFLINE = ("tasks.", "inbox.", "settings.", "learned.", "history.", "help.", "watches.")


class Sentence(TypedDict):
    text: Annotated[str, "A request in plain English, or the answer to the last question"]


class OpenQuestion(TypedDict):
    text: str
    choices: list[str]


class AskResult(TypedDict):
    ok: bool
    action: str | None
    text: str
    data: dict[str, Any]
    error: NotRequired[str]
    question: NotRequired[Annotated[OpenQuestion, "Answer it in the next call of ask"]]


def tool_name(action: str) -> str:
    """Common hosts allow only letters, digits, hyphens and underscores."""
    return action.replace(".", "_")


def offered(registry: Registry, read_only: bool) -> dict[str, Action[Any]]:
    """The actions that tools stand for, by the tool's name."""
    return {
        tool_name(action.name): action
        for action in registry.actions()
        if not action.spoken_only and (_only_reads(action) or not read_only)
    }


def describe(registry: Registry, action: Action[Any]) -> Tool:
    looks_up = bool(registry.handler(action.name).look_up)
    output = json_schema(action.result)
    output["properties"].setdefault(REPLY, {"description": "The answer as a person would see it"})
    examples = "; ".join(f'"{example}"' for example in action.examples[:3])
    return Tool(
        name=tool_name(action.name),
        description=action.summary.rstrip(".") + (f". For: {examples}" if examples else "."),
        input_schema=action.tool_schema(closed=True),
        output_schema=output,
        annotations=ToolAnnotations(
            read_only_hint=_only_reads(action),
            destructive_hint=action.effect == "destructive" or action is ASK_PEER,
            open_world_hint=looks_up or not action.name.startswith(OFFLINE),
        ),
    )


def describe_ask(read_only: bool) -> Tool:
    limit = "It can change nothing." if read_only else "It can change and remove things."
    return Tool(
        name=ASK,
        description=(
            "Make any request about tasks, weather, travel or watches in plain English, such as "
            f'"what is due today" or "will it rain in Leeds on Friday". {limit} '
            "If the reply is a question, call this again with the answer."
        ),
        input_schema=json_schema(Sentence, closed=True),
        output_schema=json_schema(AskResult),
        annotations=ToolAnnotations(
            read_only_hint=read_only, destructive_hint=not read_only, open_world_hint=True
        ),
    )


def _only_reads(action: Action[Any]) -> bool:
    """Asking a peer changes nothing here, but the peer may do as it is asked."""
    return action.effect == "read" and action is not ASK_PEER
