import json
from urllib.parse import urlsplit

import pytest

from tests.support.loopback import QuietHandler, Server

CALM = {"temperature": 12, "humidity": 60, "cloud": 10, "rain": 0, "wind": 10}


def between(start, end, **readings):
    return {"from": f"2027-{start}Z", "to": f"2027-{end}Z", **readings}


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


class Replayer(QuietHandler):
    def respond(self):
        self.server.requests.append(self)
        reply = self.server.replies.get(urlsplit(self.path).path.rpartition("/v1")[2], (404, {}))
        status, body, *headers = reply(self) if callable(reply) else reply
        self.reply(status, json.dumps(body).encode(), *headers)


@pytest.fixture
def replay(user):
    """A server for every provider. `replies` maps a path to (status, body[, headers])."""
    with Server(Replayer) as server:
        server.replies, server.requests = {}, []
        for service in ("OPEN_METEO", "MET", "OPENWEATHERMAP"):
            user.environ[f"FAIRWEATHER_{service}_URL"] = server.url
        yield server
