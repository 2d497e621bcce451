"""Changes that name a date exactly, as the page's editor and its list of finished tasks do."""

import pytest


def dues(user, **listing):
    return sorted(task["due"][:16] for task in user.do("tasks.list", **listing).data["tasks"])


def finish_three(user, clock, when):
    user.do("tasks.add", title="pills", when=when)
    for _ in range(3):
        user.do("tasks.complete", ids=["t1"])
        clock.advance(days=1)


@pytest.mark.parametrize("due", ["2027-01-14T11:30", "2027-01-14"])
def test_a_new_time_or_none_holds_for_the_series(user, due):
    user.do("tasks.add", title="bins", when="every thursday at 10:00")
    user.do("tasks.edit", ids=["t1"], due=due)
    user.do("tasks.complete", ids=["t1"])
    assert dues(user) == [due.replace("-14", "-21")]


def test_a_past_date_is_kept_and_a_false_one_refused(user):
    user.do("tasks.add", title="tax")
    user.do("tasks.edit", ids=["t1"], due="2027-01-04T10:00")
    assert "not a date" in user.call("tasks.edit", ids=["t1"], due="2027-02-30").error
    assert dues(user) == ["2027-01-04T10:00"]


@pytest.mark.parametrize(("hour", "due"), [("8:00", "2027-01-13"), ("18:00", "2027-01-13T18:00")])
def test_a_move_to_today_is_never_overdue(user, hour, due):
    user.do("tasks.add", title="bins", when=f"every friday at {hour}")
    assert not user.do("tasks.edit", ids=["t1"], when="today").data["tasks"][0]["overdue"]
    assert dues(user) == [due]
    user.do("tasks.complete", ids=["t1"])
    assert dues(user) == [f"2027-01-22T{hour:0>5}"]


def test_one_occurrence_is_reopened_alone(user, clock):
    finish_three(user, clock, "every day")
    user.do("tasks.reopen", ids=["t1"], occurrence="2027-01-13")
    assert dues(user, view="done") == ["2027-01-14", "2027-01-15"]
    assert dues(user) == ["2027-01-13", "2027-01-16"]
    user.do("tasks.reopen", ids=["t1"], occurrence="2027-01-15")
    assert dues(user) == ["2027-01-13", "2027-01-15"]
    assert "nothing finished" in user.call("tasks.reopen", ids=["t1"], occurrence="2027-01-15").text


@pytest.mark.parametrize("day", [13, 14, 15])
@pytest.mark.parametrize("when", ["every day", "every day until 15 January"])
def test_one_occurrence_is_removed_alone(user, clock, when, day):
    finish_three(user, clock, when)
    before = dues(user)
    user.do("tasks.remove", ids=["t1"], occurrence=f"2027-01-{day}")
    assert dues(user, view="done") == [f"2027-01-{each}" for each in (13, 14, 15) if each != day]
    assert dues(user) == before
    user.do("history.undo")
    assert len(dues(user, view="done")) == 3
