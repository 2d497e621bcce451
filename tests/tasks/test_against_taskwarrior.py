"""The same tasks and the same typed filters, here and in a real Taskwarrior."""

import json
import random
import subprocess
import uuid
from datetime import date, datetime, timedelta

import pytest

from fairweather.transfer.actions import Choices, import_file
from tests.support.clock import TurnedClock
from tests.support.needs import program
from tests.support.users import User, environment

# No name begins another, since Taskwarrior matches a project by its first letters.
PROJECTS = ("home", "home.garden", "home.kitchen", "work", "work.admin", "car")
TAGS = ("phone", "laptop", "errand")
WORDS = ("invoice", "tiles", "ladder", "parcel")


def day(pick):
    """Never within a day of today, so that midnight can pass during the test."""
    return date.today() + timedelta(pick.choice([-1, 1]) * pick.randint(2, 20))


def some_tasks(pick):
    tasks = []
    for number in range(120):
        earlier = [task["uuid"] for task in tasks]
        optional = {
            "project": pick.choice(PROJECTS),
            "priority": pick.choice("HML"),
            "tags": pick.sample(TAGS, pick.randint(1, 2)),
            "depends": pick.sample(earlier, min(len(earlier), 2)),
            **{name: f"{day(pick):%Y%m%d}T000000Z" for name in ("due", "wait", "scheduled")},
        }
        task = {name: value for name, value in optional.items() if value and pick.random() < 0.45}
        task |= {"uuid": str(uuid.UUID(int=pick.getrandbits(128), version=4)), "status": "pending"}
        task |= {"description": f"{pick.choice(WORDS)} {number}", "entry": "20200101T000000Z"}
        if pick.random() < 0.15:
            task |= {"status": "completed", "end": "20200201T000000Z"}
        tasks.append(task)
    return tasks


def a_filter(pick, depth=2):
    if depth and pick.random() < 0.7:
        joint = pick.choice([" and ", " or "])
        return f"( {joint.join(a_filter(pick, depth - 1) for _ in range(2))} )"
    return pick.choice(
        [
            f"project:{pick.choice(PROJECTS)}",
            f"project.not:{pick.choice(PROJECTS)}",
            f"priority:{pick.choice('HML')}",
            pick.choice("+-") + pick.choice(TAGS),
            pick.choice("+-") + pick.choice(["BLOCKED", "WAITING", "BLOCKING"]),
            pick.choice("+-") + pick.choice(["BLOCKED", "WAITING", "OVERDUE", "TAGGED"]),
            f"due.{pick.choice(['before', 'after'])}:{day(pick)}",
            f"{pick.choice(['due', 'project', 'priority'])}.{pick.choice(['none', 'any'])}:",
            f"/{pick.choice(WORDS)}/",
        ]
    )


@pytest.mark.slow
def test_two_hundred_filters_find_the_same_open_tasks(tmp_path):
    pick, environ = random.Random(14), environment(tmp_path / "ours") | {"TZ": "UTC"}
    (tmp_path / "rc").write_text(f"data.location={tmp_path}/theirs\nverbose=nothing\n")
    (file := tmp_path / "tasks.json").write_text(json.dumps(some_tasks(pick)))

    def taskwarrior(*words):
        command, env = [program("task"), *words], environ | {"TASKRC": str(tmp_path / "rc")}
        return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout

    taskwarrior("import", str(file))
    user = User(environ, TurnedClock(datetime.now().isoformat(), "UTC"))
    import_file(user.wiring, file, Choices(), lambda *_: None)
    sizes = set()
    for _ in range(200):
        # A list hides what is deferred unless its filter speaks of that.
        words = f"{a_filter(pick)} and ( +WAITING or -WAITING )"
        theirs = json.loads(taskwarrior(*words.split(), "export"))
        user.say(f"list {words}")
        ours = user.do("tasks.list", **user.agent.memory.last_calls[0].args | {"all": True})
        wanted = {task["description"] for task in theirs if task["status"] != "completed"}
        assert {task["title"] for task in ours.data["tasks"]} == wanted, words
        sizes.add(len(wanted))
    assert len(sizes) > 30
