from datetime import timedelta

import pytest

from fairweather.language.time.durations import (
    describe_duration,
    find_duration,
    find_lead,
    read_duration,
)
from fairweather.language.time.find import without


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        ("45 mins", 45),
        ("half an hour", 30),
        ("an hour and a half", 90),
        ("two and a half hours", 150),
        ("three quarters of an hour", 45),
        ("1.5h", 90),
        ("1h30", 90),
        ("2h 5m", 125),
        ("for 1 day, 2 hours", 1560),
    ],
)
def test_reading_a_duration(words, minutes):
    assert read_duration(words) == timedelta(minutes=minutes)


@pytest.mark.parametrize("words", ["", "3", "3 apples", "2 hours of work"])
def test_other_words_are_no_duration(words):
    assert read_duration(words) is None


@pytest.mark.parametrize(
    ("find", "text", "minutes", "left"),
    [
        (find_duration, "weed for about 3 hours on Friday", 180, "weed on Friday"),
        (find_duration, "wash the car, takes half an hour", 30, "wash the car"),
        (find_lead, "warn me 30 minutes before", 30, "warn me"),
        (find_lead, "warn me the day before it is due", 1440, "warn me"),
        (find_lead, "nudge me an hour early please", 60, "nudge me please"),
    ],
)
def test_finding_a_duration_or_a_lead(find, text, minutes, left):
    length, span = find(text)
    assert (length, without(text, [span])) == (timedelta(minutes=minutes), left)


@pytest.mark.parametrize(
    "text", ["pack for a day trip", "table for 4", "book it for 2 weeks from now", "fence for 3 m"]
)
def test_for_does_not_always_give_a_duration(text):
    assert find_duration(text) is None


def test_a_duration_in_words_reads_back():
    assert describe_duration(timedelta(minutes=90)) == "1 hour 30 minutes"
    assert describe_duration(timedelta(14)) == "2 weeks"
    for seconds in range(0, 2_000_000, 9_973):
        length = timedelta(seconds=seconds)
        assert read_duration(describe_duration(length)) == length
