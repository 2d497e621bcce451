import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairweather.core.errors import NotUnderstood
from fairweather.language.conditions import words
from fairweather.language.conditions.find import find_conditions, read_conditions
from fairweather.measures.conditions import Conditions, Spell


@pytest.mark.parametrize(
    "marked",
    [
        "mow the lawn [when it's dry] by Sunday",
        "mow the lawn [when its dry] before Sunday",
        "mow [when it’s dry] for 2 hours in Leeds",
        "paint for 3 hours [when it's above 10 degrees and stays dry for 6 hours after]",
        "fly the kite [when it's windy] this weekend",
        "water the tomatoes every 2 days [unless it rains]",
        "hang the washing out [if it's sunny] and call Mom",
        "wash the car [on a warm dry day]",
        "picnic on Saturday, [weather permitting]",
        "weed [after it rains]",
        "pick mushrooms [2 days after rain]",
        "bring the pots in [before the first frost]",
        "[When it's 15C or more], oil the deck",
        "varnish [when humidity is under 60%] this week",
        "run [when the air quality is good] for an hour",
        "swim [when it's above twenty five degrees]",
        "walk [when the sun is out]",
        "[When it's dry], I need to mow",
        "spray [when the wind is under 10 mph and no rain for 12 hours after]",
    ],
)
def test_finds_the_clause(marked):
    text, start = marked.replace("[", "").replace("]", ""), marked.index("[")
    end = marked.index("]") - 1
    assert find_conditions(text) == (text[start:end], (start, end))


@pytest.mark.parametrize(
    "text",
    [
        "check if it's raining",
        "paint when the plaster is dry",
        "buy it if it's under 20 pounds",
        "call Bob if it's fine with him",
        "watch Singing in the Rain",
        "pack before the snow trip",
        "put it in cold storage",
        "pay in under 5 days",
        "meet on Sunday",
    ],
)
def test_finds_none(text):
    assert find_conditions(text) is None


@pytest.mark.parametrize(
    ("words", "limits"),
    [
        ("frost is coming", "temperature max 0"),
        ("between 15 and 20", "temperature min 15, temperature max 20"),
        ("15-20°C", "temperature min 15, temperature max 20"),
        ("at least 50F", "temperature min 10"),
        ("above twenty five degrees", "temperature min 25.01"),
        ("below minus five", "temperature max -5.01"),
        ("20+ degrees", "temperature min 20"),
        ("unless it's 10 degrees or less", "temperature min 10.01"),
        ("wind at most 10 m/s", "wind_speed max 36"),
        ("under 10 mph wind", "wind_speed max 16.0834"),
        ("not too hot or windy", "temperature max 26.99, wind_speed max 19.99"),
        ("warm, at least 25", "temperature min 25"),
        ("wind under 10 and above 15", "wind_speed max 9.99, temperature min 15.01"),
        ("humidity above 40 and below 60", "humidity min 40.01, humidity max 59.99"),
        ("40 to 60% humidity", "humidity min 40, humidity max 60"),
        ("humidity isn't over seventy percent", "humidity max 70"),
        ("not humid", "humidity max 69.99"),
        ("no gusts over 20 knots", "wind_gusts max 37.04"),
        ("the UV isn't high", "uv max 5.5"),
        ("UV index of 3 or less", "uv max 3"),
        ("AQI under 50", "air max 49.99"),
        ("good air quality", "air max 40, air max 50"),
        ("less than 2 mm of rain", "precipitation max 1.99"),
        ("chance of rain under 20%", "precipitation_chance max 19.99"),
        ("it feels like 5 or less", "feels_like max 5"),
    ],
)
def test_reads_limits(words, limits):
    read = read_conditions(words)
    assert ", ".join(f"{e.measure} {e.end} {e.value:g}" for e in read.limits) == limits
    assert read._replace(limits=()) == Conditions()


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("it's going to rain", {"falling": "rain"}),
        ("unless it's raining", {"dry": True}),
        ("unless it rains", {"dry": True, "skips": True}),
        ("if it hasn't rained", {"dry": True, "skips": True}),
        ("unless it rains 1 cm", {"dry": True, "skips": True, "skip_amount": 10}),
        ("it hasn't rained for 2 days", {"dry": True, "spells": (Spell("dry", "before", 48),)}),
        ("dry for 3 days", {"dry": True, "spells": (Spell("dry", "after", 72),)}),
        ("dry for a few days", {"dry": True, "spells": (Spell("dry", "after", 72),)}),
        ("rain or snow", {"falling": "rain", "alternatives": (Conditions(falling="snow"),)}),
        ("rain and snow", {"falling": "rain", "alternatives": (Conditions(falling="snow"),)}),
        ("before dark", {"light": "day"}),
    ],
)
def test_reads(words, fields):
    assert read_conditions(words) == Conditions(**fields)


def test_bare_numbers_follow_the_units_but_freezing_does_not():
    assert read_conditions("at least 50", imperial=True).lowest("temperature") == 10
    assert read_conditions("below freezing", imperial=True).highest("temperature") == -0.01
    assert read_conditions("gusts up to 25", imperial=True).highest("wind_gusts") == 40.2336
    assert read_conditions("humidity up to 50", imperial=True).highest("humidity") == 50


@pytest.mark.parametrize(
    "words",
    [
        *("", "purple", "dry and raining", "above 20 and below 10", "dry for 3 weeks"),
        *("dry and not", "2 days of sunshine", "sunny and dark", "humidity under 20 mph"),
        *("not between 10 and 20", "above 60%", "before it gets sunny", "good air and smog"),
    ],
)
def test_refuses(words):
    with pytest.raises(NotUnderstood):
        read_conditions(words)


@pytest.mark.parametrize(
    "clause",
    [
        "when it's dry and the paint has arrived",
        "when it's dry and Sam is home",
        "when it's dry but not too dusty",
        "when it's dry unless Sam comes",
        "when it's dry and quiet",
        "when it's dry and above 900",
        "when it's above 10 for 6 hours after",
    ],
)
def test_a_condition_is_taken_whole_or_not_at_all(user, clause):
    assert find_conditions(f"paint {clause}")[0] == clause
    assert not user.ask(f"add paint the shed {clause}").ok
    assert user.do("tasks.list").data["tasks"] == []


WORDS = sorted({word for phrase in (*words.TERMS, *words.COMPARISONS) for word in phrase})
LINKS = ["it's", "not", "and", "or", "for", "after", "before", "unless", "hours", "days", "3", "-2"]


@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(LINKS), max_size=8))
def test_whatever_is_read_is_stored_exactly(words):
    if found := find_conditions("job when it's " + " ".join(words)):
        with suppress(NotUnderstood):
            read = read_conditions(found[0])
            assert Conditions.from_data(json.loads(json.dumps(read.to_data()))) == read


PARTS = ["dry", "sunny", "windy", "humid", "above 12", "UV under 3", "gusts over 30", "clean air"]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=3, unique=True), st.data())
def test_a_negation_or_another_figure_is_never_dropped(parts, data):
    at = data.draw(st.integers(0, len(parts) - 1))
    changed = data.draw(st.sampled_from([f"not {parts[at]}", f"{parts[at]} and humidity under 90"]))
    read = read_conditions(" and ".join(parts))
    with suppress(NotUnderstood):
        assert read_conditions(" and ".join([*parts[:at], changed, *parts[at + 1 :]])) != read
