"""Loopback stand-ins for OMDb, NewsAPI and icanhazdadjoke, or for whatever a test scripts."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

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


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        url, size = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
        request = SimpleNamespace(
            path=url.path,
            query=dict(parse_qsl(url.query)),
            headers=self.headers,
            body=json.loads(self.rfile.read(size) or "null"),
        )
        self.server.log.append(request)
        status, body = self.server.answer(request)
        self.send_response(status)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_GET = do_POST = respond  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serving(answer=extras):
    """A server with `url`, a `log` of requests, and an `answer` that may be replaced."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answer, server.log = answer, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def extras_settings(server):
    urls = {f"FAIRWEATHER_{name}_URL": server.url for name in ("OMDB", "NEWSAPI", "JOKES")}
    return urls | {"FAIRWEATHER_OMDB_API_KEY": KEY, "FAIRWEATHER_NEWSAPI_API_KEY": KEY}
