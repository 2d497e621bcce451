"""Export then import keeps all that a format can hold, and names the rest."""

import csv
import io
import json
import random
import re
import subprocess
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest

from fairweather.formats.files import FORMATS
from fairweather.formats.ical.reader import read_task
from fairweather.formats.ical.writer import write_task
from fairweather.tasks import moments
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Recurrence, Slot, Task
from tests.support.needs import program

LONDON = ZoneInfo("Europe/London")
# Each is syntax in one format or another.
WORDS = r"""x (A) 2027-03-04 +plus @at due:2027-01-01 due:never t:x rec:1w id:1 p:1 pri:B \+b \ \\
#hash \#b #task 📅 🔁 every 🔺 ⏬ 🆔 ^fw0123456789abcd [due::2027-01-01] (priority::high) [x] - *
=1+1 '=2 ' " , ; ;=3 \n \, <b> <!-- ``` > BEGIN:VTODO café 日本語 ☕ tomorrow 10:30 {} milk 1."""
RULES = ["FREQ=DAILY", "FREQ=WEEKLY;INTERVAL=2", "FREQ=MONTHLY;INTERVAL=3", "FREQ=YEARLY"]
RULES += ["FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"]
COMMON = {"title", "project", "tags", "priority", "parent", "done", "due", "start", "repeat"}
RICH = {"notes", "weather", "duration", "remind_before", "created_at", "done_at", "uid"}
HELD = {
    "json": {*Task._fields} - {"changed_at"},
    "ical": COMMON | RICH | {"planned"},
    "csv": COMMON | RICH,
    "taskwarrior": COMMON | {"notes", "created_at", "done_at", "uid"},
    "markdown": COMMON | {"notes"},
    "todotxt": COMMON,
}


def made_up(pick, earlier):
    def maybe(value, chance=0.5):
        return value if pick.random() < chance else None

    def words():
        return " ".join(pick.choices(WORDS.split(), k=pick.randint(1, 7)))

    def moment():
        at = datetime(2027, 1, 1, pick.randint(3, 22), 30) + timedelta(pick.randrange(500))
        zone = ZoneInfo(pick.choice(["UTC", "Asia/Kolkata", "Europe/London", "America/Chicago"]))
        return pick.choice([at.date(), at, at.replace(tzinfo=zone)])

    stamp = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=pick.randrange(10**7))
    due, done_at = maybe(moment(), 0.8), maybe(stamp + timedelta(1), 0.25)
    repeat = due and not done_at and Recurrence(pick.choice(RULES), due, pick.random() < 0.3)
    return {
        "title": f"{words()} {len(earlier)} {words()}",
        "notes": maybe(f"{words()}\n\n- [ ] {words()}\n  {words()}\n{words()}") or "",
        "project": maybe(pick.choice(["Home", "wörk/2027", "a-b"])),
        "tags": tuple(pick.sample(["errand", "Phone", "été", "b2"], pick.randint(0, 3))),
        "priority": pick.randint(1, 4),
        "parent": maybe(pick.choice(earlier or [None]), 0.3),
        "due": due,
        "start": maybe(moment(), 0.3),
        "repeat": maybe(repeat or None, 0.4),
        "weather": maybe({"words": "when it's dry, above 60", "imperial": True}, 0.2),
        "duration": maybe(pick.randint(1, 500), 0.3),
        "remind_before": due and maybe(pick.randint(1, 5000), 0.3),
        "planned": None if done_at else maybe(Slot(stamp, stamp + timedelta(hours=1)), 0.2),
        "snoozed_until": maybe(stamp, 0.1),
        "slot_wishes": maybe({"rejected": [["2027-01-02T00:00:00Z", "2027-01-03T00:00:00Z"]]}, 0.1),
        "created_at": stamp,
        "done_at": done_at,
    }


def fill(folder, seed, count=80):
    pick, ids = random.Random(seed), []
    with folder.user.context() as ctx, ctx.journal.writing():
        for _ in range(count):
            ids.append(TaskStore(ctx).insert(made_up(pick, ids)))


def as_held(tasks, name):
    titles = {task.id: task.title for task in tasks}

    def when(moment):
        if not moment or name in ("json", "ical", "csv"):
            return moment and moments.to_text(moment)
        if name == "taskwarrior":
            return moments.begins(moment, LONDON).timestamp()
        return moments.local_day(moment, LONDON)

    def held(task):
        fields = {field: getattr(task, field) for field in HELD[name]}
        mode = task.repeat and task.repeat.from_completion and name != "taskwarrior"
        repeat = task.repeat and (task.repeat.rule, when(task.repeat.anchor), mode)
        timing = {"due": when(task.due), "start": when(task.start), "repeat": repeat}
        return fields | timing | {"parent": titles.get(task.parent)}

    return {task.title: held(task) for task in tasks}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", FORMATS)
def test_all_that_the_format_holds_comes_back(new_folder, name, seed):
    here, there = new_folder(), new_folder()
    fill(here, seed)
    text, losses = here.export(name)
    result = there.read("file", text)
    assert (result.data["format"], result.data["problems"]) == (name, [])
    before, after = as_held(here.tasks, name), as_held(there.tasks, name)
    for title in before:
        assert after.get(title) == before[title]
    assert len(there.tasks) == len(before)
    for field, words in (
        ("notes", "notes"),
        ("weather", "conditions"),
        ("planned", "planned slots"),
    ):
        assert (words in losses) == (field not in HELD[name])
    assert here.read("file", text).data["imported"] == 0
    assert here.read("file", there.export(name)[0]).data["imported"] == 0


def test_real_taskwarrior_accepts_the_export_and_gives_it_back(new_folder, tmp_path):
    here, there = new_folder(), new_folder()
    fill(here, 7, count=40)
    (tmp_path / "taskrc").write_text(f"data.location={tmp_path}\nhooks=off\nconfirmation=off\n")
    environ = {"TASKRC": str(tmp_path / "taskrc"), "TZ": "Europe/London", "HOME": str(tmp_path)}

    def task(*words, text=None):
        command = [program("task"), "rc.recurrence=off", *words]
        done = subprocess.run(
            command, input=text, env=environ, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    task("import", text=here.export("taskwarrior")[0])
    there.read("back.json", task("export"))
    before, after = as_held(here.tasks, "taskwarrior"), as_held(there.tasks, "taskwarrior")
    for fields in (*before.values(), *after.values()):
        fields["tags"] = sorted(fields["tags"])
    assert after == before


def test_the_icalendar_library_reads_the_export(here):
    fill(here, 5, count=30)
    text = here.export("ical")[0]
    calendar = icalendar.Calendar.from_ical(text)
    assert calendar.get_missing_tzids() <= {"UTC"}
    assert max(len(line.encode()) for line in text.split("\r\n")) <= 75
    for task, todo in zip(here.tasks, calendar.walk("VTODO"), strict=True):
        assert (todo.errors, todo.decoded("DUE", None)) == ([], task.due)
        if "DUE" in todo and "DTSTART" in todo:
            assert todo.decoded("DTSTART") <= todo.decoded("DUE")


def test_no_exported_cell_is_a_formula(here):
    fill(here, 4)
    here.read("more.csv", "Title,=HEADING()\nthing,@SUM(1)\n")
    text = here.export("csv")[0]
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "@SUM", "+"))]


@pytest.mark.parametrize("name", FORMATS)
def test_control_characters_never_reach_the_output(here, name):
    here.add(title="title", notes="a\x1b[2Jb\x9b\u202ec\x07")
    text, losses = here.export(name)
    assert not re.search("[\x1b\x9b\u202e\x07]", text)
    if name == "json":
        assert json.loads(text)["tasks"][0]["notes"] == here.tasks[0].notes
    elif name != "taskwarrior":
        assert "control characters" in losses or "notes" in losses


@pytest.mark.parametrize(
    ("name", "lost"),
    [
        ("todotxt", ["times of day", "repeats of this kind", "spaces and signs"]),
        ("taskwarrior", ["repeats of this kind", "spaces and signs"]),
        ("markdown", ["times of day", "the end of a repeat", "spaces and signs"]),
    ],
)
def test_what_is_only_approximated_is_named(here, name, lost):
    due = datetime(2027, 1, 29, 17)
    repeat = Recurrence("FREQ=MONTHLY;BYDAY=-1FR;COUNT=3", due)
    here.add(title="pay", due=due, repeat=repeat, tags=("deep work",))
    assert [words for words in lost if words not in here.export(name)[1]] == []


def edited_on_a_phone(task, clock, *replacements):
    text = write_task(task, None, LONDON).replace("\r\n ", "")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return read_task(text, clock.now(), LONDON).fields


def test_a_series_keeps_its_anchor_when_another_app_moves_it_on(here, clock):
    repeat = Recurrence("FREQ=MONTHLY", date(2027, 1, 31))
    task = here.add(title="rent", due=date(2027, 2, 28), repeat=repeat)
    assert edited_on_a_phone(task, clock, ("DATE:20270228", "DATE:20270331"))["repeat"] == repeat
    moved = edited_on_a_phone(task, clock, ("DATE:20270228", "DATE:20270305"))
    assert moved["repeat"].anchor == date(2027, 3, 5)


def test_the_planned_slot_is_shown_but_never_becomes_the_start_or_a_note(here, clock):
    slot = Slot(datetime(2027, 1, 16, 10, tzinfo=UTC), datetime(2027, 1, 16, 12, tzinfo=UTC))
    task = here.add(title="mow", notes="long grass", planned=slot)
    fields = edited_on_a_phone(
        task, clock, ("Sat 16 Jan 10:00-12:00", "Sat 16 Jan 10:00-12:00\\nrake")
    )
    assert (fields["start"], fields["notes"], fields["planned"]) == (None, "long grass\nrake", slot)
    fields = edited_on_a_phone(task, clock, ("London:20270116T10", "London:20270118T10"))
    assert fields["start"] == datetime(2027, 1, 18, 10, tzinfo=LONDON)


def test_another_apps_alarm_moves_with_the_task_and_goes_with_the_reminder(here):
    alarm = "BEGIN:VALARM\nX-ITS:own\nTRIGGER;VALUE=DATE-TIME:20270115T160000Z\nEND:VALARM"
    here.read("a.ics", f"BEGIN:VTODO\nSUMMARY:call\nDUE:20270115T170000Z\n{alarm}\nEND:VTODO")
    (task,) = here.tasks
    assert task.remind_before == 60
    assert "20270117T160000Z" in write_task(
        task._replace(due=task.due + timedelta(2)), None, LONDON
    )
    assert "X-ITS" not in write_task(task._replace(remind_before=None), None, LONDON)
