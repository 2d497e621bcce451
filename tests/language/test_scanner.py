import pytest

from fairweather.language.scanner import Scanner
from fairweather.language.time.clocks import read_clock


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("twenty five", 25),
        ("twenty-five", 25),
        ("-3", -3),
        ("−3.5", -3.5),
        ("minus five", -5),
        ("five degrees below zero", -5),
        ("two and a half", 2.5),
        ("1 1/2", 1.5),
        ("half an", 0.5),
        (".5", 0.5),
        ("2,5", 2.5),
        ("1,200", 1200),
        ("25000", 25000),
        ("zero", 0),
        ("nine point five", 9.5),
        ("a hundred and ten", 110),
        ("two thousand three hundred and forty one", 2341),
    ],
)
def test_a_quantity_is_read_whole(text, value):
    s = Scanner(text)
    assert s.quantity(0) == (value, len(s.words))


def test_a_dash_between_numbers_is_no_sign():
    assert Scanner("5-10").quantity(1) is None
    assert Scanner("-5 to -2").quantity(3) == (-2, 5)


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("20°C", "°C", "temperature"),
        ("20 degrees Fahrenheit", "°F", "temperature"),
        ("20 degrees", "°", "temperature"),
        ("20km/h", "km/h", "speed"),
        ("20 miles an hour", "mph", "speed"),
        ("20 miles", "mi", "distance"),
        ("20 per cent", "%", "share"),
        ("20 hrs", "hour", "time"),
    ],
)
def test_a_unit_is_read_whole(text, name, kind):
    s = Scanner(text)
    unit, end = s.unit(1)
    assert (unit.name, unit.kind, end) == (name, kind, len(s.words))


def test_words_keep_their_place_in_the_text():
    s = Scanner("Gym  Mon-Wed at half past 6 P.M., after work")
    days, end = s.weekdays(1)
    clock, after = read_clock(s, end + 1)
    assert (days, s.said(1, end)) == ([0, 1, 2], "Mon-Wed")
    assert (clock.minutes, s.said(end + 1, after)) == (18 * 60 + 30, "half past 6 P.M.")
    assert s.part(after + 1) == ("early evening", len(s.words))
