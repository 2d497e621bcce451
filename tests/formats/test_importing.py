"""What every import promises, whatever the format."""

import json

import pytest

from fairweather.core.errors import FairweatherError
from fairweather.core.settings import UNITS
from fairweather.formats.files import FORMATS, MAX_BYTES
from fairweather.interfaces.commands.launch import launch
from fairweather.interfaces.terminal.progress import Progress
from fairweather.places.resolve import resolve
from fairweather.transfer.planning import MOST_PLANNED
from tests.support.users import User, environment

LIST = "milk\nmilk\n(A) call Sam tomorrow due:2027-02-01\n"


def test_again_adds_nothing_but_repeated_lines_are_kept(here):
    here.read("todo.txt", LIST)
    assert here.titles == ["milk", "milk", "call Sam tomorrow"]
    here.user.do("tasks.edit", ids=["t1"], title="oat milk")
    here.user.do("tasks.remove", ids=["t3"])
    again = here.read("todo (1).txt", LIST.replace("\n", "\r\n") + "milk").data
    assert (again["imported"], again["already_here"], again["deleted_here"]) == (1, 2, 1)
    assert here.read("todo.txt", LIST, deleted=True).data["imported"] == 1


@pytest.mark.parametrize("name", FORMATS)
def test_our_own_export_is_known_after_edits(here, name):
    here.add(title="milk")
    text = here.export(name)[0]
    here.user.do("tasks.edit", ids=["t1"], title="oat milk")
    here.read("file", text), here.read(f"tasks.{name}", text)
    assert here.titles == ["oat milk"]


def test_one_undo_reverses_it_and_it_can_then_be_done_again(here):
    here.add(title="mine")
    for _ in range(2):
        here.read("list.md", "- [ ] a\n  - [ ] b\n")
        assert here["b"].parent == here["a"].id
        assert "Imported 2 tasks" in here.user.do("history.undo").text
        assert here.titles == ["mine"]


def test_a_dry_run_changes_nothing(here):
    result = here.read("todo.txt", LIST, dry_run=True)
    assert result.text.startswith("Would import 3 tasks") and "call Sam" in result.text
    assert here.tasks == here.query("SELECT * FROM requests") == []


def test_a_backup_restores_everything_but_secrets(new_folder):
    here, there = new_folder(), new_folder()
    here.user.do("settings.set", name="place", value="London")
    here.user.do("tasks.add", title="gone")
    here.user.do("tasks.remove", ids=["t1"])
    here.user.do("tasks.add", title="bins", when="every monday")
    here.user.do("tasks.complete", ids=["t2"])
    here.user.do("learned.place", words="the office", place="Reading")
    here.user.do("learned.comfort", feeling="hot", degrees="28")
    here.user.do("watches.add", action="weather.get", args={"place": "Paris"}, when="daily at 7am")
    with here.user.context() as ctx, ctx.journal.writing():
        trip = {"first_day": "2027-03-01", "last_day": "2027-03-04"}
        ctx.journal.insert("trips", trip | {"place": resolve(ctx, "Lisbon").place.ref})
        ctx.settings.store("notify", "json://secret@localhost")
    text = here.export("json")[0]
    backup = json.loads(text)
    assert "secret" not in text and backup["tasks"][0]["occurrences"]
    assert [len(backup[part]) for part in ("watches", "learned", "trips", "settings")] == [
        1,
        2,
        1,
        1,
    ]

    there.read("backup.json", text, dry_run=True)
    empty = there.export("json")[0]
    assert "London" not in empty and "Paris" not in empty
    there.read("backup.json", text)
    assert json.loads(there.export("json")[0]) == backup
    assert there.read("backup.json", text).text.startswith("Imported 0 tasks from")
    there.user.do("history.undo")
    assert there.export("json")[0] == empty
    there.read("backup.json", text)
    assert json.loads(there.export("json")[0]) == backup


def test_a_backup_never_takes_an_id_or_a_setting_that_is_in_use(here):
    here.add(title="mine")
    here.user.do("settings.set", name="units", value="metric")
    tasks = [{"id": "t1", "title": "a"}, {"id": "t2", "title": "b", "parent": "t1"}]
    settings = {"units": "imperial", "open_meteo_url": "http://127.0.0.1:9"}
    result = here.read("b.json", json.dumps({"tasks": tasks, "settings": settings}))
    assert (here["mine"].id, here["b"].parent) == (1, here["a"].id)
    assert "not one that a backup may set" in result.text
    with here.user.context() as ctx:
        assert (ctx.settings.get(UNITS), ctx.settings.stored("open_meteo_url")) == ("metric", None)


@pytest.mark.parametrize(
    "fields",
    [
        {"due": "0001-01-01T00:00:00+14:00"},
        {"due": "9999-12-31"},
        {"due": "2027-01-15T10:00:00Z", "due_zone": "../etc"},
        {"due": 5},
        {"repeat": "FREQ=SOMETIMES"},
        {"repeat": "FREQ=DAILY;UNTIL=00010101T000000Z"},
        {"priority": True},
        {"tags": [1]},
        {"notes": {}},
        {"duration": 10**30},
        {"parent": "t1"},
        {"parent": "t9"},
        {"weather": "when pigs fly"},
        {"planned": {"start": "2027-01-15"}},
        {"slot_wishes": {"rejected": [["x"]]}},
        {"extras": {"ical": {"lines": ["END:VTODO"]}}},
        {"occurrences": [{"due": "soon"}]},
    ],
    ids=str,
)
def test_one_unreadable_field_is_reported_and_the_task_imported(here, fields):
    result = here.read("t.json", json.dumps({"tasks": [{"id": "t1", "title": "a"} | fields]}))
    assert [problem["skipped"] for problem in result.data["problems"]] == [False]
    assert here.user.do("tasks.list").data["total"] == 1


def test_text_that_sqlite_cannot_hold_is_replaced(here):
    here.read("t.json", r'[{"title": "a\ud800b\u0000 \ud83d\ude00"}]')
    assert here.titles == ["a\ufffdb\ufffd 😀"]


def test_a_problem_in_json_is_numbered_by_its_task(here):
    text = '{"version": 1, "tasks": [{"title": "a\\u00e9", "done": false}, 12345, {"title": "b"}]}'
    assert "Task 2 left out: '12345'" in here.read("t.json", text).text
    assert here.titles == ["aé", "b"]


def chain(length):
    return json.dumps([{"id": f"t{n + 1}", "title": "a", "parent": f"t{n}"} for n in range(length)])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "café".encode("cp1252"), "not UTF-8"),
        ("a.csv", "Title\nmilk".encode("utf-16"), "not UTF-8"),
        ("a.csv", "Title\nmilk".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", "Amount,Shop\n1,2", "header row"),
        ("a.csv", 'Title,Notes\n"milk,\neggs,', "line 2 is never closed"),
        ("a.csv", "Title,Due\nmilk,04/03/2027", "'04/03/2027' on line 2 is ambiguous"),
        ("a.json", "", "is empty"),
        ("a.ics", "Title,Due", "not iCalendar"),
        ("a.md", "# Shop\n- milk", "has no tasks"),
        ("a.html", "<html>", "--format"),
        ("a.json", '{"tasks": [{"title": "a"},\n{"tit', "Line 2 is not valid JSON"),
        ("a.json", '{"name": "a"}', "no list called 'tasks'"),
        ("a.json", '{"version": 2, "tasks": []}', "newer"),
        ("a.ics", "BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:a", "no END line"),
        ("a.json", "[" * 100_000, "over 100 deep"),
        ("a.json", '[{"a":' + "[" * 101 + "]" * 101 + "}]", "over 100 deep"),
        ("a.json", chain(101), "over 100 deep"),
        ("a.ics", "BEGIN:VTODO\n" * 101, "over 100 deep"),
        ("a.md", "".join(f"{'  ' * n}- [ ] a\n" for n in range(101)), "over 100 deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause_and_changes_nothing(here, name, content, cause):
    with pytest.raises(FairweatherError, match=cause):
        here.read(name, content)
    assert here.tasks == []


def test_lines_with_the_same_fault_are_named_together(here):
    rows = "".join(f"{n},{'soon' if n != 5 else ''}\n" for n in range(2, 8))
    result = here.read("a.csv", f"Title,Due\n{rows}x,,y\n")
    assert result.text.splitlines()[1:] == [
        "Lines 2-4, 6-7: due 'soon' is not a date.",
        "Line 8: 'y' has no column. Does a ',' need quotes?",
    ]
    assert len(result.data["problems"]) == 6


def test_progress_is_only_for_a_long_job(capsys):
    seconds = iter([100, 101, 109, 109, 110, 115, 121])
    progress = Progress(lambda: next(seconds))
    for share in (0.1, 0.2, 0, 1, 0.3, 0.4, 0.5):
        progress("Saving", share)
    assert capsys.readouterr().err == "Saving... 30%\nSaving... 50%\n"


@pytest.mark.parametrize("count", [1, MOST_PLANNED + 1])
def test_a_weather_task_is_planned_as_it_arrives(tmp_path, clock, standin, capsys, count):
    standin.follow(clock)
    user = User(environment(tmp_path / "fw", standin.url) | {"FAIRWEATHER_PLACE": "London"}, clock)
    (file := tmp_path / "a.csv").write_text("Title,Weather\n" + "mow,above -40 degrees\n" * count)
    assert launch(user.wiring, ["import", str(file)], False) == 0
    said, slot = capsys.readouterr().out, user.do("tasks.list").data["tasks"][0]["planned"]
    if count == 1:
        assert slot and "'mow': Planned for" in said
    else:
        assert not slot and f"will plan the {count:,} weather tasks" in said
    assert f"Imported {count:,} task" in user.do("history.undo").text


def test_the_limits_themselves(here):
    assert here.read("a.json", chain(100)).data["imported"] == 100
    with (here.path / "large.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(FairweatherError, match="over 100 MB"):
        here.take(here.path / "large.txt")


def test_the_command(fw, tmp_path):
    (tmp_path / "todo.txt").write_text("café ☕ due:2027-02-01T17:00\n", "utf-8")
    assert fw.json("import", tmp_path / "todo.txt")["data"]["imported"] == 1
    exported = fw("export", "--format", "markdown", LANG="C", PYTHONIOENCODING="ascii")
    assert "- [ ] café ☕" in exported.stdout
    assert "times of day (1 task)" in exported.stderr
    assert fw.json("export")["tasks"][0]["title"] == "café ☕"
    for words, cause in (
        (["tasks.csv"], "no file called 'tasks.csv'"),
        (["my", "tasks.csv"], "quote"),
    ):
        failed = fw("import", *words)
        assert (failed.returncode, cause in failed.stderr) == (1, True)
    assert "Imported 1 task" in fw("import", "-", input="- [ ] piped").stdout
