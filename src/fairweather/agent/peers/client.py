"""One exchange with a peer, through the A2A SDK's client."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx2
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.helpers import get_message_text, get_stream_response_text, new_text_message
from a2a.types import Role, SendMessageRequest, StreamResponse, TaskState

from fairweather.agent.peers.manifest import THIS_MACHINE
from fairweather.core.errors import ServiceError

PATIENCE = 30  # seconds in all; a peer may itself be waiting for a forecast
LARGEST_REPLY = 2_000_000
FAILED = (TaskState.TASK_STATE_FAILED, TaskState.TASK_STATE_REJECTED, TaskState.TASK_STATE_CANCELED)


class Peer(NamedTuple):
    name: str
    url: str
    token: str


class Thread(NamedTuple):
    """The peer's names for our conversation, and for a task of its that awaits our answer."""

    context: str = ""
    task: str = ""


class Heard(NamedTuple):
    text: str
    failed: bool
    thread: Thread


class Refused(Exception):
    """Its text completes "The peer work ..."."""


def send(peer: Peer, text: str, thread: Thread) -> Heard:
    try:
        return asyncio.run(asyncio.wait_for(_exchange(peer, text, thread), PATIENCE))
    except Exception as error:  # whatever a peer sends, the SDK's many errors mean one of these
        raise ServiceError(f"The peer {peer.name}", _reason(error)) from None


async def _exchange(peer: Peer, text: str, thread: Thread) -> Heard:
    home = urlsplit(peer.url)
    bearer = {"Authorization": f"Bearer {peer.token}"} if peer.token else {}
    async with httpx2.AsyncClient(
        headers={"Accept-Encoding": "identity", **bearer},
        timeout=None,
        trust_env=home.hostname not in THIS_MACHINE,  # a proxy must not see a token in the clear
        event_hooks={"response": [_vet]},
    ) as http:
        card = await A2ACardResolver(http, peer.url).get_agent_card()
        for interface in card.supported_interfaces:  # the token goes where the user said, only
            named = urlsplit(interface.url)
            interface.url = named._replace(scheme=home.scheme, netloc=home.netloc).geturl()
        bindings = ["JSONRPC", "HTTP+JSON"]
        config = ClientConfig(
            streaming=False, httpx_client=http, supported_protocol_bindings=bindings
        )
        message = new_text_message(text, None, thread.context, thread.task, Role.ROLE_USER)
        replies = (
            ClientFactory(config).create(card).send_message(SendMessageRequest(message=message))
        )
        return _read([reply async for reply in replies][-1])


def _read(reply: StreamResponse) -> Heard:
    text = get_stream_response_text(reply)
    if reply.HasField("message"):
        return Heard(text, "failed" in reply.message.metadata, Thread(reply.message.context_id))
    task, status = reply.task, reply.task.status
    waiting = task.id if status.state == TaskState.TASK_STATE_INPUT_REQUIRED else ""
    parts = dict.fromkeys(filter(None, [text, get_message_text(status.message)]))
    return Heard("\n".join(parts), status.state in FAILED, Thread(task.context_id, waiting))


async def _vet(response: httpx2.Response) -> None:
    if response.status_code in (401, 403):
        raise Refused("refused the token. Save its token with `fairweather config set peer_tokens`")
    if response.status_code >= 300:
        raise Refused(f"answered with HTTP status {response.status_code}")
    if response.headers.get("content-encoding", "identity") != "identity":
        raise Refused("sent a compressed reply, which was not asked for")
    response.stream = _Limited(response.stream)


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > LARGEST_REPLY:
                raise Refused("sent a reply that was too large")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def _reason(error: Exception) -> str:
    """Never the error's own text, which may hold an address or the peer's words."""
    if isinstance(error, Refused):
        return str(error)
    if isinstance(error, TimeoutError):
        return f"did not answer within {PATIENCE} seconds, though it may still act"
    if isinstance(error.__cause__, httpx2.RequestError):
        return "could not be reached. Check that it is running"
    return "did not answer as an A2A agent does"
