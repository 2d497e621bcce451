"""It is 09:00 on Wednesday 13 January 2027 in London."""

import pytest

from fairweather.core.shapes import check
from fairweather.measures.table import MEASURES
from fairweather.weather.manifest import Weather
from tests.support.living import Life
from tests.support.weather_standin import REAL_VARIABLES

SATURDAY_NOON = {"from": "2027-01-16T12:00Z", "to": "2027-01-16T14:00Z"}
TOMORROW_NOON = {"from": "2027-01-14T12:00Z", "to": "2027-01-14T14:00Z"}
# The stand-in's name for a measure, a low and a high reading, and words for each.
CASES = [
    ("humidity", 40, 90, "humidity is under 60%", "humid", "humidity 90%"),
    ("gust", 20, 80, "gusts are below 20 mph", "gusts over 70", "gusts 80 km/h"),
    ("uv", 1, 8, "the UV is low", "UV above 6", "UV 8"),
    ("air", 15, 90, "the air quality is good", "poor air quality", "air quality index 90"),
]
each_measure = pytest.mark.parametrize(("name", "low", "high", "mild", "strong", "shown"), CASES)


def air_requests(standin):
    return [each["query"] for each in standin.log if each["path"].endswith("air-quality")]


def test_every_row_names_a_variable_that_open_meteo_has():
    for row in MEASURES.values():
        known = REAL_VARIABLES["air" if row.service == "air" else "hourly"]
        variables = ",".join(row.open_meteo.format(scale=s) for s in ("european", "us"))
        assert set(variables.split(",")) <= set(known)


@each_measure
def test_a_task_waits_for_it(user, weather, name, low, high, mild, strong, shown):
    weather({name: high}, SATURDAY_NOON | {name: low})
    (task,) = user.say(f"add varnish the door when {mild}").data["tasks"]
    assert (task["title"], task["weather"]) == ("varnish the door", f"when {mild}")
    assert task["planned"]["start"].startswith("2027-01-16T12:00")


@each_measure
def test_a_question_asks_about_it(user, weather, name, low, high, mild, strong, shown):
    weather({name: low}, TOMORROW_NOON | {name: high})
    yes, no = (
        user.do("weather.get", condition=strong, when=day, yes_or_no=True)
        for day in ("tomorrow", "Friday")
    )
    assert (yes.data["answer"], no.data["answer"]) == (True, False)
    assert yes.text.startswith("Yes, from 12:00 to 14:00 (")
    assert str(high) in yes.text.splitlines()[0]
    check(Weather, yes.data)


@each_measure
def test_a_watch_warns_of_it(user, weather, name, low, high, mild, strong, shown):
    weather({name: low}, TOMORROW_NOON | {name: high})
    life = Life(user)
    life.watch("weather.get", condition=strong)
    (warning,) = life.at()
    assert "tomorrow from 12:00 to 14:00" in warning
    assert shown in warning


def test_air_is_fetched_only_when_needed_and_then_once(user, weather, standin):
    user.say("add mow when it's dry and not humid")
    user.say("will it rain tomorrow")
    assert air_requests(standin) == []
    reply = user.do("weather.get", condition="clean air", when="tomorrow")
    user.say("add run when the air is clean")
    user.say("air quality")
    assert [query["hourly"] for query in air_requests(standin)] == ["european_aqi"]
    assert {hour["air"] for hour in reply.data["hours"]} == {25}
    assert "CAMS" in reply.text


def test_a_word_for_the_air_follows_the_scale_of_the_place(user, weather):
    weather({"air": 45})
    asked = {"condition": "good air", "when": "tomorrow", "yes_or_no": True}
    answers = [user.do("weather.get", place=p, **asked).data["answer"] for p in ("Paris", "Tokyo")]
    assert answers == [False, True]


def test_beyond_a_measures_reach_the_answer_is_not_no(user, weather):
    reply = user.do("weather.get", condition="smog", when="22 January", yes_or_no=True)
    assert reply.data["answer"] is None


def test_a_slot_outlasts_an_outage_of_the_air_service(user, weather, clock):
    weather({"air": 90}, SATURDAY_NOON | {"air": 10})
    (task,) = user.say("add run when the air is clean").data["tasks"]
    weather(open_meteo="500")
    clock.advance(hours=30)
    Life(user).at()
    assert user.do("tasks.list").data["tasks"][0]["planned"] == task["planned"] is not None


def test_a_region_is_asked_only_for_the_measure_that_its_watch_needs(user, weather, standin):
    weather({"gust": 20}, TOMORROW_NOON | {"near": [38.72, -9.13], "gust": 80})
    life = Life(user)
    life.watch("travel.best", args={"places": ["Portugal"]}, condition="gusts over 70")
    assert "Lisbon: tomorrow from 12:00 to 14:00" in life.at()[0]
    usual, further = (each["query"]["hourly"] for each in standin.log)
    assert "gusts" not in usual
    assert further == "wind_gusts_10m"


def test_places_are_not_ranked_by_a_measure_that_rankings_lack(user, weather):
    reply = user.ask("where in Europe has the best weather, not too humid")
    assert "can't rank places by humidity" in reply.text


def test_the_forecast_ends_where_temperature_ends(user, weather):
    nothing = dict.fromkeys(("temperature", "humidity", "cloud", "rain", "wind"))
    weather({"from": "2027-01-28T00:00Z", "uv": 0.5} | nothing)
    last = user.do("weather.get", when="from 26 January to 28 January").data["days"]
    assert [day["basis"] for day in last] == ["forecast", "forecast", "typical"]
    assert None not in [day["high"] for day in last]


@pytest.mark.parametrize(("rate", "raining"), [(0.1, True), (0, False)])
def test_a_tenth_of_a_millimetre_an_hour_is_raining(user, weather, rate, raining):
    weather({"rain": rate})
    reply = user.say("is it raining")
    assert (reply.data["answer"], reply.data["current"]["precipitation"]) == (raining, rate)
