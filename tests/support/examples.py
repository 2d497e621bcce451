"""The shell examples in a page of the manual."""

import os
import re
import subprocess

from tests.support.needs import program
from tests.support.users import COMMAND


def examples(page):
    blocks = re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    return [text[2:] for block in blocks for text in block.splitlines() if text.startswith("$ ")]


def run_in_a_shell(commands, fw, folder):
    """One shell, and so one conversation. A question is fine if the next line answers it."""
    script = "".join(f'{{ {command}\n}} >/dev/null\necho "$?"\n' for command in commands)
    environ = fw.environ | {"PATH": f"{COMMAND.parent}{os.pathsep}{fw.environ['PATH']}"}
    del environ["FAIRWEATHER_PLACE"]
    run = subprocess.run(
        [program("bash"), "-c", "fw I live in London >/dev/null\n" + script],
        env=environ,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    statuses = dict(enumerate(run.stdout.split()))
    assert len(statuses) == len(commands), run.stderr
    answered = {
        at for at, text in enumerate(commands, -1) if re.fullmatch(r"fw (yes|[\d ]+)", text)
    }
    failed = [
        text for at, text in enumerate(commands) if statuses[at] != "0" and at not in answered
    ]
    assert failed == [], run.stderr
