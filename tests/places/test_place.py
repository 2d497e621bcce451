import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairweather.places.coordinates import nearest
from fairweather.places.gazetteer import search
from fairweather.places.place import Place

LEEDS = Place("Leeds", "England", "GB", 53.797, -1.548, "Europe/London")


def test_a_ref_is_readable():
    assert LEEDS.ref == "Leeds, England, GB (53.797, -1.548, Europe/London)"


@pytest.mark.parametrize("words", ["Monaco", "Bali", "Newport, Isle of Wight", "LAX", "0, -30"])
def test_a_ref_reads_back(words):
    place = search(words)[0]
    assert Place.from_ref(place.ref) == place


@given(st.floats(-50, 65), st.floats(-10, 140))
def test_any_towns_ref_reads_back(latitude, longitude):
    town = nearest(latitude, longitude)
    assert Place.from_ref(town.ref) == town
    assert town.zone.key == town.timezone


@pytest.mark.parametrize(
    "text",
    ["", "Halle (Saale)", "X, GB (91, 0, UTC)", "X, GB (1, 0, Mars/Olympus)", "X (1, 0, Europe)"],
)
def test_other_text_is_not_a_ref(text):
    assert Place.from_ref(text) is None


@pytest.mark.parametrize(
    ("words", "full_name", "short_name"),
    [
        ("Paris", "Paris, Île-de-France, France", "Paris"),
        ("Berlin", "Berlin, Germany", "Berlin"),
        ("Singapore", "Singapore", "Singapore"),
        ("Köln", "Cologne, North Rhine-Westphalia, Germany", "Cologne"),
        ("Bali", "Denpasar, Bali, Indonesia", "Denpasar (Bali)"),
        ("algarve", "Faro, Portugal (for the Algarve)", "Faro (Algarve)"),
    ],
)
def test_names(words, full_name, short_name):
    place = search(words)[0]
    assert (place.full_name, place.short_name) == (full_name, short_name)
