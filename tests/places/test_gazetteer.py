import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairweather.places.coordinates import nearest
from fairweather.places.gazetteer import (
    cities_in,
    cities_of,
    familiarity,
    find_country,
    near_misses,
    search,
)
from fairweather.places.place import DATA, country_name


def best(words, near=None):
    place = search(words, near and search(near)[0])[0]
    return f"{place.name}, {place.region}, {place.country}"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Paris", "Paris, Île-de-France, FR"),
        ("Florida", "Orlando, Florida, US"),
        ("Bali", "Denpasar, Bali, ID"),
        ("Cancun", "Cancún, Quintana Roo, MX"),
        ("Venice", "Venice, Veneto, IT"),
        ("sao paulo", "São Paulo, São Paulo, BR"),
        ("Muenchen", "Munich, Bavaria, DE"),
        ("Firenze", "Florence, Tuscany, IT"),
        ("saint louis", "St. Louis, Missouri, US"),
        ("NYC", "New York, New York, US"),
        ("LA", "Los Angeles, California, US"),
        ("Washington, D.C.", "Washington, District of Columbia, US"),
        ("Washington State", "Seattle, Washington, US"),
        ("the Lake District", "Ambleside, England, GB"),
        ("Wales", "Cardiff, Wales, GB"),
        ("lhr", "London Heathrow Airport, England, GB"),
        ("Gloucester, MA", "Gloucester, Massachusetts, US"),
        ("Portland Maine", "Portland, Maine, US"),
        ("portland, maine, usa", "Portland, Maine, US"),
        ("Paris, Texas", "Paris, Texas, US"),
        ("London Ontario", "London, Ontario, CA"),
        ("Cambridge UK", "Cambridge, England, GB"),
        ("Perth in Scotland", "Perth, Scotland, GB"),
        ("Athens, Georgia", "Athens, Georgia, US"),
        ("Richmond, Yorkshire", "Richmond, North Yorkshire, England, GB"),
        ("Oia, Santorini", "Oía, South Aegean, GR"),
    ],
)
def test_finds_the_place_that_people_mean(words, expected):
    assert best(words) == expected


@pytest.mark.parametrize(
    "words", ["Paris, Germany", "Tokyo Texas", "Leeds, Narnia", "gym", "Asia", "", ",", "91, 0"]
)
def test_finds_nothing_rather_than_something_else(words):
    assert search(words) == []


@pytest.mark.parametrize(
    ("words", "near", "expected"),
    [
        ("Lincoln", "Denver", "Lincoln, Nebraska, US"),
        ("Lincoln", "Bristol", "Lincoln, England, GB"),
        ("Paris", "Dallas", "Paris, Île-de-France, FR"),
        ("London", "London, Ontario", "London, Ontario, CA"),
    ],
)
def test_home_pulls_modestly(words, near, expected):
    assert best(words, near) == expected


def test_every_inhabited_country_leads_to_one_of_its_towns():
    codes = {line[:2] for line in (DATA / "countries.txt").read_text("utf-8").splitlines()}
    for code in codes - {"AQ", "BV", "HM", "TK", "UM"}:
        assert search(country_name(code))[0].country == code
        assert find_country(country_name(code)) == code


@pytest.mark.parametrize("file", ["areas.txt", "towns.txt"])
def test_the_gazetteer_holds_every_listed_name(file):
    lines = [line for line in (DATA / file).read_text("utf-8").splitlines() if line[0] != "#"]
    for line in lines:
        for entry in line[4:].split("; "):
            for name in entry.split(" = ")[0].split("/")[0].split(" | "):
                assert line[:2] in [place.country for place in search(name)], name


@pytest.mark.parametrize(
    ("words", "code"), [("the UK", "GB"), ("holland", "NL"), ("in", None), ("Paris", None)]
)
def test_find_country(words, code):
    assert find_country(words) == code


@pytest.mark.parametrize(
    ("words", "point", "zone"),
    [
        ("51.5, -0.1", (51.5, -0.1), "Europe/London"),
        ("33.87°S 151.21°E", (-33.87, 151.21), "Australia/Sydney"),
        ("-16.8,-179.99", (-16.8, -179.99), "Pacific/Fiji"),
    ],
)
def test_coordinates_keep_their_point_and_take_the_nearest_zone(words, point, zone):
    (place,) = search(words)
    assert ((place.latitude, place.longitude), place.timezone) == (point, zone)


def test_nearest_works_at_the_pole():
    assert nearest(90, 0).name == "Longyearbyen"


@pytest.mark.parametrize(
    ("typo", "name"),
    [("Londn", "London"), ("new yrok", "New York"), ("Glouster, MA", "Gloucester")],
)
def test_suggests(typo, name):
    assert [match.place.name for match in near_misses(typo)] == [name]


def test_familiarity_tells_places_from_words():
    for words in ("Tokyo", "tokyo", "Harrogate", "Nice", "nice france", "Paris, Texas", "LAX"):
        assert familiarity(words) > 0.5, words
    for words in ("Best", "Buy", "Of", "nice", "reading", "mobile", "ADD", "reading in"):
        assert familiarity(words) < 0.3, words
    assert familiarity("buy milk") == 0


def test_cities_leave_out_suburbs():
    assert [city.name for city in cities_in("US", 3)] == ["New York", "Los Angeles", "Chicago"]
    assert [city.name for city in cities_of("Scotland", 2)] == ["Glasgow", "Edinburgh"]
    assert len(cities_of("Malta", 3)) == 3
    assert cities_of("Paris", 3) == []


@given(st.text(max_size=40) | st.text("0123456789.,-+ NSEW°", max_size=14))
def test_only_places_are_familiar(words):
    score = familiarity(words)
    assert 0 <= score <= 1
    assert search(words) or score == 0


def test_an_exact_lookup_loads_nothing_heavy():
    code = (
        "import sys; from fairweather.places import resolve, gazetteer; gazetteer.search('Leeds');"
        "print({'rapidfuzz', 'httpx2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
