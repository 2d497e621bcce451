"""Editing, repeating and snoozing."""

import pytest

from fairweather.runner.passes import Runner


def task(reply):
    (only,) = reply.data["tasks"]
    return only


def finish(user):
    return task(user.do("tasks.complete", ids=["t1"]))


@pytest.mark.parametrize(
    ("change", "due"),
    [
        ({"when": "monday"}, "2027-01-18T14:30:00+00:00"),
        ({"when": "5pm"}, "2027-01-15T17:00:00+00:00"),
        ({"when": "monday 9am"}, "2027-01-18T09:00:00+00:00"),
        ({"shift": "2 days"}, "2027-01-17T14:30:00+00:00"),
        ({"shift": "1 hour", "earlier": True}, "2027-01-15T13:30:00+00:00"),
        ({"when": "monthly"}, "2027-01-15T14:30:00+00:00"),
        ({"when": "every monday"}, "2027-01-18T14:30:00+00:00"),
        ({"clear": ["due"]}, None),
    ],
)
def test_moving_keeps_what_was_not_mentioned(user, change, due):
    user.do("tasks.add", title="dentist", when="friday 2:30pm")
    assert task(user.do("tasks.edit", which="it", **change))["due"] == due


def test_editing_fields(user):
    user.do("tasks.add", title="a", tags=["x", "y"], notes="one")
    changes = {"tags": ["z"], "drop_tags": ["X"], "add_note": "two", "priority": 2}
    edited = task(user.do("tasks.edit", ids=["t1"], title="b", project="home", **changes))
    assert [edited[name] for name in ("title", "project", "tags", "notes", "priority")] == [
        *("b", "home", ["y", "z"], "one\ntwo", 2)
    ]
    assert "two" in user.do("tasks.show", ids=["t1"]).text


def test_the_confirmation_shows_the_date_that_was_taken(user):
    assert user.say("add call Mom tomorrow at 5pm").text.startswith(
        "Task 'call Mom' added. Due tomorrow 17:00 (Thu 14 Jan)."
    )


@pytest.mark.parametrize(
    "bad", [{"when": "the twelfth of never"}, {"priority": 9}, {"priority": True}, {"colour": 1}]
)
def test_a_bad_argument_is_named_and_adds_nothing(user, bad):
    reply = user.call("tasks.add", title="a", **bad)
    assert any(str(part) in reply.error for part in next(iter(bad.items())))
    assert user.say("view").data["total"] == 0


def test_monthly_from_the_31st(user):
    user.clock.set("2027-01-31T09:00")
    assert task(user.do("tasks.add", title="rent", when="every month"))["due"] == "2027-01-31"
    assert [finish(user)["due"] for _ in range(3)] == ["2027-02-28", "2027-03-31", "2027-04-30"]


def test_a_weekly_time_holds_when_clocks_change(user):
    user.clock.set("2027-03-20T09:00")
    user.do("tasks.add", title="bins", when="every monday at 7am")
    assert finish(user)["due"] == "2027-03-29T07:00:00+01:00"


def test_a_daily_task_left_for_two_weeks_is_one_task_and_todays_is_kept(user):
    user.do("tasks.add", title="stretch", when="every day")
    user.clock.advance(days=14)
    assert user.say("view").data["total"] == 1
    assert finish(user)["due"] == "2027-01-27"
    assert [each["done"] for each in user.do("tasks.list", view="done").data["tasks"]] == [True]


@pytest.mark.parametrize("words", ["every! 2 weeks", "2 weeks after I finish"])
def test_a_repeat_from_completion_counts_from_the_day_it_was_done(user, words):
    user.do("tasks.add", title="descale", when=words)
    user.clock.set("2027-02-03T09:00")
    assert finish(user)["due"] == "2027-02-17"


@pytest.mark.parametrize("words", ["every day 3 times", "every! day 3 times"])
def test_a_counted_repeat_ends(user, words):
    user.do("tasks.add", title="pills", when=words)
    ended = []
    for _ in range(3):
        ended.append(finish(user)["done"])
        user.clock.advance(days=1)
    assert ended == [False, False, True]


def test_moving_one_occurrence_leaves_the_series(user):
    user.do("tasks.add", title="bins", when="every monday")
    user.do("tasks.edit", ids=["t1"], when="saturday")
    assert finish(user)["due"] == "2027-01-25"
    assert task(user.do("tasks.reopen", ids=["t1"]))["due"] == "2027-01-16"


def test_skipping_is_not_finishing(user):
    user.do("tasks.add", title="bins", when="every monday")
    assert task(user.do("tasks.skip", ids=["t1"]))["due"] == "2027-01-25"
    assert user.do("tasks.list", view="done").data["total"] == 0


def test_snoozing_leaves_the_due_date(user):
    user.do("tasks.add", title="call", when="today 9:30am")
    snoozed = user.do("tasks.snooze", ids=["t1"], when="for an hour")
    assert "snoozed until today 10:00" in snoozed.text
    assert task(snoozed)["due"] == "2027-01-13T09:30:00+00:00"


def test_what_a_change_takes_away_is_said(user):
    user.do("tasks.add", title="bins", when="every monday")
    reply = user.do("tasks.edit", ids=["t1"], clear=["due"])
    assert reply.text == "Task 'bins' changed: no due date or repeat now."


def test_a_repeat_brought_forward_and_given_a_new_time_is_not_due_twice(user):
    user.do("tasks.add", title="run", when="every monday at 7am")
    user.do("tasks.edit", ids=["t1"], when="saturday")
    user.do("tasks.edit", ids=["t1"], when="10am")
    assert finish(user)["due"] == "2027-01-25T10:00:00+00:00"


def test_snooze_it_follows_a_reminder_until_the_next_request(user):
    user.do("tasks.add", title="call Mom", when="at 10am")
    user.do("tasks.add", title="buy milk")
    user.clock.advance(minutes=61)
    Runner(user.wiring).run_once()
    assert task(user.say("snooze it"))["title"] == "call Mom"
    user.say("show milk")
    assert task(user.say("snooze it"))["title"] == "buy milk"


def test_the_place_of_a_task_s_weather_is_shown(user):
    added = user.do("tasks.add", title="surf", weather="when it's windy", place="Leeds")
    assert "When it's windy in Leeds, England, United Kingdom" in added.text
    assert "when it's windy in Leeds" in user.say("view").text


@pytest.mark.parametrize(
    ("when", "shift", "due"),
    [
        ("15 January", "a month", "2027-02-15"),
        ("31 January", "1 month", "2027-02-28"),
        ("1 March at 9am", "a year", "2028-03-01T09:00:00+00:00"),
        ("31 January", "30 days", "2027-03-02"),
    ],
)
def test_months_and_years_are_those_of_the_calendar(user, when, shift, due):
    user.do("tasks.add", title="rent", when=when)
    assert task(user.do("tasks.edit", ids=["t1"], shift=shift))["due"] == due


def test_reopening_gives_back_one_of_a_counted_repeat_s_times(user):
    added = task(user.do("tasks.add", title="dose", when="every! 2 days for 3 times"))
    finish(user)
    assert task(user.do("tasks.reopen", ids=["t1"])) == added
