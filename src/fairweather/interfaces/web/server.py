"""Listens on loopback, and nowhere else."""

import errno
import socket

import uvicorn

from fairweather.core.context import Wiring
from fairweather.core.errors import FairweatherError
from fairweather.interfaces.web.guards import LOOPBACK, Guard, Keys
from fairweather.interfaces.web.routes import build_site


class PageServer:
    """The port is open once this is made, so the address may be handed out before `serve`."""

    def __init__(self, wiring: Wiring, port: int) -> None:
        self._socket = _listen(port)
        self.keys = Keys(self._socket.getsockname()[1])
        config = uvicorn.Config(
            Guard(build_site(wiring, self.keys.base), self.keys),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,  # it would print the token
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def serve(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = {
            errno.EADDRINUSE: "is in use, perhaps by another `fairweather web`",
            errno.EACCES: "is not one that you may open",
        }.get(error.errno or 0, f"can't be opened ({error.strerror})")
        raise FairweatherError(
            f"Port {port} {cause}. Choose another with --port, or any free one with --port 0."
        ) from error
    # Headers and body are written apart; without this each reply waits 40 ms between them.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
