"""Sends a sentence to a peer. What comes back is shown, and never acted on."""

from fairweather.agent.peers.manifest import PEER_ORIGIN, PEER_TOKENS, PEERS, PeerReply, PeerRequest
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.memory import MemoryKey
from fairweather.core.optional_parts import missing_extra
from fairweather.core.replies import Result, Span, line, listed, plain, printable

LONGEST_ANSWER = 20_000
THREADS: MemoryKey[dict[str, list[str]]] = MemoryKey(
    "peer_threads", {}
)  # our conversations, by address


def look_up(ctx: Context, args: PeerRequest) -> PeerRequest:
    """This also runs when a watch is made, so a peer can't reach further peers through one."""
    if ctx.origin == PEER_ORIGIN:
        raise FairweatherError("I don't pass one agent's request on to another.")
    if ctx.read_only and ctx.origin != "runner":
        raise FairweatherError("A peer might change something, and this connection is read-only.")
    name, peers = args["peer"].lower(), ctx.settings.get(PEERS)
    if name not in peers:
        known = f"You have {listed(list(peers))}." if peers else "The peers setting names none."
        raise FairweatherError(f"There is no peer called '{args['peer']}'. {known}")
    if not args["text"].strip():
        raise FairweatherError(f"Say what to ask {name}.")
    return {"peer": name, "text": args["text"]}


def ask(ctx: Context, args: PeerRequest) -> Result:
    try:
        from fairweather.agent.peers.client import Peer, Thread, send
    except ImportError:
        raise missing_extra("a2a", "Asking another agent") from None

    name, threads = args["peer"], dict(ctx.memory[THREADS])
    ctx.memory[THREADS] = threads
    peer = Peer(name, ctx.settings.get(PEERS)[name], ctx.settings.get(PEER_TOKENS).get(name, ""))
    heard = send(peer, args["text"], Thread(*threads.pop(peer.url, ())))
    threads[peer.url] = list(heard.thread)
    text = heard.text.replace(peer.token, "(token)") if peer.token else heard.text
    text = text if len(text) <= LONGEST_ANSWER else f"{text[:LONGEST_ANSWER]}\n(cut short)"
    if heard.failed:
        raise FairweatherError(f"{name} could not do that: {printable(text) or 'no reason given.'}")
    lines = [line(each) for each in text.splitlines()] or [line("(no text)")]
    answer: PeerReply = {"peer": name, "answer": plain(lines)}
    quoted = [line(Span("│ ", "faint"), *each) for each in lines]
    return Result(answer, [line(Span(f"{name} says:", "accent")), *quoted])
