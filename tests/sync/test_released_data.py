"""What version 0.1 stored, in its folder, its export and on a server, is found whole."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from tests.support.release import holds, released_export, run_released
from tests.support.users import Shell

REQUESTS = """\
I live in Leeds
use fahrenheit
add Renew the passport by 1 March 2031 #travel @post p1
add get photos taken under the passport
add a note to the passport: the old one is in the café's safe
add dentist 3 May 2031 at 2:30pm, remind me 30 minutes before
add pay rent on the last day of every month
complete the rent
add buy stamps
complete the stamps
add water the tomatoes every 2 days unless it rains
I'm in Lisbon 2 February 2031 to 5 February 2031
by the office I mean Reading
send me the brief at 7 on weekdays
warn me when frost is coming in Oslo
add cancel the milk
"""


def account(device):
    return {name: value for name, value in device.environ.items() if name != "FAIRWEATHER_PLACE"}


def export(fw):
    return json.loads(fw("export", "--format", "json").stdout)


@pytest.fixture
def old(released, tmp_path, laptop):
    """The variables of a folder that version 0.1 filled and synced."""
    environ = account(laptop) | {"FAIRWEATHER_DIR": str(tmp_path / "old")}
    run_released(released, environ, input=REQUESTS + "remove the milk\n")
    run_released(released, environ, "sync")
    with closing(sqlite3.connect(tmp_path / "old/fairweather.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    return environ


def without_version(backup):
    return {name: part for name, part in backup.items() if name != "version"}


def test_its_folder_opens_whole_and_its_undo_and_sync_go_on(released, old):
    before, fw = released_export(released, old), Shell(old)
    assert [len(before[part]) for part in ("tasks", "watches", "trips", "learned")] == [6, 2, 1, 1]
    assert holds(export(fw), without_version(before))
    nothing = {"added": 0, "changed": 0, "removed": 0}
    synced = fw.json("sync")["data"]
    assert (synced["sent"], synced["received"]) == (nothing, nothing)
    assert "cancel the milk" in fw("undo").stdout
    assert fw.json("sync")["data"]["sent"]["added"] == 1


def test_its_export_imports(released, old, fw, tmp_path):
    before = released_export(released, old)
    (file := tmp_path / "backup.json").write_text(json.dumps(before))
    del fw.environ["FAIRWEATHER_PLACE"]
    assert fw.json("import", file)["data"]["problems"] == []
    for watch in before["watches"]:
        del watch["schedule"]["since"]  # an imported watch owes no run from before its import
    assert holds(export(fw), without_version(before))


def test_a_device_that_still_runs_it_loses_nothing_of_a_new_ones(released, old, desktop):
    new, run_old = Shell(account(desktop)), partial(run_released, released, old)
    assert new("sync").returncode == 0
    requests = (
        "add book the plasterer",
        "add paint the kitchen after book the plasterer",
        "defer paint the kitchen until 1 September 2031",
        "add concert on 3 May 2031 at 9am, remind me 1 day before and 2 hours before",
    )
    assert [new(request).returncode for request in requests] == [0] * len(requests)
    new("sync")
    before = {task["title"]: task for task in export(new)["tasks"]}
    run_old("sync")
    run_old(
        input="add a note to the kitchen: eggshell\nmake the concert p2\nadd from the old one\n"
    )
    run_old("sync")
    assert new("sync").returncode == 0
    after = {task["title"]: task for task in export(new)["tasks"]}
    assert after.keys() == {*before, "from the old one"}
    assert after.keys() == {task["title"] for task in released_export(released, old)["tasks"]}
    kitchen, concert = after["paint the kitchen"], after["concert"]
    assert (kitchen["notes"], kitchen["start"]) == ("eggshell", "2031-09-01")
    assert kitchen["blocked_by"] == [after["book the plasterer"]["id"]]
    assert (concert["priority"], concert["reminders"]) == (2, [1440, 120])
    assert "paint the kitchen" not in new("view").stdout
