"""Loopback stand-ins for OMDb, NewsAPI and icanhazdadjoke, or for whatever a test scripts."""

import json
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import QuietHandler, Server

KEY = "key-that-must-not-show"
JOKE = "Why did the cloud stay home?\r\nIt felt under the weather."
FILM = {"Title": "Rain Stops Play", "Year": "1999", "Director": "N/A", "imdbRating": "7.5"}
ARTICLES = [
    {"source": {"id": None, "name": "Gazette"}, "title": "Bridge opens - Gazette", "url": None},
    {"source": {"id": None, "name": "[Removed]"}, "title": "[Removed]"},
    {"source": {"id": None, "name": "Post"}, "title": None},
    {"source": None, "title": "Tide\x1b[2J turns", "url": "https://example.com/tide"},
]


def extras(request):
    if request.path.startswith("/v2/"):
        if request.headers["Authorization"] != KEY:
            return 401, {"status": "error", "code": "apiKeyInvalid"}
        return 200, {"status": "ok", "totalResults": len(ARTICLES), "articles": ARTICLES}
    if "apikey" in request.query:
        if request.query["apikey"] != KEY:
            return 401, {"Response": "False", "Error": "Invalid API key!"}
        if request.query["t"].lower() != FILM["Title"].lower():
            return 200, {"Response": "False", "Error": "Movie not found!"}
        return 200, FILM | {"Response": "True"}
    wants_json = request.headers["Accept"] == "application/json"
    return 200, {"id": "a1", "joke": JOKE, "status": 200} if wants_json else "<html>"


class Handler(QuietHandler):
    def respond(self):
        url = urlsplit(self.path)
        request = SimpleNamespace(
            path=url.path,
            query=dict(parse_qsl(url.query)),
            headers=self.headers,
            body=json.loads(self.read_body() or "null"),
        )
        self.server.log.append(request)
        status, body = self.server.answer(request)
        self.reply(status, (body if isinstance(body, str) else json.dumps(body)).encode())


def serving(answer=extras):
    """A server with `url`, a `log` of requests, and an `answer` that may be replaced."""
    server = Server(Handler)
    server.answer, server.log = answer, []
    return server


def extras_settings(server):
    urls = {f"FAIRWEATHER_{name}_URL": server.url for name in ("OMDB", "NEWSAPI", "JOKES")}
    return urls | {"FAIRWEATHER_OMDB_API_KEY": KEY, "FAIRWEATHER_NEWSAPI_API_KEY": KEY}
