import subprocess
import sys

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
