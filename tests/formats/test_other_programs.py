"""Files as other programs write them, and dependencies and deferrals in every format."""

import io
import json
import zipfile
from datetime import date

import pytest

from fairweather.core.errors import FairweatherError
from fairweather.formats.files import FORMATS
from tests.support.users import titles

GOOGLE = {
    "kind": "tasks#taskLists",
    "items": [
        {
            "title": "Home",
            "items": [
                {"id": "a", "title": "Bleed radiators", "due": "2027-10-10T00:00:00Z"},
                {"id": "b", "title": "Find key", "status": "completed", "parent": "a"},
                {"id": "c", "title": "Old", "deleted": True},
            ],
        }
    ],
}
TODOIST = "TYPE,CONTENT,PRIORITY,INDENT,DATE\ntask,{},1,1,\n"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_planned_and_deadline_columns_are_read_and_the_rest_named(here):
    sheet = "title,planned_date,deadline_date,Cost,Empty\nroof,2027-02-01,2027-03-01,90,\n"
    reply = here.read("a.csv", sheet)
    assert (here["roof"].start, here["roof"].due) == (date(2027, 2, 1), date(2027, 3, 1))
    assert "Not read: 'Cost'." in reply.text
    assert titles(here.user.say("view")) == ["roof"]


def test_joined_headings_and_decorated_states(here):
    here.read(
        "a.csv", "Done,DueDate,TaskName\n✅ COMPLETED,,a\nDone ✅,,b\n⏳ To do,2027-02-01,c\n"
    )
    assert [(task.done, task.due) for task in here.tasks] == [
        (True, None),
        (True, None),
        (False, date(2027, 2, 1)),
    ]


def test_ticktick_with_no_zone(here):
    heading = "List Name,Title,Due Date,Is All Day,Timezone,Reminder\n"
    rows = "a,day,2027-02-09T23:00:00+0000,true,,\na,call,2027-02-10T15:00:00+0000,false,,-PT30M\n"
    here.read("a.csv", heading + rows)
    assert (here["day"].due, here["call"].reminders) == (date(2027, 2, 10), [30])


def test_a_taskwarrior_copy_with_no_template_comes_once(here):
    here.read("a.json", json.dumps([{"uuid": "1", "description": "a", "parent": "2"}]))
    assert here.titles == ["a"]


def test_only_wait_and_a_threshold_hide_a_task(here):
    starts = [
        {"uuid": name, "description": name, name: "20270601T000000Z"}
        for name in ("wait", "scheduled")
    ]
    here.read("a.json", json.dumps(starts))
    here.read("todo.txt", "threshold t:2027-06-01\n")
    here.read("a.ics", "BEGIN:VTODO\nUID:p\nSUMMARY:phone\nDTSTART:20270601T090000\nEND:VTODO\n")
    assert titles(here.user.say("view")) == ["scheduled", "phone"]


def test_every_two_working_days_and_a_hidden_line(here):
    reply = here.read("todo.txt", "stretch due:2027-01-13 rec:+2b\nh:1\n+shed h:1\n")
    assert (here.titles, "hidden" in reply.text) == (["stretch"], True)
    days = [here.user.say("complete stretch").data["tasks"][0]["due"][-2:] for _ in range(5)]
    assert days == ["15", "19", "21", "25", "27"]
    assert "rec:+2b" in here.export("todotxt")[0]


def test_a_todoist_backup_has_a_project_for_each_file(here):
    backup = zipped({"Home [12].csv": TODOIST.format("sweep"), "Work.csv": TODOIST.format("sweep")})
    here.read("backup.zip", backup)
    assert [task.project for task in here.tasks] == ["Home", "Work"]
    assert here.read("backup.zip", backup).data["imported"] == 0


def test_a_zip_is_held_to_the_size_limit(here, monkeypatch):
    monkeypatch.setattr("fairweather.formats.archives.MAX_BYTES", 1000)
    with pytest.raises(FairweatherError, match="unpacks to over"):
        here.read("a.zip", zipped({"a.csv": TODOIST.format("a" * 2000)}))


@pytest.mark.parametrize(
    "content",
    [json.dumps(GOOGLE), zipped({"Takeout/Tasks/Tasks.json": json.dumps(GOOGLE)})],
    ids=["json", "zip"],
)
def test_google_tasks(here, content):
    assert "deleted in Google Tasks" in here.read("takeout", content).text
    first, second = here.tasks
    assert (first.project, first.due, first.done) == ("Home", date(2027, 10, 10), False)
    assert (second.done, second.parent) == (True, first.id)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("board.json", '{"name":"B","cards":[{"name":"a","badges":{"description":false}}]}'),
        ("board.json", '{"name":"B","lists":[],"cards":[]}'),
        ("plans.org", "* TODO call\n- [ ] first\n"),
        ("plans.txt", "#+TITLE: Plans\n* TODO call\n"),
        ("book.xlsx", zipped({"xl/workbook.xml": "<a/>"})),
        ("cut.zip", zipped({"a.csv": TODOIST})[:40]),
    ],
    ids=range(6),
)
def test_a_format_that_we_do_not_read_is_refused(here, name, content):
    with pytest.raises(FairweatherError) as refusal:
        here.read(name, content)
    assert "--format" not in str(refusal.value)
    assert here.tasks == []


@pytest.mark.parametrize("name", FORMATS)
def test_dependencies_and_deferrals_come_back(here, new_folder, name):
    here.user.do(
        "tasks.add", title="tile", start="March", when="April", reminders=["1 week", "1 day"]
    )
    here.user.do("tasks.add", title="order")
    here.user.do("tasks.add", title="part", parent="t1")
    here.user.do("tasks.edit", ids=["t1"], blocked_by=["t2"], gap="2 days", remind_every="1 hour")
    text, lost = here.export(name)
    (there := new_folder()).read("file", text, format=name)
    tile = there["tile"]
    assert (tile.blocked_by, there["part"].parent) == ((there["order"].id,), tile.id)
    assert tile.deferred != ("deferrals" in lost)
    assert (tile.blockers == {there["order"].uid: 2880}) != ("the gap" in lost)
    assert ((tile.reminders, tile.remind_every) == ([10080, 1440], 60)) != ("reminders" in lost)


def test_obsidian_ids_link_within_and_across_notes_and_a_loop_is_cut(here):
    reply = here.read("a.md", "- [ ] a 🆔 one ⛔ two\n- [ ] b 🆔 two ⛔ one\n")
    here.read("b.md", "- [ ] c ⛔ one\n")
    assert "made a loop" in reply.text
    assert [task.blocked_by for task in here.tasks] == [(2,), (), (1,)]


def test_saved_views_are_in_the_backup(here, new_folder):
    here.user.do("tasks.save_view", name="calls", listing={"tag": "phone", "sort": "priority"})
    (there := new_folder()).read("a.json", here.export("json")[0])
    assert there.user.do("tasks.views").data == here.user.do("tasks.views").data
    assert "left out" in there.read("b.json", '{"tasks":[],"views":[{"name":1},7]}').text


def test_google_tasks_saved_again_by_another_program(here):
    text = json.dumps(GOOGLE, sort_keys=True).replace("10T00:00:00Z", "09T20:00:00-04:00")
    here.read("Tasks.json", text)
    assert here["Bleed radiators"].due == date(2027, 10, 10)
