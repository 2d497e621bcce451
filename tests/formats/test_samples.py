"""Real files from other programs."""

import re
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import icalendar
import pytest

from fairweather.tasks.task import Recurrence
from tests.support.needs import shared

NEW_YORK, CHICAGO = ZoneInfo("America/New_York"), ZoneInfo("America/Chicago")


def sample(pattern):
    (path,) = shared("tasks/samples").glob(pattern)
    return path


def samples(pattern):
    paths = [
        path for path in sorted(shared("tasks/samples").glob(pattern)) if path.stem != "SOURCES"
    ]
    assert paths
    return paths


def faults(result):
    return [problem["reason"] for problem in result.data["problems"]]


def test_every_todo_txt_line_keeps_its_state_priority_and_due_day(new_folder):
    for path in samples("todotxt/*"):
        here = new_folder()
        here.take(path)
        lines = [line for line in path.read_text("utf-8").splitlines() if line[:1] not in "#"]
        for line, task in zip(lines, here.tasks, strict=True):
            due = re.search(r" due:(\S+)", line.replace("due:2014-02-32", ""))
            letter = re.match(r"(x (\S{10} )?)?\(([A-Z])\) ", line)
            assert task.done == line.startswith("x ")
            assert task.due == (due and date.fromisoformat(due[1]))
            assert task.priority == ({"A": 1, "B": 2}.get(letter[3], 3) if letter else 4)
            assert set(task.tags) >= set(re.findall(r"(?<!\S)@(\S+)", line))
            assert task.project == next(iter(re.findall(r"(?<!\S)\+(\S+)", line)), None)


def test_todo_txt_traps(here):
    here.take(sample("todotxt/topydo-ListCommandIcalTest.txt"))
    assert here["Bar"].parent == here["Baz key:value"].id
    assert here["Only a start date"].start == date(2015, 6, 6)
    assert {"13 + 29 = 42", "Drink beer @ home", "Foo Not@Context Not+Project"} <= {*here.titles}
    assert here["A completed item"].done_at.date() == date(2015, 6, 5)  # midnight, in summer time
    result = here.take(sample("todotxt/*dueDate_error.txt"))
    assert result.data["problems"] == [
        {"line": 4, "reason": "due '2014-02-32' is not a date", "skipped": False}
    ]
    assert here.titles[-2].endswith("due:2014-02-32")


def test_a_taskwarrior_series_is_one_task_on_its_intended_day(here):
    result = here.take(sample("taskwarrior/*.json"), zone=NEW_YORK)
    repeats = {task.title: (task.due, task.repeat.rule) for task in here.tasks if task.repeat}
    assert repeats == {
        "Pay rent": (date(2026, 10, 31), "FREQ=MONTHLY"),
        "Put bins out": (date(2026, 11, 2), "FREQ=WEEKLY;UNTIL=20270101"),
        "Stand-up": (
            datetime(2026, 11, 2, 9, 30, tzinfo=NEW_YORK),
            "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
        ),
        "Change filter": (date(2026, 11, 1), "FREQ=MONTHLY;INTERVAL=3"),
        "Water ferns": (date(2026, 11, 1), "FREQ=DAILY;INTERVAL=3"),
        "Insurance": (date(2027, 2, 28), "FREQ=YEARLY"),
        "Timesheet": (date(2026, 10, 30), "FREQ=WEEKLY;INTERVAL=2"),
    }
    assert here.query("SELECT due, skip_reason IS NULL FROM occurrences") == [
        ("2026-10-26", True),
        ("2026-10-29", False),
    ]
    assert (result.data["imported"], result.data["finished"], len(faults(result))) == (19, 1, 2)
    assert not any(task.parent for task in here.tasks)
    paint, fence = here["Buy fence paint"], here["Paint the fence"]
    assert (paint.due, paint.start, paint.priority) == (date(2026, 10, 23), None, 1)
    assert (paint.project, paint.tags) == ("Home.Garden", ("errand", "shop"))
    assert fence.start == datetime(2026, 10, 24, 10, tzinfo=NEW_YORK)
    assert fence.notes.endswith("a?b=1&c=2\nNeeds 6 dry hours")
    assert here["Dentist"].due == datetime(2026, 11, 5, 14, 30, tzinfo=NEW_YORK)
    assert here["Submit form"].due == date(2026, 11, 6)
    assert here["Learn cello"].start.year == 9999
    assert here["Read The 5th Wave due:never +notatag"].due is None
    assert '"cost":42.5' in here.export("taskwarrior")[0]


def test_every_todoist_row_keeps_its_priority_and_level_even_when_out_of_line(new_folder):
    for path in samples("todoist/*"):
        here = new_folder()
        here.take(path)
        rows = [row for row in path.read_text("utf-8").splitlines() if row.startswith("task,")]
        for row, task in zip(rows, here.tasks, strict=True):
            priority, level = (re.findall(r",(\d),(\d),", row) or [(4, 1)])[0]
            assert (task.priority, bool(task.parent)) == (int(priority), int(level) > 1)
            assert row.replace('"', "").startswith(f"task,{task.title}")
            assert not row.partition(task.title)[2].startswith(", ")
            assert (task.project, task.due) == (path.stem, None)
            assert task.tags == tuple(re.findall(r" @([\w-]+)", row))


def test_every_vtodo_agrees_with_the_icalendar_library_and_goes_back_whole(new_folder):
    for path in samples("vtodo/*"):
        here = new_folder()
        here.take(path)
        (task,) = here.tasks
        todo, *overrides = icalendar.Calendar.from_ical(path.read_bytes()).walk("VTODO")
        assert (task.uid, task.title) == (todo["UID"], todo["SUMMARY"])
        assert (task.notes, task.done) == (todo.get("DESCRIPTION", ""), "COMPLETED" in todo)
        assert task.priority == [4, 1, 1, 1, 1, 2, 3, 3, 3, 3][todo.get("PRIORITY", 0)]
        assert bool(task.repeat) == ("RRULE" in todo)
        if not overrides:
            assert task.due == todo.decoded(
                "DTSTART" if task.repeat and "DUE" not in todo else "DUE", None
            )
        back = icalendar.Calendar.from_ical(here.export("ical")[0]).walk("VTODO")[0]
        for name in todo.keys() - {"DTSTAMP", "LAST-MODIFIED", "CREATED", "DUE", "DTSTART"}:
            if todo[name] != 0:
                assert back[name] == todo[name], (path.name, name)
        assert all(alarm in back.subcomponents for alarm in todo.subcomponents), path.name


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("apple-basic_due_date", {"start": None, "remind_before": None}),
        ("nextcloud-basic_due_date", {"created_at": datetime(2018, 4, 17, 16, 32, 3, tzinfo=UTC)}),
        ("*davx5-recurring-daily", {"start": date(2026, 2, 14), "tags": ("sync",)}),
        ("*reminder_before_end", {"remind_before": 15}),
        ("*reminder_before_start", {"remind_before": 60}),
        ("*reminder_after_end", {"remind_before": None}),
        ("*start_date_time", {"due": None, "start": datetime(2021, 1, 12, 11, tzinfo=CHICAGO)}),
        ("*completed_repeating_task", {"due": datetime(2020, 12, 21, 17, tzinfo=CHICAGO)}),
    ],
)
def test_vtodo_habits(here, name, expected):
    here.take(sample(f"vtodo/{name}.ics"))
    assert {field: getattr(here.tasks[0], field) for field in expected} == expected


def test_a_parent_may_come_from_another_file(here):
    here.take(sample("vtodo/*apple-simple-completed.ics"))
    here.take(sample("vtodo/*apple-subtask-related.ics"))
    assert here.tasks[1].parent == here.tasks[0].id


def test_every_checklist_line_keeps_its_state_and_due_day(new_folder):
    for path in samples("markdown/*"):
        here = new_folder()
        # The samples hold a loop and ids of no task on purpose.
        assert all("waits for" in each or "a loop" in each for each in faults(here.take(path)))
        lines = re.findall(r"^ *(?:[-*+]|\d\.) \[(.)\] (.*)", path.read_text("utf-8"), re.MULTILINE)
        for (status, text), task in zip(lines, here.tasks, strict=True):
            due = re.search(r"(?:📅|due::) ([\d-]+)", text)
            assert (task.done, task.tags) == (status in "xX-", ())
            assert bool(task.repeat) == ("every " in text.replace("of every", "") and not task.done)
            assert task.title in text and task.title.isascii() and "::" not in task.title
            if due or not task.repeat:
                assert task.due == (due and date.fromisoformat(due[1]))


@pytest.mark.parametrize("name", ["Tasks_Format", "Dataview_Format"])
def test_obsidian_fields(here, name):
    here.take(sample(f"markdown/*{name}.md"))
    levels = ("Highest", "High", "Medium", "Normal", "Low", "Lowest")
    assert [here[f"{level} priority"].priority for level in levels] == [1, 2, 3, 4, 4, 4]
    assert here["Has a start date"].start == date(2023, 4, 15)
    assert here["Is a recurring task"].repeat == Recurrence("FREQ=DAILY", date(2027, 1, 13), True)
    back = here.export("markdown")[0]
    for kept in (
        "⏬",
        "⏳ 2023-04-14",
        "❌ 2023-04-18",
        "🏁 delete",
        "⛔ dcf64c,0h17ye",
        "[-] #task",
    ):
        assert kept in back


def test_obsidian_repeats_and_nesting(here):
    here.take(sample("markdown/*Recurrence*"))
    rules = [task.repeat.rule.removeprefix("FREQ=MONTHLY;") for task in here.tasks if task.repeat]
    assert rules[:3] == ["BYMONTHDAY=25", "BYMONTHDAY=31", "BYMONTHDAY=-1"]
    here.take(sample("markdown/*rendering_sample.md"))
    assert here["grand grand child"].parent == here["child 2"].id
    assert (here["child 2"].notes, here["parent 2"].parent) == ("- non task grandchild", None)
