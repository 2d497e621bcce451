"""A real Radicale on loopback, folders that sync with it, and the caldav library as a phone."""

import io
import json
import logging
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from socketserver import ThreadingMixIn
from threading import Thread
from typing import NamedTuple
from urllib.parse import unquote
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import caldav
from radicale import Application, config

from fairweather.interfaces.commands.launch import launch
from fairweather.tasks.store import KEPT, TaskStore
from tests.support.users import User, environment

PASSWORD = "correct hörse"
NAMES = (f"user{number}" for number in count())


class Request(NamedTuple):
    method: str
    path: str
    body: str
    environ: dict


class Reply(NamedTuple):
    status: str
    headers: tuple = ()
    body: bytes = b""


class _Threaded(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _Quiet(WSGIRequestHandler):
    def get_environ(self):
        return super().get_environ() | {"PATH_INFO": unquote(self.path)}  # as Radicale's own does

    def log_message(self, *_):
        pass


def serve(application):
    server = make_server("127.0.0.1", 0, application, _Threaded, _Quiet)
    Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    return server


class Radicale:
    """`meddle(request, pass_on)` stands between it and Fairweather, and returns the Reply."""

    def __init__(self, folder):
        logging.getLogger("radicale").setLevel(logging.CRITICAL)
        self.folder = folder
        self.users = folder / "users"
        self.users.touch()
        settings = config.load()
        auth = {"type": "htpasswd", "htpasswd_filename": str(self.users), "delay": "0"}
        values = {
            "auth": auth | {"htpasswd_encryption": "plain"},
            "storage": {"filesystem_folder": str(folder), "filesystem_fsync": "False"},
        }
        settings.update(values, "test")
        self._radicale = Application(settings)
        self._server = serve(self._answer)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def new_account(self):
        self.user, self.log, self.meddle = next(NAMES), [], None
        with self.users.open("a", encoding="utf-8") as users:
            users.write(f"{self.user}:{PASSWORD}\n")

    @property
    def list_folder(self):
        return self.folder / "collection-root" / self.user / "fairweather"

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, environ, start_response):
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
        request = Request(environ["REQUEST_METHOD"], environ["PATH_INFO"], body.decode(), environ)

        def pass_on():
            head = []
            chunks = self._radicale(
                environ | {"wsgi.input": io.BytesIO(body), "HTTP_ACCEPT_ENCODING": ""},
                lambda *parts: head.extend(parts),
            )
            content = b"".join(chunks)
            return Reply(
                head[0], [each for each in head[1] if each[0] != "Content-Length"], content
            )

        ours = environ.get("HTTP_USER_AGENT", "").startswith("Fairweather")
        self.log += [request] if ours else []
        reply = self.meddle(request, pass_on) if ours and self.meddle else pass_on()
        start_response(reply.status, list(reply.headers))
        return [reply.body]


class Device(User):
    def __init__(self, folder, server, clock, services_url):
        account = {
            "FAIRWEATHER_PLACE": "London",
            "FAIRWEATHER_CALDAV_URL": server.url,
            "FAIRWEATHER_CALDAV_USER": server.user,
            "FAIRWEATHER_CALDAV_PASSWORD": PASSWORD,
        }
        super().__init__(environment(folder, services_url) | account, clock)

    def try_sync(self, *options):
        """The JSON reply of `fairweather sync`."""
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
            status = launch(self.wiring, ["sync", *options], True)
        reply = json.loads(output.getvalue())
        assert reply["ok"] == (status == 0)
        return reply

    def sync(self, *options):
        reply = self.try_sync(*options)
        assert reply["ok"], reply["text"]
        return reply

    def add(self, title, **details):
        return self.do("tasks.add", title=title, **details).data["tasks"][0]["id"]

    def act(self, verb, on, /, **changes):
        return self.do(f"tasks.{verb}", ids=[self.task(on).name], **changes)

    def tasks(self):
        with self.context() as ctx:
            return TaskStore(ctx).where(KEPT)

    def task(self, title):
        (task,) = (task for task in self.tasks() if task.title == title)
        return task

    def titles(self):
        return sorted(task.title for task in self.tasks())

    def finished_dates(self):
        with self.context() as ctx:
            query = "SELECT due FROM occurrences WHERE removed_at IS NULL ORDER BY due"
            return [due for (due,) in ctx.db.execute(query)]

    def inbox(self):
        texts = [notice["text"] for notice in self.do("inbox.list").data["notices"]]
        return [text for text in texts if "Sync" in text]


class Phone:
    def __init__(self, server, clock):
        self.clock = clock
        self.client = caldav.DAVClient(server.url, username=server.user, password=PASSWORD)
        self.list = self.client.calendar(url=f"{server.url}/{server.user}/fairweather/")

    def todos(self):
        return self.list.search(todo=True, include_completed=True)

    def todo(self, title):
        (todo,) = (each for each in self.todos() if each.icalendar_component["SUMMARY"] == title)
        return todo

    def titles(self):
        return sorted(str(todo.icalendar_component["SUMMARY"]) for todo in self.todos())

    def add(self, title, *lines, uid=None):
        own = [f"UID:{uid or title.replace(' ', '-')}", "DTSTAMP:20270113T080000Z"]
        lines = ["BEGIN:VTODO", *own, f"SUMMARY:{title}", *lines, "END:VTODO"]
        calendar = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:phone", *lines, "END:VCALENDAR", ""]
        return self.list.add_todo("\n".join(calendar))

    def edit(self, todo, **properties):
        """None removes a property."""
        todo = self.todo(todo) if isinstance(todo, str) else todo
        component = todo.icalendar_component
        for name, value in (properties | {"last_modified": self.clock.instant}).items():
            component.pop(name := name.replace("_", "-"), None)
            if value is not None:
                component.add(name, value)
        todo.save()
