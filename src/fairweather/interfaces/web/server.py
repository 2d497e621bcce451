"""The site behind its guard, on a port."""

from fairweather.core.context import Wiring
from fairweather.interfaces.loopback import listen, quiet_server
from fairweather.interfaces.web.guards import Guard, Keys
from fairweather.interfaces.web.routes import build_site


class PageServer:
    """The port is open once this is made, so the address may be handed out before `serve`."""

    def __init__(self, wiring: Wiring, port: int) -> None:
        self._socket = listen(port, "web")
        self.keys = Keys(self._socket.getsockname()[1])
        self._server = quiet_server(Guard(build_site(wiring, self.keys.base), self.keys))

    def serve(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
