"""One scripted model, behind a loopback server that speaks the three providers' protocols."""

import json
import time
from typing import NamedTuple

from tests.support.loopback import QuietHandler, Server

TOKENS_IN, TOKENS_OUT = 900, 100


class Says(NamedTuple):
    text: str = ""
    calls: tuple = ()  # of (tool, arguments)
    delay: float = 0


class Raw(NamedTuple):
    status: int
    body: str = "{}"
    location: str = ""


def uses(tool, /, **args):
    return Says(calls=((tool, args),))


def together(*turns):
    return Says(calls=tuple(call for turn in turns for call in turn.calls))


class ScriptedModel(Server):
    """A turn is words, a Says, a Raw, or a function from the request to one. The last repeats."""

    def __init__(self):
        super().__init__(Handler)
        self.will("Hello.")

    def will(self, *turns):
        self.turns, self.requests, self.headers, self.paths = list(turns), [], [], []

    def handle_error(self, request, client_address):
        """A client that gave up waiting has hung up."""

    @property
    def results(self):
        """What its tools gave back, as of the last request."""
        messages = self.requests[-1]["messages"]
        return [each["content"] for each in messages if each["role"] == "tool"]

    @property
    def tools(self):
        return {each["function"]["name"]: each["function"] for each in self.requests[0]["tools"]}


class Handler(QuietHandler):
    def respond(self):
        model = self.server
        request = json.loads(self.read_body())
        model.requests.append(request)
        model.headers.append(self.headers)
        model.paths.append(path := self.path.partition("?")[0])
        turn = model.turns.pop(0) if len(model.turns) > 1 else model.turns[0]
        turn = turn(request) if callable(turn) else turn
        turn = Says(turn) if isinstance(turn, str) else turn
        if isinstance(turn, Says):
            time.sleep(turn.delay)
            calls = [(f"c{len(model.paths)}x{n}", *call) for n, call in enumerate(turn.calls)]
            turn = Raw(200, json.dumps(PROTOCOLS[path](turn.text, calls)))
        moved = {"location": turn.location} if turn.location else {}
        self.reply(turn.status, turn.body.encode(), {"content-type": "application/json"} | moved)


def as_text(args):
    return args if isinstance(args, str) else json.dumps(args)


def chat_completion(text, calls):
    tool_calls = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": as_text(args)}}
        for id, name, args in calls
    ]
    message = {"role": "assistant", "content": text or None, "tool_calls": tool_calls or None}
    return {
        "id": "chat",
        "object": "chat.completion",
        "created": 1,
        "model": "scripted",
        "choices": [
            {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
        ],
        "usage": {
            "prompt_tokens": TOKENS_IN,
            "completion_tokens": TOKENS_OUT,
            "total_tokens": TOKENS_IN + TOKENS_OUT,
        },
    }


def anthropic_message(text, calls):
    blocks = [{"type": "tool_use", "id": id, "name": name, "input": a} for id, name, a in calls]
    return {
        "id": "message",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": blocks or [{"type": "text", "text": text}],
        "stop_reason": "tool_use" if calls else "end_turn",
        "usage": {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT},
    }


def openai_response(text, calls):
    items = [
        {"type": "function_call", "id": id, "call_id": id, "name": name, "arguments": as_text(args)}
        for id, name, args in calls
    ]
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return {
        "id": "response",
        "object": "response",
        "created_at": 1,
        "model": "scripted",
        "status": "completed",
        "output": items
        or [{"type": "message", "id": "m", "role": "assistant", "content": content}],
        "usage": {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT},
    }


PROTOCOLS = {
    "/v1/chat/completions": chat_completion,
    "/v1/messages": anthropic_message,
    "/v1/responses": openai_response,
}
