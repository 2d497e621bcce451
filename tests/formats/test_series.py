"""Repeats, as other programs count them."""

from datetime import date, datetime
from itertools import islice

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from fairweather.tasks.task import Recurrence


@pytest.mark.parametrize(
    ("rule", "anchor", "days"),
    [
        ("FREQ=MONTHLY", "2027-01-31", ["2027-01-31", "2027-02-28", "2027-03-31"]),
        ("FREQ=MONTHLY", "2027-01-30", ["2027-02-28", "2027-03-30", "2027-04-30"]),
        ("FREQ=YEARLY", "2028-02-29", ["2028-02-29", "2029-02-28", "2030-02-28"]),
    ],
)
def test_other_apps_neither_skip_february_nor_stick_on_the_28th(new_folder, rule, anchor, days):
    here, there = new_folder(), new_folder()
    repeat = Recurrence(rule, date.fromisoformat(anchor))
    here.add(title="rent", due=date.fromisoformat(days[0]), repeat=repeat)
    text = here.export("ical")[0]
    (todo,) = Calendar.from_ical(text).walk("VTODO")
    theirs = rrulestr(todo["RRULE"].to_ical().decode(), dtstart=todo["DTSTART"].dt)
    assert [str(each.date()) for each in islice(theirs, 3)] == days
    there.read("a.ics", text)
    assert there["rent"].repeat == repeat


@pytest.mark.parametrize("name", ["todotxt", "taskwarrior"])
def test_monthly_on_the_31st_is_a_simple_repeat(new_folder, name):
    here, there = new_folder(), new_folder()
    here.user.do("tasks.add", title="rent", when="every month on the 31st")
    there.read("file", here.export(name)[0])
    assert there["rent"].repeat == Recurrence("FREQ=MONTHLY", date(2027, 1, 31))


def series(*lines):
    return "\n".join(["BEGIN:VTODO", "UID:a", "SUMMARY:bins", *lines, "END:VTODO"])


@pytest.mark.parametrize(
    ("lines", "due", "following"),
    [
        (
            ["DUE;VALUE=DATE:20270114", "RRULE:FREQ=DAILY", "EXDATE:20270114,20270115,20270117"],
            "2027-01-16",
            "2027-01-18",
        ),
        (
            ["DUE;TZID=Asia/Tokyo:20270114T080000", "RRULE:FREQ=DAILY", "EXDATE:20270114T230000Z"],
            "2027-01-14 08:00:00+09:00",
            "2027-01-16 08:00:00+09:00",
        ),
        (
            ["DUE:20270114T080000", "RRULE:FREQ=HOURLY", "EXDATE:20270114T090000"],
            "2027-01-14 08:00:00",
            "2027-01-14 10:00:00",
        ),
    ],
)
def test_an_excluded_date_is_passed_over_and_goes_back(new_folder, lines, due, following):
    here, there = new_folder(), new_folder()
    assert here.read("a.ics", series(*lines)).data["problems"] == []
    there.read("backup.json", here.export("json")[0])
    for folder in (here, there):
        assert str(folder["bins"].due) == due
        folder.user.do("tasks.complete", ids=["t1"])
        assert str(folder["bins"].due) == following
    assert lines[2] in there.export("ical")[0]


def test_a_series_whose_last_date_is_excluded_is_over(here):
    here.read("a.ics", series("DUE:20270114T080000", "RRULE:FREQ=DAILY;COUNT=1", "EXDATE:20270114"))
    assert (here["bins"].done, here["bins"].due) == (True, datetime(2027, 1, 14, 8))


def with_dates(*lines):
    todo = ("BEGIN:VTODO", "UID:a", "SUMMARY:bins", *lines, "END:VTODO")
    return "\r\n".join(("BEGIN:VCALENDAR", *todo, "END:VCALENDAR", ""))


def dates_due(folder, most=4):
    task, dates = folder.user.do("tasks.show", ids=["t1"]).data["tasks"][0], []
    while not task["done"] and len(dates) < most:
        dates.append(task["due"][5:16])
        task = folder.user.do("tasks.complete", ids=["t1"]).data["tasks"][0]
    return dates


@pytest.mark.parametrize(
    ("lines", "dates"),
    [
        ("DUE;VALUE=DATE:20270201 RDATE;VALUE=DATE:20270310,20270205", "02-01 02-05 03-10"),
        (
            "DTSTART:20270201T090000 RRULE:FREQ=WEEKLY RDATE:20270203T180000,20270208T090000"
            " RDATE:20270210T090000 EXDATE:20270210T090000",
            "02-01T09:00 02-03T18:00 02-08T09:00 02-15T09:00",
        ),
        (
            "DTSTART:20270201T090000Z DUE:20270201T110000Z"
            " RDATE;VALUE=PERIOD:20270204T090000Z/PT2H RDATE;TZID=Europe/Paris:20270206T100000",
            "02-01T11:00 02-04T11:00 02-06T11:00",
        ),
    ],
)
def test_added_dates_are_followed_and_survive_an_export(new_folder, lines, dates):
    here, there = new_folder(), new_folder()
    here.read("a.ics", with_dates(*lines.split()))
    assert "on set dates" in here.user.say("show t1").text
    here.user.do("tasks.complete", ids=["t1"])
    there.read("b.ics", here.export("ical")[0])
    assert dates_due(here, 3) == dates_due(there, 3) == dates.split()[1:]
