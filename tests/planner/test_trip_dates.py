"""Changing a trip's dates, and showing trips."""

import pytest


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("make it Wednesday to Saturday", "20 23"),
        ("move my trip to 25 January", "25 28"),
        ("extend my trip by 2 days", "19 24"),
        ("cut my trip short by a day", "19 21"),
        ("I'm coming back on Sunday", "19 24"),
        ("my trip starts Monday instead", "18 22"),
        ("push my Lisbon trip back a week", "26 29"),
    ],
)
def test_a_trip_takes_new_days_and_undo_gives_back_the_old(user, words, days):
    def shown():
        (trip,) = user.say("show my trips").data["trips"]
        return f"{trip['first_day'][8:]} {trip['last_day'][8:]}"

    user.say("I'm in Lisbon 19 to 22 January")
    user.say(words)
    assert shown() == days
    user.say("undo")
    assert shown() == "19 22"


def test_it_asks_which_and_refuses_a_trip_that_ends_before_it_starts(user):
    user.say("I'm in Lisbon 19 to 22 January")
    assert "before it starts" in user.ask("shorten my trip by a week").text
    user.say("I'm in Rome 2 to 5 February")
    assert "Which trip?" in user.ask("extend my trip by a day").text
    assert "Sat 6 Feb" in user.say("2").text


def test_trips_can_be_watched(user):
    assert user.say("show my trips every Monday").action == "watches.add"
