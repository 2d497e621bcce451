import logging
import socket
import socketserver
import time
from threading import Thread

import pytest

from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from tests.support.loopback import QuietHandler, Server


class Handler(QuietHandler):
    def respond(self):
        self.server.calls += 1
        if self.server.replies:
            self.reply(*self.server.replies.pop(0))
            return
        self.send_response(self.server.status)
        self.end_headers()
        while self.server.dripping:
            self.wfile.write(b" ")
            time.sleep(0.02)
        self.wfile.write(b"{}")


@pytest.fixture
def server():
    with Server(Handler) as server:
        server.calls, server.status, server.dripping = 0, 200, False
        server.replies = []
        server.service = Service("Example", server.url, "s3cret")
        yield server
        server.dripping = False


def fetch(user, service, origin="terminal", **options):
    with user.context(origin) as ctx:
        return ctx.http.get_json(service, "/", {"key": service.key}, **options)


def test_the_runner_rests_a_failing_service_for_longer_each_time(user, server):
    server.status = 503
    for _ in range(16):
        with pytest.raises(ServiceError, match="503"):
            fetch(user, server.service, "runner")
        user.clock.advance(seconds=30)
    assert server.calls == 4  # at 0, 1, 3 and 7 minutes
    server.status = 200
    assert fetch(user, server.service._replace(key="a new key"), "runner") == {}


def test_a_slow_drip_meets_the_deadline(user, server):
    server.dripping = True
    with pytest.raises(ServiceError, match="in time"):
        fetch(user, server.service, seconds=0.2)


def test_the_key_stays_out_of_errors_logs_and_the_cache(user, server, caplog):
    caplog.set_level(logging.DEBUG)
    server.status = 401
    with pytest.raises(ServiceError, match="refused the key") as caught:
        fetch(user, server.service)
    assert "s3cret" not in str(caught.value) + caplog.text
    assert b"s3cret" not in user.wiring.folders.cache_file.read_bytes()


def test_a_person_always_tries_but_once_in_a_request(user, server):
    server.status = 503
    for origin in ("runner", "terminal", "web"):
        with user.context(origin) as ctx:
            for _ in range(3):
                with pytest.raises(ServiceError, match="503"):
                    ctx.http.get(server.service, "/")
    assert server.calls == 3
    server.status = 200
    assert fetch(user, server.service) == fetch(user, server.service, "runner") == {}


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        ((503, b"", {"Retry-After": "300"}), 300),
        ((503, b"", {"Retry-After": "Wed, 13 Jan 2027 09:10:00 GMT"}), 600),
        ((429, b"<html>"), 60),
        ((429, b'{"reason": "Hourly API request limit exceeded."}'), 3600),
    ],
)
def test_a_quota_or_retry_after_holds_for_a_person_too(user, server, reply, seconds):
    server.replies = [reply]
    for wait in (seconds - 1, 1):
        with pytest.raises(ServiceError):
            fetch(user, server.service)
        user.clock.advance(seconds=wait)
    assert server.calls == 1
    assert fetch(user, server.service) == {}


def test_a_rest_set_by_a_clock_that_was_ahead_is_forgotten(user, server):
    user.clock.advance(days=365)
    server.replies = [(429,)]
    with pytest.raises(ServiceError):
        fetch(user, server.service, "runner")
    user.clock.advance(days=-365)
    assert fetch(user, server.service, "runner") == {}


def test_too_many_at_once_is_tried_again_and_is_no_quota(user, server):
    busy = 429, b'{"error":true,"reason":"Too many concurrent requests"}'
    server.replies = [busy]
    assert fetch(user, server.service, seconds=20) == {}
    server.replies = [busy]
    with pytest.raises(ServiceError, match="is busy"):
        fetch(user, server.service, seconds=1.2)
    assert fetch(user, server.service) == {}


def test_met_norways_refusal_names_contact(user, standin):
    standin.scenario(faults={"open-meteo": "500", "met": "403"})
    assert "config set contact" in user.ask("weather").text


class Socks(socketserver.StreamRequestHandler):
    """SOCKS 5 (RFC 1928) for one request, which goes to the stand-in whatever its address."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.rfile.read(10)  # a request to connect to an IPv4 address
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        request = b"".join(iter(self.rfile.readline, b"\r\n"))
        self.server.requests.append(request)
        with socket.create_connection(self.server.target) as onward:
            onward.sendall(request.replace(b"keep-alive", b"close") + b"\r\n")
            self.wfile.write(onward.makefile("rb").read())


def test_a_socks_proxy_is_used(fw, standin):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.target, proxy.requests = standin.server.server_address, []
        Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        done = fw("weather tomorrow", ALL_PROXY=f"socks5://127.0.0.1:{proxy.server_address[1]}")
        proxy.shutdown()
    assert done.returncode == 0, done.stderr
    assert b"/v1/forecast" in proxy.requests[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [("SSL_CERT_FILE", "gone.pem"), ("ALL_PROXY", "socks4://me:s3cret@127.0.0.1")],
)
def test_a_variable_that_cannot_be_used_is_named(fw, name, value):
    done = fw("weather", **{name: value})
    assert (done.returncode, name in done.stderr) == (1, True)
    assert "s3cret" not in done.stderr
