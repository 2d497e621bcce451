"""The command in a real pseudo-terminal."""

import os
import select
import shlex
import subprocess

import pytest

from tests.support.users import COMMAND

pty = pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")


class Terminal:
    def __init__(self, command, environ):
        self.keyboard, screen = pty.openpty()
        self.process = subprocess.Popen(
            command,
            env={"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environ,
            **dict.fromkeys(("stdin", "stdout", "stderr"), screen),
            start_new_session=True,
        )
        os.close(screen)
        self.unread = b""

    def wait_for(self, text):
        """Everything shown up to and including the text."""
        while text.encode() not in self.unread:
            assert select.select([self.keyboard], [], [], 60)[0], self.unread
            self.unread += os.read(self.keyboard, 4096)
        before, found, self.unread = self.unread.partition(text.encode())
        return (before + found).decode()

    def type(self, keys):
        self.wait_for("\x1b[?2004h")  # the prompt is taking keys
        os.write(self.keyboard, keys.encode())


def test_a_conversation_greets_remembers_completes_and_leaves(fw):
    fw("add", "pay rent today")
    first = Terminal([COMMAND], fw.environ)
    assert "pay rent" in first.wait_for("'quit' leaves")
    first.type("add never sent\x03")
    first.type("add feed the cat\r")
    first.wait_for("added.")
    first.type("\x04")
    assert first.process.wait(60) == 0

    second = Terminal([COMMAND], fw.environ)
    second.type("und\t")
    second.wait_for("o")
    os.write(second.keyboard, b"\r")
    second.wait_for("Undone")
    second.type("")
    os.write(second.keyboard, b"\x12feed\r")  # Ctrl-R searches what earlier conversations typed
    second.wait_for("feed the cat")
    os.write(second.keyboard, b"\r")
    second.wait_for("added.")
    second.type("quit\r")
    assert second.process.wait(60) == 0
    assert [task["title"] for task in fw.json("view")["data"]["tasks"]] == [
        *("pay rent", "feed the cat")
    ]


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour(fw, variables, coloured):
    shown = Terminal([COMMAND, "add", "a"], fw.environ | variables).wait_for("added.")
    assert ("\x1b[" in shown) == coloured


def test_a_status_bar_does_not_renumber_the_rows(fw):
    fw(input="add first\nadd second\n")
    command = shlex.quote(str(COMMAND))
    script = f"{command} view; {command} search second >/dev/null; {command} complete 1"
    shown = Terminal(["sh", "-c", script], fw.environ | {"NO_COLOR": "1"}).wait_for("completed.")
    assert shown.endswith("Task 'first' completed.")
