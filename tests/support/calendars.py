"""Calendars for tests: their text, and a feed on loopback whose reply can be changed."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

SECRET_PATH = "/private-9f8e7d6c5b4a/basic.ics?token=q1w2e3r4"


def event(title, start, end, *more):
    """Times are such as "20270116T080000Z"."""
    return [f"UID:{title}{start}", f"SUMMARY:{title}", f"DTSTART:{start}", f"DTEND:{end}", *more]


def calendar(*events):
    inside = [text for each in events for text in ("BEGIN:VEVENT", *each, "END:VEVENT")]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *inside, "END:VCALENDAR", ""]).encode()


@contextmanager
def serving_a_feed():
    """The server has `url`, and `body` and `status` to set. `asked` holds the paths requested."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(server.body)))
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.body, server.asked = 200, calendar(), []
        server.url = f"http://127.0.0.1:{server.server_port}{SECRET_PATH}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
