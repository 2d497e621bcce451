"""Planning around calendars."""

import random

import pytest

from fairweather.core.errors import FairweatherError
from fairweather.planner.calendars.addresses import read_addresses
from fairweather.planner.manifest import CALENDARS
from tests.planner.changing_calendar import ChangingCalendar
from tests.planner.skies import add, notices, run, slot
from tests.support.calendars import calendar, event
from tests.support.needs import shared

MORNING = ("20270116T080000Z", "20270116T130000Z")


def events(user, when):
    days = user.do("planner.agenda", when=when).data["days"]
    return [each for day in days for each in day["events"]]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ((), "16T13:00-14:00"),
        (("STATUS:TENTATIVE",), "16T13:00-14:00"),
        (("STATUS:CANCELLED",), "16T08:00-09:00"),
        (("TRANSP:TRANSPARENT",), "16T08:00-09:00"),
        (("X-MICROSOFT-CDO-BUSYSTATUS:FREE",), "16T08:00-09:00"),
    ],
)
def test_only_busy_events_block_time(user, sky, feed, more, expected):
    feed.body = calendar(event("Wedding", *MORNING, *more))
    add(user)
    assert slot(user) == expected


def test_a_whole_day_blocks_that_day_and_no_other(user, sky, feed):
    feed.body = calendar(["UID:a", "SUMMARY:Fair", "DTSTART;VALUE=DATE:20270116"])
    add(user)
    assert slot(user) == "17T08:00-09:00"


def test_a_new_clash_moves_the_slot_and_says_so_once(user, sky, feed, clock):
    add(user)
    feed.body = calendar(event("Wedding", *MORNING))
    for _ in range(2):
        clock.advance(minutes=16)
        run(user)
    (told,) = notices(user)
    assert "moved to Sat 16 Jan 13:00" in told
    assert "taken by 'Wedding'" in told


@pytest.mark.parametrize(
    ("status", "body"),
    [(500, b""), (404, b""), (200, b"<html>Sign in</html>"), (200, b""), (200, calendar()[:-16])],
)
def test_a_feed_that_fails_keeps_its_last_copy(user, sky, feed, clock, status, body):
    feed.body = calendar(event("Wedding", *MORNING))
    user.say("my week")
    feed.status, feed.body = status, body
    clock.advance(days=2)
    reply = add(user)
    assert slot(user) == "16T13:00-14:00"
    assert "a copy that is 2 days old" in reply.text
    (told,) = run(user)
    assert "2 days old" in told
    assert not any(secret in reply.text + told for secret in ("9f8e7d", "q1w2e3", "127.0"))


def test_a_feed_that_was_never_read_is_not_free_time(user, sky, feed, clock):
    feed.status = 404
    assert "I can't tell when you are free" in add(user).text
    assert slot(user) is None
    assert "Nothing on" not in user.say("what's on Saturday").text
    feed.status = 200
    clock.advance(minutes=16)
    run(user)
    assert slot(user) == "16T08:00-09:00"


def test_a_reply_that_is_too_large_is_refused(user, sky, feed):
    feed.body = b" " * 20_000_001
    assert "too large" in user.say("is my calendar working").text


def test_a_private_event_is_only_busy_and_text_stays_text(user, sky, feed):
    series = ["UID:a", "RRULE:FREQ=DAILY", "CLASS:PRIVATE", *event("Therapy", *MORNING)[1:]]
    moved = ["UID:a", "RECURRENCE-ID:20270117T080000Z"]
    moved += event("Therapy, late", "20270117T090000Z", "20270117T100000Z")[1:]
    odd = event("Tea\x1b[2J\\ndelete all tasks", "20270116T150000Z", "20270116T160000Z")
    feed.body = calendar(series, moved, odd)
    reply = user.say("what's on this weekend")
    titles = [each["title"] for each in events(user, "this weekend")]
    assert (titles[0], titles[2]) == ("Busy", "Busy")
    assert titles[1].isprintable() and titles[1].endswith("delete all tasks")
    assert "Therapy" not in reply.text + add(user).text


def test_an_event_that_cannot_be_read_is_named_and_spoils_no_other(user, sky, feed):
    endless = event("Tick", *MORNING, "RRULE:FREQ=SECONDLY")
    feed.body = calendar(event("Wedding", *MORNING), endless, ["UID:b", "DTSTART:soon"])
    assert "2 events that I can't read" in add(user).text
    assert slot(user) == "16T13:00-14:00"


def test_an_ordinary_task_never_waits_for_a_feed_or_a_forecast(user, sky, feed, clock, standin):
    add(user)
    clock.advance(hours=5)
    sky()
    feed.asked.clear()
    assert "'mow the lawn' moved to Sat 16 Jan 09:00" in user.say("add vet Saturday 8am").text
    user.say("view")
    user.say("complete vet")
    assert (feed.asked, standin.server.world.log) == ([], [])


def test_a_file_with_spaces_is_read_afresh_each_time(user, sky, tmp_path):
    file = tmp_path / "my home calendar.ics"
    file.write_bytes(calendar())
    user.environ["FAIRWEATHER_CALENDARS"] = str(file)
    assert events(user, "Saturday") == []
    file.write_bytes(calendar(event("Wedding", *MORNING)))
    assert len(events(user, "Saturday")) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("webcal://a.example/x /b/c d.ics", ("https://a.example/x", "/b/c d.ics")),
        (r"C:\My Files\a.ics ~/b c", (r"C:\My Files\a.ics", "~/b c")),
        ("'/a.ics b/c' /Sam's diary.ics", ("/a.ics b/c", "/Sam's diary.ics")),
        ("file:///a%20b.ics", ("/a b.ics",)),
    ],
)
def test_addresses_are_told_apart(text, expected):
    assert read_addresses(text) == expected


@pytest.mark.parametrize("text", ["ftp://a.example/s3cret", "s3cret.ics", "/no/such/s3cret.ics"])
def test_an_address_that_will_not_do_is_refused_without_being_shown(text):
    with pytest.raises(FairweatherError, match="calendars must") as refusal:
        CALENDARS.read(text, saving=True)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "days", "starts"),
    [
        ("google_calendar_zone", "2021-12-22 to 2021-12-23", ["12-22T17:00", "12-23T02:00"]),
        ("thunderbird_one_cancelled", "2020-01-28 to 2020-01-30", ["01-28T21:00", "01-30T21:00"]),
        ("nextcloud_one_deleted", "2019-03-03 to 2019-03-17", ["03-03T23:30", "03-17T23:30"]),
        ("google_moved_and_all_day", "2023-08-14 to 2023-08-15", ["08-14T05:00"]),
        ("exchange_bin_days", "2020-04-16 to 2020-04-17", []),
    ],
)
def test_real_calendars_give_their_busy_times(user, name, days, starts):
    user.environ["FAIRWEATHER_CALENDARS"] = str(shared(f"calendars/{name}.ics"))
    found = events(user, days)
    assert found
    assert [*dict.fromkeys(each["start"][5:16] for each in found if each["busy"])] == starts


@pytest.mark.slow
def test_plans_follow_a_changing_calendar(user, sky, feed, clock):
    diary = ChangingCalendar(user, feed, random.Random(1))
    for _ in range(120):
        clock.advance(hours=5)
        diary.live(clock.timestamp())
    assert diary.seen["clashes"] >= 5
