import pytest

from fairweather.places.gazetteer import search
from fairweather.travel.destinations.cities import (
    DATA,
    all_cities,
    bundled_city,
    cities_of_region,
    seaside_names,
)
from fairweather.travel.destinations.regions import FILES, WORLD, find_region
from fairweather.travel.destinations.scope import cities_for


@pytest.mark.parametrize("region", [WORLD, *FILES])
def test_a_region_has_twenty_cities_with_enough_to_do(region):
    cities = cities_of_region(region)
    assert len({city.place for city in cities}) == 20
    for city in cities:
        activities = city.activities
        assert len({each.name for each in activities}) == len(activities) >= 12, city.place
        assert 5 <= sum(each.outdoor for each in activities) <= len(activities) - 5, city.place
        assert sum(each.local for each in activities) >= 3, city.place
        assert all(each.name[0].isupper() and len(each.name) <= 64 for each in activities)


def test_every_city_is_where_the_gazetteer_has_it():
    for city in all_cities():
        known = search(f"{city.place.name}, {city.place.country}")[0]
        assert bundled_city(known) == city
        assert city.place.zone


def test_every_beach_town_is_in_the_gazetteer():
    for entry in (DATA / "seaside.txt").read_text(encoding="utf-8").splitlines():
        for name in seaside_names(country := entry[:2]):
            assert [place.country for place in search(f"{name}, {country}")[:1]] == [country], name


@pytest.mark.parametrize(
    ("words", "region"),
    [
        ("Global", WORLD),
        ("the World", WORLD),
        ("NorthAmerica", "North America"),
        ("north-america", "North America"),
        ("MiddleEast", "the Middle East"),
        ("the middle east", "the Middle East"),
        ("SouthAmerica", "South America"),
        ("OCEANIA", "Oceania"),
        ("South Africa", None),
    ],
)
def test_spellings_of_regions(words, region):
    assert find_region(words) == region


def test_cities_match_by_distance_not_name():
    assert bundled_city(search("Bali")[0]).place.name == "Denpasar"
    assert bundled_city(search("Paris, Texas")[0]) is None


def test_the_cities_that_words_stand_for(user, standin):
    with user.context() as ctx:
        assert len(cities_for(ctx, [])) == 20
        assert len(cities_for(ctx, ["Europe", "Rome", "europe"])) == 20
        assert [place.name for place in cities_for(ctx, ["Bali", "Singapore"])] == [
            "Denpasar",
            "Singapore",
        ]
        assert {place.country for place in cities_for(ctx, ["South Africa"])} == {"ZA"}
        italy, texas = cities_for(ctx, ["Italy"]), cities_for(ctx, ["Texas"])
    assert {place.country for place in italy} == {"IT"}
    assert {"Venice", "Naples"} <= {place.name for place in italy}
    assert len({place.name for place in italy}) == 20
    assert {place.region for place in texas} == {"Texas"}
    assert standin.log == []
