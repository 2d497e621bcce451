"""What is on."""

from fairweather.core.shapes import check
from fairweather.planner.manifest import Agenda
from tests.planner.skies import add, rain
from tests.support.calendars import calendar, event
from tests.support.users import titles

WEDDING = event("Wedding", "20270116T080000Z", "20270116T130000Z")


def test_a_day_shows_its_events_and_what_is_due_and_planned_in_order(user, sky, feed):
    sky(rain("16T18", "16T20"))
    feed.body = calendar(WEDDING)
    user.say("add pay the rent on Saturday")
    add(user)
    reply = user.say("what's on Saturday")
    check(Agenda, reply.data)
    heading, *rows = reply.text.splitlines()[:4]
    assert heading.startswith("Sat 16 Jan: ") and "4 mm" in heading
    assert "Wedding" in rows[0] and "08:00–13:00" in rows[0]
    assert "mow the lawn" in rows[1] and "13:00–14:00" in rows[1]
    assert titles(user.say("complete 2")) == ["pay the rent"]


def test_the_week_has_each_occurrence_of_a_repeat(user, sky):
    user.say("add water the fern every 3 days")
    days = user.say("my week").data["days"]
    assert [day["date"][8:] for day in days if day["tasks"]] == ["13", "16", "19"]
    assert len(days) == 7


def test_free_time_is_what_nothing_has_taken(user, sky, feed):
    feed.body = calendar(WEDDING)
    add(user)
    user.say("I'm busy Saturday 4pm to 5pm")
    assert "Free hours left: 14:00–16:00 and 17:00–20:00." in user.say("am I free on Saturday").text


def test_it_needs_neither_a_home_nor_a_forecast(user, standin):
    user.say("add dentist tomorrow 2pm")
    standin.scenario(faults={"open-meteo": "500", "met": "500"})
    assert titles(user.say("what's on tomorrow")) == ["dentist"]
    user.environ.pop("FAIRWEATHER_PLACE", None)
    assert titles(user.say("my week")) == ["dentist"]


def test_with_a_calendar_looser_questions_are_about_it_too(user, sky, feed):
    feed.body = calendar(WEDDING)
    for words in ("what do I have on Saturday", "any meetings on Saturday", "plan Saturday"):
        assert "Wedding" in user.say(words).text


def test_too_many_days_are_refused(user):
    assert "62 days at most" in user.call("planner.agenda", when="next year").text
