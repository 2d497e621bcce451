import logging
import time

import pytest

from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from tests.support.loopback import QuietHandler, Server


class Handler(QuietHandler):
    def respond(self):
        self.server.calls += 1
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
        server.service = Service("Example", server.url, "s3cret")
        yield server
        server.dripping = False


def fetch(user, service, **options):
    with user.context() as ctx:
        return ctx.http.get_json(service, "/", {"key": service.key}, **options)


def test_a_failing_service_is_rested_for_longer_each_time(user, server):
    server.status = 503
    for _ in range(16):
        with pytest.raises(ServiceError, match="503"):
            fetch(user, server.service)
        user.clock.advance(seconds=30)
    assert server.calls == 4  # at 0, 1, 3 and 7 minutes
    server.status = 200
    assert fetch(user, server.service._replace(key="a new key")) == {}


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
