import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

CALM = {"temperature": 12, "humidity": 60, "cloud": 10, "rain": 0, "wind": 10}


@pytest.fixture
def weather(standin):
    """Sets calm, clear, dry weather everywhere, but for the rules given."""

    def set_weather(*rules, **faults):
        faults = {name.replace("_", "-"): fault for name, fault in faults.items()}
        standin.scenario(weather=[CALM, *rules], faults=faults)

    set_weather()
    return set_weather


@pytest.fixture
def asked(standin):
    """The services that have been asked for a forecast since the weather was set, in order."""
    return lambda: [
        entry["service"]
        for entry in standin.log
        if entry["path"].endswith(("/forecast", "/complete", "/2.5/weather"))
        and entry["path"] != "/data/2.5/forecast"
    ]


class Replayer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        reply = self.server.replies.get(urlsplit(self.path).path.rpartition("/v1")[2], (404, {}))
        status, body, *headers = reply(self) if callable(reply) else reply
        raw = json.dumps(body).encode()
        self.send_response_only(status)
        for name, value in {**dict(*headers), "Content-Length": len(raw)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(raw)


@pytest.fixture
def replay(user):
    """A server for every provider. `replies` maps a path to (status, body[, headers])."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Replayer)
    server.replies, server.requests = {}, []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for service in ("OPEN_METEO", "MET", "OPENWEATHERMAP"):
        user.environ[f"FAIRWEATHER_{service}_URL"] = f"http://127.0.0.1:{server.server_port}"
    yield server
    server.shutdown()
    server.server_close()
