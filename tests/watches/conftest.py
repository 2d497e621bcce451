import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.watches.living import Life


class Phone(ThreadingHTTPServer):
    """A loopback service that Apprise's json:// posts to."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Receiver)
        self.url = f"json://me:hunter2@127.0.0.1:{self.server_port}/s3cret"
        self.messages = []
        self.refuses = lambda message: False
        self.reached, self.may_reply = threading.Event(), threading.Event()
        self.may_reply.set()

    @property
    def texts(self):
        return [message["message"] for message in self.messages]

    def handle_error(self, *_):
        """Senders are killed on purpose."""


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not (refused := self.server.refuses(message)):
            self.server.messages.append(message)
        self.server.reached.set()
        self.server.may_reply.wait(30)
        self.send_response(500 if refused else 200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def environ(environ):
    return environ | {"FAIRWEATHER_DESKTOP": "off"}


@pytest.fixture
def phone():
    with Phone() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.may_reply.set()
        server.shutdown()


@pytest.fixture
def life(user):
    life = Life(user)
    yield life
    life.reader.__exit__()
