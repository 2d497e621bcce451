"""A loopback service that notifications are sent to."""

import json
import threading

from tests.support.loopback import QuietHandler, Server


class Phone(Server):
    """A loopback service that Apprise's json:// posts to."""

    def __init__(self):
        super().__init__(Receiver)
        self.url = f"json://me:hunter2@{self.host}/s3cret"
        self.messages = []
        self.refuses = lambda message: False
        self.reached, self.may_reply = threading.Event(), threading.Event()
        self.may_reply.set()

    @property
    def texts(self):
        return [message["message"] for message in self.messages]

    def handle_error(self, *_):
        """Senders are killed on purpose."""


class Receiver(QuietHandler):
    def respond(self):
        message = json.loads(self.read_body())
        if not (refused := self.server.refuses(message)):
            self.server.messages.append(message)
        self.server.reached.set()
        self.server.may_reply.wait(30)
        self.reply(500 if refused else 200)
