"""Reminders, from the runner to a real ntfy server and a real mail server on loopback."""

import email
import email.policy
import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx2
import pytest

from tests.support.needs import program

pytestmark = pytest.mark.slow

TITLE = "café <b>&</b> 🌦 @everyone"


@contextmanager
def reserved_port():
    """For servers that can't be given port 0. While it is held, it refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


@contextmanager
def ntfy(held, folder):
    host = f"127.0.0.1:{held.getsockname()[1]}"
    (folder / "server.yml").write_text("")
    command = [program("ntfy"), "serve", "--config", folder / "server.yml", "--listen-http", host]
    held.close()
    with (
        subprocess.Popen(command, stderr=subprocess.DEVNULL, env={"HOME": str(folder)}) as server,
        httpx2.Client(base_url=f"http://{host}", trust_env=False) as client,
    ):
        try:
            while server.poll() is None:
                with suppress(httpx2.ConnectError):
                    client.get("/v1/health")
                    break
                time.sleep(0.05)
            yield client
        finally:
            server.terminate()


def test_a_reminder_waits_for_ntfy_and_arrives_once(life, tmp_path):
    with reserved_port() as held:
        address = f"ntfy://127.0.0.1:{held.getsockname()[1]}/chores?mode=private&image=no"
        life.user.environ["FAIRWEATHER_NOTIFY"] = address
        life.add(TITLE, "today 10:00")
        (text,) = life.at("10:00")
        with ntfy(held, tmp_path) as client:
            life.through(3, minutes=1)
            polled = client.get("/chores/json", params={"poll": 1}).text
    (message,) = map(json.loads, polled.splitlines())
    assert (message["title"], message["message"]) == ("Reminder", text)
    assert TITLE in text


def test_a_reminder_is_mailed_again_after_a_refusal(life):
    from aiosmtpd.controller import Controller

    class Mailbox:
        def __init__(self):
            self.replies, self.offered = ["451 Try later", "250 OK"], []

        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            self.offered.append(envelope)
            return self.replies.pop(0)

    with reserved_port() as held:
        port = held.getsockname()[1]
    server = Controller(mailbox := Mailbox(), "127.0.0.1", port, server_hostname="localhost")
    server.start()
    try:
        address = f"mailto://127.0.0.1:{port}?from=agent@example.org&to=me@example.org"
        life.user.environ["FAIRWEATHER_NOTIFY"] = address
        life.add(TITLE, "today 10:00")
        life.at("10:00")
        life.through(3, minutes=1)
    finally:
        server.stop()
    _, taken = mailbox.offered
    message = email.message_from_bytes(taken.content, policy=email.policy.default)
    assert (taken.rcpt_tos, message["Subject"]) == (["me@example.org"], "Reminder")
    assert TITLE in " ".join(message.get_body(("plain",)).get_content().split())
    assert message.get_body(("html",)) is None
