import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairweather.core.errors import NotUnderstood
from fairweather.language import condition_words
from fairweather.language.conditions import Conditions, Spell, find_conditions, read_conditions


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
    ("words", "fields"),
    [
        ("frost is coming", {"max_temperature": 0}),
        ("it's going to rain", {"falling": "rain"}),
        ("between 15 and 20", {"min_temperature": 15, "max_temperature": 20}),
        ("at least 50F", {"min_temperature": 10}),
        ("wind at most 10 m/s", {"max_wind": 36}),
        ("not too hot or windy", {"max_temperature": 26.99, "max_wind": 19.99}),
        ("warm, at least 25", {"min_temperature": 25}),
        ("unless it's raining", {"dry": True}),
        ("unless it rains", {"dry": True, "skips": True}),
        ("if it hasn't rained", {"dry": True, "skips": True}),
        ("unless it rains 1 cm", {"dry": True, "skips": True, "skip_amount": 10}),
        ("it hasn't rained for 2 days", {"dry": True, "spells": (Spell("dry", "before", 48),)}),
        ("dry for 3 days", {"dry": True, "spells": (Spell("dry", "after", 72),)}),
        ("rain or snow", {"falling": "rain", "alternatives": (Conditions(falling="snow"),)}),
    ],
)
def test_reads(words, fields):
    assert read_conditions(words)._replace(assumed=()) == Conditions(**fields)


def test_bare_numbers_follow_the_units_but_freezing_does_not():
    assert read_conditions("at least 50", imperial=True).min_temperature == 10
    assert read_conditions("below freezing", imperial=True).max_temperature == pytest.approx(-0.01)


@pytest.mark.parametrize(
    "words", ["", "purple", "dry and raining", "above 20 and below 10", "dry for 3 weeks"]
)
def test_refuses(words):
    with pytest.raises(NotUnderstood):
        read_conditions(words)


WORDS = sorted(
    {word for phrase in (*condition_words.TERMS, *condition_words.COMPARISONS) for word in phrase}
)
LINKS = ["it's", "not", "and", "or", "for", "after", "before", "unless", "hours", "days", "3", "-2"]


@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(LINKS), max_size=8))
def test_whatever_is_found_is_read_or_refused_as_impossible(words):
    if found := find_conditions("job when it's " + " ".join(words)):
        try:
            read_conditions(found[0])
        except NotUnderstood as error:
            assert str(error).startswith("No weather can be")
