"""Typical weather, against the real normals."""

import pytest

from fairweather.core.layout import Chart, shape_of


def year(user, place, **args):
    return user.do("travel.season", place=place, **args)


def names(places):
    return [each.get("place", each)["name"] for each in places]


def test_mumbai_has_its_monsoon(user, standin):
    reply = user.say("when is the rainy season in Mumbai")
    assert reply.text.startswith("The rainy season in Mumbai is June to September.")
    assert (
        reply.data["months"][6]["precipitation"]
        > 700
        > 5
        > reply.data["months"][0]["precipitation"]
    )
    assert "WMO" in reply.data["source"]
    assert not standin.log


@pytest.mark.parametrize(
    ("place", "topic", "words"),
    [
        ("Sydney", "coldest", "is July"),
        ("Stockholm", "coldest", "is February"),
        ("Darwin", "rainy", "December to March"),
        ("Darwin", "dry", "May to October"),
        ("London", "rainy", "no marked rainy season"),
        ("Dubai", "worst", "June to September"),
        ("Tokyo", "best", "May and October"),
    ],
)
def test_well_known_seasons(user, place, topic, words):
    assert words in year(user, place, topic=topic).data["answer"]


def test_sydneys_summer_is_at_new_year(user):
    highs = [month["high"] for month in year(user, "Sydney").data["months"]]
    assert min(highs[11], *highs[:2]) > 25 > 20 > max(highs[5:8])


def test_a_coastal_town_does_not_get_the_mountain_above_it(user):
    assert 20 < year(user, "Puerto de la Cruz").data["months"][0]["high"] < 23


def test_the_year_is_a_chart_that_fits(user):
    reply = year(user, "Mumbai")
    [chart] = {id(shape): shape for each in reply.lines if (shape := shape_of(each))}.values()
    assert isinstance(chart, Chart)
    assert len(chart.columns) == len(chart.bars) == 12
    assert max(len(row) for row in reply.text.splitlines()[2:] if "Data" not in row) <= 80


@pytest.mark.parametrize("place", ["Rome", pytest.param("Lisbon", marks=pytest.mark.slow)])
def test_a_ranking_a_year_and_a_single_place_agree(user, place):
    march = year(user, place).data["months"][2]
    [ranked] = user.do("travel.best", places=[place], when="in March", count=0).data["ranking"]
    [day] = user.do("weather.get", place=place, when="15 March").data["days"]
    assert march["high"] == ranked["figures"]["high"] == day["high"]
    assert march["score"] == ranked["score"]


def test_the_archive_is_read_once_and_for_good(user, standin):
    standin.scenario(weather=[{"temperature": 22, "rain": 0}])
    asked = {"places": ["Lisbon", "Athens", "Oslo"], "when": "in June", "count": 0}
    first = user.do("travel.best", **asked).data["ranking"]
    assert {each["figures"]["high"] for each in first if each["place"]["name"] != "Oslo"} == {22}
    user.clock.advance(days=3 * 365)
    assert names(user.do("travel.best", **asked).data["ranking"]) == names(first)
    assert [entry["path"] for entry in standin.log] == ["/v1/archive"]


def test_offline_it_ranks_what_it_has_and_names_the_rest(user, standin):
    standin.scenario(faults={"open-meteo": "500"})
    reply = user.say("which is warmest in March, Rome, Lisbon or Stockholm")
    assert names(reply.data["ranking"]) == ["Rome", "Stockholm"]
    assert names(reply.data["skipped"]) == ["Lisbon"]
    assert reply.data["basis"] == "typical"
    assert "not a forecast" in reply.text
    assert reply.data["ranking"][0]["figures"]["wind_speed"] is None
    assert "no station near Lisbon" in user.call("travel.season", place="Lisbon").error


@pytest.mark.slow
def test_a_long_period_fills_its_gaps_a_few_at_a_time(user):
    asked = {"places": ["Lisbon", "Athens", "Cancun", "Rome"], "when": "March to November"}
    first = user.do("travel.best", **asked)
    assert names(first.data["skipped"]) == ["Cancún"]
    assert "ask again in a minute" in first.text
    user.clock.advance(minutes=1)
    assert not user.do("travel.best", **asked).data["skipped"]


def test_missing_sunshine_neither_wins_nor_loses():
    from statistics import fmean

    from fairweather.travel.destinations.cities import all_cities
    from fairweather.travel.ranking.preferences import IDEAL
    from fairweather.travel.ranking.typical import judge
    from fairweather.weather.climate.stations import measured

    gains = []
    for place, climate in measured(city.place for city in all_cities()).items():
        blind = climate._replace(
            months={n: month._replace(sun_hours=None) for n, month in climate.months.items()}
        )
        for month in (1, 4, 7, 10) if blind != climate else ():
            scores = [judge(place, each, [month], IDEAL)[1].value for each in (blind, climate)]
            gains.append(scores[0] - scores[1])
    assert len(gains) > 100
    assert abs(fmean(gains)) < 1
