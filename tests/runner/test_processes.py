"""Real `run` processes on the real clock. What they find was set up as if an hour ago."""

import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from fairweather.app import wire
from fairweather.core.context import Context
from fairweather.notices import heartbeat
from tests.support.clock import TurnedClock
from tests.support.living import Life
from tests.support.users import User

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# Kills itself at the nth SQL statement of a pass, wherever that falls.
DIE_AT = """
import os, sqlite3, sys
from fairweather.app import wire
from fairweather.runner.passes import Runner

def pass_that_dies_at(left):
    def trace(statement):
        nonlocal left
        left -= not statement.startswith("SELECT")
        if left == 0:
            os.kill(os.getpid(), 9)
    def connect(path, *args, connect=sqlite3.connect, **more):
        db = connect(path, *args, **more)
        db.set_trace_callback(trace if str(path).endswith("fairweather.db") else None)
        return db
    sqlite3.connect = connect
    Runner(wire(os.environ)).run_once()

for left in range(1, 100):
    if not (child := os.fork()):
        pass_that_dies_at(left)
        os._exit(0)
    if os.waitpid(child, 0)[1] == 0:
        print(left)
        break
"""


@pytest.fixture
def earlier(fw):
    fw.environ["FAIRWEATHER_QUIET_HOURS"] = "off"
    clock = TurnedClock((datetime.now(UTC) - timedelta(hours=1)).isoformat())
    return Life(User(fw.environ, clock))


def forget_the_hint(life):
    """It is given once a day, and the set-up has had it."""
    life.reader.cache.delete(heartbeat.TOLD)


def set_up_three(earlier):
    earlier.add("tablets", "in 30 minutes")
    earlier.add("bins", "in 40 minutes")
    earlier.watch(when="every 6 hours")


def test_run_delivers_through_apprise_and_stops_cleanly(fw, earlier, phone):
    fw.environ["FAIRWEATHER_NOTIFY"] = phone.url
    earlier.add("tablets", "in 30 minutes")
    forget_the_hint(earlier)
    with fw.start("run", stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as runner:
        try:
            assert "Ctrl-C stops" in runner.stdout.readline()
            assert "Late reminder: 'tablets'" in runner.stdout.readline()
            assert "service install" not in fw("add call Mom tomorrow at 5pm").stdout
        finally:
            runner.send_signal(signal.SIGTERM)
        assert (runner.stdout.read(), runner.wait(30)) == ("", 0)
    assert [(m["title"], m["message"]) for m in phone.messages] == [("Reminder", *earlier.news())]
    assert heartbeat.NOTHING_RUNS in fw("add call Dad tomorrow at 5pm").stdout


def test_several_runners_at_once_record_and_send_each_notice_once(fw, earlier, phone):
    fw.environ["FAIRWEATHER_NOTIFY"] = phone.url
    set_up_three(earlier)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    runners = [fw.start("run", "--once", **pipes) for _ in range(3)]
    assert [runner.wait(90) for runner in runners] == [0, 0, 0]
    assert len(told := earlier.news()) == 3
    assert sorted(phone.texts) == sorted(told)
    with Context(wire(fw.environ), "terminal") as ctx:
        assert heartbeat.status(ctx) == "cron"


def test_kill_9_at_every_write_loses_and_doubles_nothing(fw, earlier):
    set_up_three(earlier)
    done = subprocess.run(
        [sys.executable, "-c", DIE_AT], env=fw.environ, capture_output=True, text=True, timeout=120
    )
    assert int(done.stdout) > 5, done.stderr
    assert sorted(
        text.split("'")[1] if "reminder" in text else text[:8] for text in earlier.news()
    ) == [
        "Watch w1",
        "bins",
        "tablets",
    ]


def test_kill_9_during_a_send_is_the_one_case_of_a_repeat(fw, earlier, phone):
    fw.environ["FAIRWEATHER_NOTIFY"] = phone.url
    earlier.add("tablets", "in 30 minutes")
    phone.may_reply.clear()
    with fw.start("run", "--quiet") as runner:
        reached = phone.reached.wait(60)
        runner.kill()
    assert reached
    phone.may_reply.set()
    forget_the_hint(earlier)
    assert heartbeat.NOTHING_RUNS in fw("add call Mom tomorrow at 5pm").stdout
    assert fw.json("run", "--once")["data"] == {"notices": []}
    assert phone.texts == earlier.news() * 2
