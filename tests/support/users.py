"""Two ways to use Fairweather in a test: in this process, or through the installed command."""

import json
import os
import subprocess
import sys
from pathlib import Path

from fairweather.agent.loop import Agent
from fairweather.app import wire
from fairweather.core.calls import Call
from fairweather.core.context import Context

COMMAND = Path(sys.executable).with_name("fairweather")
SERVICES = (
    "OPEN_METEO",
    "MET",
    "ALERTS",
    "NWS",
    "OPENWEATHERMAP",
    "WIKIVOYAGE",
    "OMDB",
    "NEWSAPI",
    "JOKES",
)
NOWHERE = "http://127.0.0.1:9"


def environment(folder, services_url=NOWHERE):
    """A user's variables, with every service on loopback and nothing of the machine's own."""
    inherited = ("PATH", "SYSTEMROOT", "PYTHONPYCACHEPREFIX", "TMPDIR")
    return {
        **{name: os.environ[name] for name in inherited if name in os.environ},
        **{f"FAIRWEATHER_{service}_URL": services_url for service in SERVICES},
        "FAIRWEATHER_DIR": str(folder),
        "HOME": str(folder.with_name("home")),
        "FAIRWEATHER_DESKTOP": "off",
        "TZ": "Europe/London",
        "FAIRWEATHER_DEBUG": "1",  # a fault of ours shows as a traceback
        "LANG": "en_GB.UTF-8",
        "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
    }


def titles(reply):
    return [task["title"] for task in reply.data["tasks"]]


def stored_titles(user):
    return titles(user.do("tasks.list", all=True))


class User:
    """One conversation in this process. Change `environ` at any time to change a setting."""

    def __init__(self, environ, clock):
        self.environ = environ
        self.clock = clock
        self.wiring = wire(environ, clock)
        self.agent = Agent(self.wiring)

    def ask(self, text):
        """The Reply, whatever it is."""
        return self.agent.ask(text)

    def say(self, text):
        """The Reply to a request that must succeed."""
        reply = self.ask(text)
        assert reply.ok, f"{text!r}: {reply.text}"
        return reply

    def call(self, action, /, **args):
        """The Reply to an action, whatever it is."""
        return self.agent.run(Call(action, args))

    def do(self, action, /, **args):
        """The Reply to an action that must succeed."""
        reply = self.call(action, **args)
        assert reply.ok, f"{action} {args}: {reply.text}"
        return reply

    def context(self, origin="terminal"):
        return Context(self.wiring, origin, self.agent.memory)


class Shell:
    """The installed command, in real processes on the real clock."""

    def __init__(self, environ):
        self.environ = environ

    def __call__(self, *words, input="", **more):
        return subprocess.run(
            [COMMAND, *map(str, words)],
            input=input,
            env=self.environ | more,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def json(self, *words, **more):
        return json.loads(self("--json", *words, **more).stdout)

    def start(self, *words, **options):
        return subprocess.Popen(
            [COMMAND, *map(str, words)], env=self.environ, encoding="utf-8", **options
        )
