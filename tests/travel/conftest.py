import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from fairweather.places.gazetteer import search
from tests.support.loopback import QuietHandler, Server

FIELDS = ("temperature", "humidity", "cloud", "rain", "wind")
DISMAL = dict(zip(FIELDS, (6, 90, 100, 0.4, 25), strict=True))
LOVELY = dict(zip(FIELDS, (22, 50, 10, 0, 10), strict=True))


class Skies:
    """Dismal everywhere, but for the towns that are given other weather."""

    def __init__(self, standin):
        self.standin = standin
        self.rules = [DISMAL]
        self.standin.scenario(weather=self.rules)

    def over(self, town, start=None, end=None, **unlike_lovely):
        place = search(town)[0]
        times = {"from": start, "to": end} if start else {}
        near = {"near": [place.latitude, place.longitude]}
        self.rules.append(near | times | LOVELY | unlike_lovely)
        self.standin.scenario(weather=self.rules)


@pytest.fixture
def skies(standin, user):
    return Skies(standin)


class WikiHandler(QuietHandler):
    def respond(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append(query | {"agent": self.headers["User-Agent"]})
        reply = self.server.replies.pop(0) if self.server.replies else None
        reply = reply or self.answer(query)
        status, body = (reply, b"<html>") if isinstance(reply, int) else (200, reply)
        self.reply(status, body)

    def answer(self, query):
        near = {"geosearch": self.server.nearby} if "gscoord" in query else {}
        asked, moved = query["titles"].split("|"), self.server.redirects
        redirects = [{"from": title, "to": moved[title]} for title in asked if title in moved]
        pages = [self.page(moved.get(title, title)) for title in reversed(asked)]
        return json.dumps({"query": {"pages": pages, "redirects": redirects, **near}}).encode()

    def page(self, title):
        text = self.server.pages.get(title)
        if text is None:
            return {"title": title, "missing": True}
        props = {"pageprops": {"disambiguation": ""}} if "{{disamb}}" in text else {}
        return {"title": title, "revisions": [{"slots": {"main": {"content": text}}}], **props}


@pytest.fixture
def wiki(user):
    """A loopback Wikivoyage. `replies` (bodies or statuses) come first, then its `pages`."""
    with Server(WikiHandler) as server:
        server.pages, server.redirects = {}, {}
        server.nearby, server.replies, server.requests = [], [], []
        user.environ["FAIRWEATHER_WIKIVOYAGE_URL"] = server.url
        yield server
