"""What our servers share: they listen on loopback and nowhere else, and log no requests."""

import errno
import socket
from argparse import ArgumentParser, ArgumentTypeError
from typing import TYPE_CHECKING

from fairweather.core.errors import FairweatherError

if TYPE_CHECKING:
    from starlette.types import ASGIApp
    from uvicorn import Server

LOOPBACK = "127.0.0.1"


def add_port_option(parser: ArgumentParser, usual: int) -> None:
    parser.add_argument(
        "--port", type=_port, default=usual, help=f"{usual} if absent; 0 for any free one"
    )


def listen(port: int, command: str) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = {
            errno.EADDRINUSE: f"is in use, perhaps by another `fairweather {command}`",
            errno.EACCES: "is not one that you may open",
        }.get(error.errno or 0, f"can't be opened ({error.strerror})")
        raise FairweatherError(
            f"Port {port} {cause}. Choose another with --port, or any free one with --port 0."
        ) from error
    # Headers and body are written apart; without this each reply waits 40 ms between them.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def quiet_server(app: "ASGIApp") -> "Server":
    import uvicorn

    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,  # an address may hold a token
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not '{text}'")
    return int(text)
