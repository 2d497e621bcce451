import ctypes
import io
import os
import subprocess
import sys
from datetime import datetime
from unittest.mock import Mock

import pytest

from fairweather.core.replies import Span, line
from fairweather.interfaces.terminal import output

SUNSET = {"topic": "sunset"}

IMPORT_EVERYTHING = """
import ast, importlib.util, pathlib
POSIX_ONLY = {"fcntl", "pwd", "grp", "termios", "tty", "pty", "resource", "syslog", "readline"}
root = pathlib.Path(importlib.util.find_spec("fairweather").origin).parent
for path in root.rglob("*.py"):
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            names = {getattr(node, "module", None), *(alias.name for alias in node.names)}
            assert not names & POSIX_ONLY, path

import os, sys
for name in ("getsid", "getuid", "geteuid", "fork", "register_at_fork", "fchmod", "killpg"):
    delattr(os, name)
sys.modules.update(dict.fromkeys(POSIX_ONLY))
from fairweather.interfaces.cli import main
sys.argv[1:] = ["add", "call Mom tomorrow"]
sys.exit(main())
"""


def test_nothing_posix_only_is_needed(fw):
    run = subprocess.run(
        [sys.executable, "-c", IMPORT_EVERYTHING], env=fw.environ, capture_output=True, text=True
    )
    assert (run.stderr, run.stdout[:22]) == ("", "Task 'call Mom' added.")


def as_on_windows(fw, setup, *words, input="", **environ):
    """The command, in a process that `setup` has made to behave as Windows does in one respect."""
    script = f"import sys\n{setup}\nfrom fairweather.interfaces.cli import main\nsys.exit(main())"
    command = [sys.executable, "-c", script, *words]
    return subprocess.run(
        command, env=fw.environ | environ, input=input.encode(), capture_output=True
    )


ANSI_PIPES = """
from fairweather.interfaces.terminal import output
output.ON_WINDOWS = True
for stream in (sys.stdin, sys.stdout, sys.stderr):
    stream.reconfigure(encoding="cp1252")
"""


def test_pipes_carry_utf_8_and_not_the_ansi_code_page(fw):
    run = as_on_windows(fw, ANSI_PIPES, input="add 東京 ☕\nremove 大阪\n")
    assert ("'東京 ☕'" in run.stdout.decode(), "'大阪'" in run.stderr.decode()) == (True, True)


NO_DEV = """
def refuse(event, args):
    if event == "open" and str(args[0]).startswith(("/dev/", "/proc/")):
        raise FileNotFoundError(args[0])
sys.addaudithook(refuse)
"""


def test_standard_input_is_imported_without_a_device_file(fw):
    assert b"Imported 1 task" in as_on_windows(fw, NO_DEV, "import", "-", input="milk").stdout


@pytest.mark.parametrize("can_be_asked", [True, False])
def test_the_old_console_gets_escape_codes_only_once_it_understands_them(monkeypatch, can_be_asked):
    kernel = Mock()
    kernel.GetStdHandle.return_value, kernel.SetConsoleMode.return_value = 7, can_be_asked
    console = io.StringIO()
    console.isatty, console.fileno = lambda: True, lambda: 1
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((80, 24)))
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(output, "ON_WINDOWS", True)
    output.write([line(Span("late", "bad"))], console)
    assert kernel.SetConsoleMode.call_args.args[1] == 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
    assert console.getvalue() == ("\x1b[31mlate\x1b[0m\n" if can_be_asked else "late\n")


class Since1970(type):
    """Stands for the class `datetime`, whose `fromtimestamp` takes nothing earlier on Windows."""

    def __getattr__(cls, name):
        return getattr(datetime, name)

    def __call__(cls, *parts, **more):
        return datetime(*parts, **more)

    def __instancecheck__(cls, value):
        return isinstance(value, datetime)

    def fromtimestamp(cls, seconds, zone=None):
        if seconds < 0:
            raise OSError(22, "Invalid argument")
        return datetime.fromtimestamp(seconds, zone)


def test_instants_before_1970(user, monkeypatch):
    def answers():
        user.wiring.folders.cache_file.unlink(missing_ok=True)
        days = (user.do("weather.get", when="20 July 1969", **more) for more in ({}, SUNSET))
        return [reply.text for reply in days]

    usual = answers()
    for name, module in list(sys.modules.items()):
        if name.startswith("fairweather") and getattr(module, "datetime", None) is datetime:
            monkeypatch.setattr(module, "datetime", Since1970("datetime", (), {}))
    assert answers() == usual
    assert "1969" in user.do("tasks.add", title="land", when="20 July 1969 at 20:17 UTC").text
