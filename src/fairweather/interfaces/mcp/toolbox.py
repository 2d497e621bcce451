"""Lists the tools and answers their calls, all within one conversation."""

import json
from collections.abc import Mapping
from typing import Any

from mcp.types import CallToolResult, ContentBlock, TextContent, Tool

from fairweather.core.actions import Action
from fairweather.core.calls import Call
from fairweather.core.context import Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.shapes import check
from fairweather.interfaces.guests import Guest
from fairweather.interfaces.mcp.next_steps import next_steps
from fairweather.interfaces.mcp.tools import ASK, REPLY, Sentence, describe, describe_ask, offered


class Toolbox:
    """For one thread at a time."""

    def __init__(self, wiring: Wiring, *, read_only: bool) -> None:
        self._registry = wiring.registry
        self._read_only = read_only
        self._guest = Guest(wiring, "mcp", read_only=read_only)

    def tools(self) -> list[Tool]:
        actions = offered(self._registry, self._read_only).values()
        return [describe_ask(self._read_only), *(describe(self._registry, a) for a in actions)]

    def call(self, name: str, args: dict[str, Any]) -> CallToolResult:
        try:
            return self._ask(args) if name == ASK else self._run(name, args)
        except FairweatherError as error:
            return _refusal(str(error))

    def _ask(self, args: dict[str, Any]) -> CallToolResult:
        """A question is an ordinary turn of the conversation here, and no error."""
        check(Sentence, args)
        reply = self._guest.ask(args["text"])
        return CallToolResult(
            content=_content(reply.text, reply.data),
            structured_content=reply.to_json(),
            is_error=bool(reply.error),
        )

    def _run(self, name: str, args: dict[str, Any]) -> CallToolResult:
        tools = offered(self._registry, self._read_only)
        if name not in tools:
            why = " This connection is read-only." if self._read_only else ""
            raise FairweatherError(f"There is no tool called '{name}'.{why}")
        reply = self._guest.run(_call_of(tools[name], args, tools))
        pending = self._guest.agent.memory.pending
        steps = next_steps(pending, tools) if reply.question and pending else []
        text = "\n".join([reply.text, *steps])
        if not reply.ok:
            return _refusal(f"Nothing was done yet. {text}" if reply.question else text)
        structured = {REPLY: text, **reply.data}
        return CallToolResult(content=_content(text, reply.data), structured_content=structured)


def _call_of(action: Action[Any], args: dict[str, Any], tools: Mapping[str, Action[Any]]) -> Call:
    """Only what the schema shows is taken, so a row number is refused and not just hidden."""
    call, known = Call(action.name, args).with_args({}), action.tool_schema()["properties"]
    if unknown := call.args.keys() - known.keys():
        ids = " Name things by permanent id, never by row." if "ids" in known else ""
        takes = ", ".join(known) or "none"
        raise FairweatherError(f"'{min(unknown)}' is not an argument. It takes: {takes}.{ids}")
    check(action.args, (call := action.read_call(call)).args)
    if action.name != "watches.add" or "action" not in call.args:
        return call
    for name, watched in tools.items():  # callers know actions by their tools' names
        if call.args["action"] in (name, watched.name) and watched is not action:
            inner = _call_of(watched, call.args.get("args", {}), tools)
            return call.with_args({"action": inner.action, "args": inner.args})
    return call


def _content(text: str, data: Mapping[str, Any]) -> list[ContentBlock]:
    """The data goes as text too, for hosts that show no structured result: it holds the ids."""
    texts = [text, json.dumps(data, ensure_ascii=False)] if data else [text]
    return [TextContent(type="text", text=each) for each in texts]


def _refusal(text: str) -> CallToolResult:
    return CallToolResult(content=_content(text, {}), is_error=True)
