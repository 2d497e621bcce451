"""The A2A application: a card for all, and answers for those who hold the token."""

import logging
from hashlib import sha256

from a2a.helpers import new_text_message
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH
from a2a.utils.errors import UnsupportedOperationError
from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from starlette.applications import Starlette
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp

from fairweather.agent.loop import CONVERSATION_LASTS
from fairweather.agent.peers.manifest import PEER_ORIGIN
from fairweather.core.context import Context, Wiring
from fairweather.core.memory import Memory
from fairweather.core.replies import Reply
from fairweather.interfaces.a2a.card import agent_card
from fairweather.interfaces.a2a.token import RequireToken
from fairweather.interfaces.guests import Guest

LARGEST_REQUEST = 200_000  # bytes: room for the longest sentence, however it is escaped
HOSTS = ["127.0.0.1", "localhost"]  # on any port, so that a tunnel works


def build_app(wiring: Wiring, url: str, token: bytes, *, read_only: bool) -> ASGIApp:
    logging.getLogger("a2a").setLevel(logging.CRITICAL)  # it logs a traceback for each bad request
    card = agent_card(wiring.registry, url, read_only)
    handler = DefaultRequestHandler(Answerer(wiring, read_only), InMemoryTaskStore(), card)
    routes = [
        *create_agent_card_routes(card),
        *create_jsonrpc_routes(handler, "/", enable_v0_3_compat=True),
    ]
    app = Starlette(routes=routes, max_body_size=LARGEST_REQUEST)
    return TrustedHostMiddleware(RequireToken(app, token, AGENT_CARD_WELL_KNOWN_PATH), HOSTS)


class Answerer(AgentExecutor):
    """Answers each message with a message. Each context is a conversation of its own."""

    def __init__(self, wiring: Wiring, read_only: bool) -> None:
        self._wiring = wiring
        self._read_only = read_only
        self._in_turn = CapacityLimiter(1)

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        name, text = context.context_id or "", context.get_user_input()
        reply = await run_sync(self._answer, name, text, limiter=self._in_turn)
        message = new_text_message(reply.text, context_id=name)
        if reply.error:
            message.metadata["failed"] = True
        await event_queue.enqueue_event(message)

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        raise UnsupportedOperationError

    def _answer(self, conversation: str, text: str) -> Reply:
        key = f"peer-conversation:{sha256(conversation.encode()).hexdigest()}"
        guest = Guest(self._wiring, PEER_ORIGIN, read_only=self._read_only)
        with Context(self._wiring, PEER_ORIGIN) as ctx:
            guest.agent.memory = Memory.from_json(ctx.cache.get(key))
            reply = guest.ask(text)
            ctx.cache.put(key, guest.agent.memory.to_json(), CONVERSATION_LASTS)
        return reply
