import os
import subprocess

import pytest

from fairweather.agent.extract.offering import offer_tasks
from fairweather.core.errors import FairweatherError
from tests.support.users import COMMAND

pytestmark = pytest.mark.slow  # each starts several processes

NOTE = "TODO: apples\n- [ ] bread by 3 May 2031\nCan you fetch the cheese?\n"
ALL = ["apples", "bread", "fetch the cheese"]


def titles(reply):
    return [task["title"] for task in reply["data"].get("tasks", ())]


def pose(user, text=NOTE):
    with user.context() as ctx:
        return user.agent.pose(offer_tasks(ctx, text).question)


@pytest.mark.parametrize(
    ("answer", "taken"),
    [
        ("yes", [0, 1, 2]),
        ("add them all", [0, 1, 2]),
        ("1 3", [0, 2]),
        ("yes, 3 and 1 please", [0, 2]),
        ("just the first two", [0, 1]),
        ("2", [1]),
        ("all but 2", [0, 2]),
        ("no", []),
        ("1 7", []),
        ("all but 7", []),
    ],
)
def test_only_those_accepted_are_added(user, answer, taken):
    pose(user)
    user.ask(answer)
    assert sorted(titles(user.say("view").to_json())) == [ALL[index] for index in taken]


def test_one_task_is_named_in_the_question(user):
    reply = pose(user, "Date: 4 Jan 2027\n\nTODO: pay rent tomorrow")
    assert "pay rent - due Tue 5 Jan, which has passed" in reply.text
    assert user.say("yes").data["tasks"][0]["due"] == "2027-01-05"


def test_what_is_proposed_can_be_added(user):
    pose(
        user,
        "- paint the shed when it's dry next week\nTODO: bins every monday\n- call Al Friday 2-3pm",
    )
    shed, bins, call = user.say("all").data["tasks"]
    assert (shed["start"], shed["due"], bins["due"]) == ("2027-01-18", "2027-01-24", "2027-01-18")
    assert (call["due"], call["duration"]) == ("2027-01-15T14:00:00+00:00", 60)


def test_too_many_tasks_are_refused_not_cut(user):
    with pytest.raises(FairweatherError, match="more than 200 tasks"):
        pose(user, "".join(f"TODO: item x{n}\n" for n in range(201)))


def test_the_next_command_answers_and_one_undo_takes_it_back(fw):
    asked = fw("extract", input=NOTE)
    assert asked.returncode == 2
    assert "2. bread - due Sat 3 May 2031" in asked.stdout
    assert titles(fw.json("1", "3")) == [ALL[0], ALL[2]]
    fw("undo")
    assert titles(fw.json("view")) == []


def test_yes_adds_a_files_tasks(fw, tmp_path):
    (note := tmp_path / "note.txt").write_text(NOTE, "utf-8-sig")
    reply = fw.json("extract", note, "--yes")
    assert (reply["ok"], reply["data"]["source"], titles(reply)) == (True, "rules", ALL)


def test_bad_input_is_named(fw):
    assert "limit of 1 MB" in fw("extract", input="x" * (2**20 + 1)).stderr
    assert "absent.txt" in fw("extract", "absent.txt").stderr


def test_piped_text_is_answered_at_the_terminal(fw):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    # A session's leader that opens a terminal takes it for its own, as a login does.
    script = f'exec <"$1"; printf %s "$2" | "{COMMAND}" extract'
    with subprocess.Popen(
        ["sh", "-c", script, "sh", os.ttyname(theirs), NOTE],
        env=fw.environ,
        stdout=theirs,
        start_new_session=True,
    ) as process:
        os.write(ours, b"remove everything\n2\n")
        assert process.wait(60) == 0
    os.close(theirs)
    os.close(ours)
    assert titles(fw.json("view")) == ["bread"]
