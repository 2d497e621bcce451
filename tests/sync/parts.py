"""Real CalDAV servers on loopback, folders that sync with them, and a CalDAV client as a phone."""

import io
import json
import logging
import shutil
from base64 import b64encode
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from socketserver import ThreadingMixIn
from threading import Lock, Thread
from typing import NamedTuple
from urllib.parse import unquote
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import caldav
from radicale import Application, config
from xandikos.web import SingleUserFilesystemBackend, XandikosApp

from fairweather.core.storage.backups import back_up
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


class Server:
    """`meddle(request, pass_on)` stands between it and Fairweather, and returns the Reply."""

    def __init__(self, folder):
        self.folder = folder
        self._one_at_a_time = Lock()
        self._server = serve(self._answer)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def new_account(self):
        self.user, self.log, self.meddle = next(NAMES), [], None
        self.add_user()

    @property
    def home(self):
        return self.HOME.format(self.user)

    @property
    def home_folder(self):
        return self.root / self.home.strip("/")

    @property
    def list_folder(self):
        return self.home_folder / "fairweather"

    def back_up(self):
        return shutil.copytree(self.home_folder, self.folder / "backups" / next(NAMES))

    def restore(self, backup):
        shutil.rmtree(self.home_folder)
        shutil.copytree(backup, self.home_folder)
        self.restart()

    def lose_list(self):
        shutil.rmtree(self.list_folder)
        self.restart()

    def restart(self):
        """Forget whatever is held in memory."""

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, environ, start_response):
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
        request = Request(environ["REQUEST_METHOD"], environ["PATH_INFO"], body.decode(), environ)

        def pass_on():
            head = []
            with self._one_at_a_time:
                chunks = self.application(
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


class Radicale(Server):
    HOME = "/{}/"

    def __init__(self, folder):
        logging.getLogger("radicale").setLevel(logging.CRITICAL)
        self.root = folder / "collection-root"
        self.users = folder / "users"
        self.users.touch()
        settings = config.load()
        auth = {"type": "htpasswd", "htpasswd_filename": str(self.users), "delay": "0"}
        values = {
            "auth": auth | {"htpasswd_encryption": "plain"},
            "storage": {"filesystem_folder": str(folder), "filesystem_fsync": "False"},
        }
        settings.update(values, "test")
        self.application = Application(settings)
        super().__init__(folder)

    def add_user(self):
        with self.users.open("a", encoding="utf-8") as users:
            users.write(f"{self.user}:{PASSWORD}\n")


class Xandikos(Server):
    """It has one user at a time, and leaves passwords to a proxy, which `application` plays."""

    HOME = "/{}/calendars/"

    def __init__(self, folder):
        logging.getLogger("xandikos").setLevel(logging.CRITICAL)
        self.root = folder
        super().__init__(folder)

    def add_user(self):
        SingleUserFilesystemBackend(str(self.root)).create_principal(f"/{self.user}/")
        self.restart()

    def restart(self):
        backend = SingleUserFilesystemBackend(str(self.root))
        backend._mark_as_principal(f"/{self.user}/")  # as its own launchers do
        self._xandikos = XandikosApp(backend, f"/{self.user}/")

    def application(self, environ, start_response):
        login = b64encode(f"{self.user}:{PASSWORD}".encode()).decode()
        if environ.get("HTTP_AUTHORIZATION") != f"Basic {login}":
            start_response("401 Unauthorized", [("WWW-Authenticate", 'Basic realm="x"')])
            return []
        return self._xandikos(environ, start_response)


class Device(User):
    def __init__(self, folder, server, clock, services_url):
        account = {
            "FAIRWEATHER_PLACE": "London",
            "FAIRWEATHER_CALDAV_URL": server.url,
            "FAIRWEATHER_CALDAV_USER": server.user,
            "FAIRWEATHER_CALDAV_PASSWORD": PASSWORD,
        }
        super().__init__(environment(folder, services_url) | account, clock)

    def command(self, *words):
        """The JSON reply of a subcommand."""
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
            status = launch(self.wiring, [*words], True)
        reply = json.loads(output.getvalue())
        assert reply["ok"] == (status == 0)
        return reply

    def try_sync(self, *options):
        return self.command("sync", *options)

    def back_up(self):
        """Returns the name that `restore` takes."""
        with self.context() as ctx:
            return str(back_up(ctx.db, ctx.folders.database_file, next(NAMES)))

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

    def notices(self):
        """All of them, oldest first."""
        with self.context() as ctx:
            return [text for (text,) in ctx.db.execute("SELECT text FROM notices ORDER BY id")]

    def inbox(self):
        texts = [notice["text"] for notice in self.do("inbox.list").data["notices"]]
        return [text for text in texts if "Sync" in text]


class Phone:
    def __init__(self, server, clock):
        self.clock = clock
        self.client = caldav.DAVClient(server.url, username=server.user, password=PASSWORD)
        self.list = self.client.calendar(url=f"{server.url}{server.home}fairweather/")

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
