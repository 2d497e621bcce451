"""Real replies, replayed at the time they were recorded."""

import json
from datetime import date, datetime

import pytest
from pytest import approx

from fairweather.places.gazetteer import search
from fairweather.places.place import Place
from fairweather.weather.providers import open_meteo, openweathermap
from fairweather.weather.sources.forecasts import forecast_for
from fairweather.weather.sun import sun_on
from tests.support.needs import shared

MET_PATH = "/weatherapi/locationforecast/2.0/complete"


def recorded(name):
    return json.loads(shared(f"weather/recorded/{name}.json").read_text(encoding="utf-8"))


def replayed(user, now, place, provider="open-meteo"):
    user.clock.set(now)
    user.environ |= {"FAIRWEATHER_PROVIDER": provider, "OPENWEATHERMAP_API_KEY": "key"}
    with user.context() as ctx:
        return forecast_for(ctx, search(place)[0] if isinstance(place, str) else place)


def at(forecast, moment):
    return forecast.hour_at(datetime.fromisoformat(moment))


def test_new_york_agrees_with_the_servers_own_daily_figures(user, replay):
    reply = recorded("open-meteo/forecast_newyork_metric")
    replay.replies["/forecast"] = 200, reply
    forecast = replayed(user, "2026-02-06T16:35-05:00", "New York")
    now = forecast.current
    assert (now.temperature, now.humidity, now.wind_speed) == (-1.4, 60, 4.8)
    assert now.condition == "overcast"
    daily = reply["daily"]
    for n, label in enumerate(daily["time"][:-1]):
        day = forecast.day(date.fromisoformat(label))
        assert (day.low, day.high) == (
            daily["temperature_2m_min"][n],
            daily["temperature_2m_max"][n],
        )
        sunrise = datetime.fromisoformat(daily["sunrise"][n] + "-05:00")
        assert abs((sun_on(forecast.place, day.day).sunrise - sunrise).total_seconds()) <= 120
    assert forecast.day(date(2026, 2, 7)).snow == 0.4


def test_toronto_is_converted_and_keeps_true_instants_across_the_clock_change(user, replay):
    reply = recorded("open-meteo/forecast_toronto_across_dst_imperial")
    replay.replies["/forecast"] = 200, reply
    forecast = replayed(user, "2026-03-05T21:05-05:00", "Toronto")
    now = forecast.current
    assert (now.temperature, now.feels_like, now.wind_speed) == (0.33, -5.28, 21.24)
    assert forecast.day(date(2026, 3, 5)).precipitation == approx(0.114 * 25.4, abs=0.15)
    labelled_noon = reply["hourly"]["temperature_2m"][
        reply["hourly"]["time"].index("2026-03-09T12:00")
    ]
    hour = at(forecast, "2026-03-09T13:00-04:00")
    assert (hour.start.hour, hour.temperature) == (13, approx((labelled_noon - 32) / 1.8, abs=0.01))
    assert len(forecast.hours(forecast.at(date(2026, 3, 8)), forecast.at(date(2026, 3, 9)))) == 23


def test_munich_in_unix_time(user, replay):
    replay.replies["/forecast"] = 200, recorded("open-meteo/forecast_munich_unixtime")
    day = replayed(user, "2026-02-07T16:15+01:00", "Munich").day(date(2026, 2, 8))
    assert (day.low, day.high, day.precipitation) == (3.0, 6.8, None)


def test_batches_of_blocks_that_are_asked_for_elsewhere():
    andorra = [
        open_meteo.read_current(each) for each in recorded("open-meteo/multi_4_andorra_current")
    ]
    assert andorra[:2] == [
        {"temperature": 15.9, "wind_speed": 1.5},
        {"temperature": 10.1, "wind_speed": 11.7},
    ]
    denver, barcelona = (
        open_meteo.column(each, "daily", "temperature_2m_max", "temperature")
        for each in recorded("open-meteo/multi_2_denver_barcelona_16d_nulls")
    )
    assert (denver[0], barcelona[0], barcelona[15]) == (22.72, 19.94, None)


def test_the_archive(user, replay):
    replay.replies["/archive"] = 200, recorded("open-meteo-archive/archive_brasilia")
    data = user.do("weather.get", place="Brasilia", when="2022-12-29").data
    assert (data["days"][0]["high"], data["hours"][0]["temperature"]) == (26.4, 18.7)
    amsterdam = recorded("open-meteo-archive/archive_amsterdam_trimmed")
    assert (
        open_meteo.hourly_start(amsterdam)
        == datetime.fromisoformat("2024-05-31T22:00Z").timestamp()
    )
    assert open_meteo.column(amsterdam, "hourly", "temperature_2m", "temperature") == [14.4]


@pytest.mark.parametrize(
    ("name", "place", "now", "opening"),
    [
        (
            "amsterdam_trimmed",
            "Amsterdam",
            "2026-07-11T00:10+02:00",
            "Air quality now: fair (22 on",
        ),
        ("beijing", "Beijing", "2023-01-01T10:00+08:00", "I have no air quality now."),
    ],
)
def test_air_quality(user, replay, standin, name, place, now, opening):
    user.environ["FAIRWEATHER_MET_URL"] = standin.url
    user.clock.set(now)
    replay.replies["/air-quality"] = 200, recorded(f"open-meteo-air/air_{name}")
    text = user.do("weather.get", place=place, topic="air").text
    assert text.startswith(opening)
    assert ("CAMS" in text) == (place == "Amsterdam")


@pytest.mark.parametrize(
    ("name", "place", "now", "current"),
    [
        ("london_complete", "London", "2020-07-20T11:45Z", (18.8, 47, 8.28, "clear")),
        ("beijing_compact", "Beijing", "2020-07-20T11:21Z", (30.4, 56.5, 6.48, "clear")),
        ("oslo_compact_2026", "Oslo", "2026-02-06T21:10Z", (-5.8, 66.5, 21.6, "light snow")),
    ],
)
def test_met_counts_each_drop_once(user, replay, name, place, now, current):
    reply = recorded(f"metno/{name}")
    replay.replies[MET_PATH] = 200, reply
    forecast = replayed(user, now, place, "met")
    hour = forecast.current
    assert (hour.temperature, hour.humidity, hour.wind_speed, hour.condition) == current
    steps = reply["properties"]["timeseries"]
    shortest = [s["data"].get("next_1_hours") or s["data"]["next_6_hours"] for s in steps[:-1]]
    total = sum(block["details"]["precipitation_amount"] for block in shortest)
    assert sum(hour.precipitation for hour in forecast.hours()) == approx(total, abs=0.02)
    for step in steps[:-1]:
        expected = step["data"]["instant"]["details"]["air_temperature"]
        assert at(forecast, step["time"]).temperature == expected


def test_met_highs_between_samples_and_its_expiry(user, replay):
    reply, sent = recorded("metno/london_complete"), recorded("metno/london_complete.headers")
    headers = {name: sent[name] for name in ("Date", "Expires", "Last-Modified")}
    replay.replies[MET_PATH] = 200, reply, headers
    day = replayed(user, "2020-07-20T11:45Z", "London", "met").day(date(2020, 7, 26))
    noon = next(s for s in reply["properties"]["timeseries"] if s["time"] == "2020-07-26T12:00:00Z")
    assert day.high >= noon["data"]["next_6_hours"]["details"]["air_temperature_max"]
    replayed(user, "2020-07-20T12:16Z", "London", "met")
    replayed(user, "2020-07-20T12:18Z", "London", "met")
    conditions = [request.headers["If-Modified-Since"] for request in replay.requests]
    assert conditions == [None, sent["Last-Modified"]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("london_kelvin_rain", (9.42, 4.58, 20.52, 70, 0.51, "rain")),
        ("moscow_metric_fr", (13.67, 5.79, 32.4, 260, None, "rain")),
        ("newyork_no_wind_deg", (6.71, 3.67, 7.56, None, 0, None)),
    ],
)
def test_openweathermap_now(name, expected):
    found = openweathermap.read_current(recorded(f"openweathermap/weather_{name}"))
    names = ("temperature", "feels_like", "wind_speed", "wind_direction", "precipitation", "kind")
    assert tuple(map(found.get, names)) == expected


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("london_kelvin", "London"),
        ("antarctica_no_name_snow", Place("Ice", "", "AQ", -82.713, 3.877, "UTC")),
    ],
)
def test_openweathermap_steps(user, replay, name, place):
    reply = recorded(f"openweathermap/forecast_{name}")
    present = reply["list"][0] | {"dt": reply["list"][0]["dt"] - 9124}
    replay.replies |= {"/data/2.5/weather": (200, present), "/data/2.5/forecast": (200, reply)}
    forecast = replayed(user, "2025-03-20T18:28Z", place, "openweathermap")
    for step in reply["list"][:-1]:
        hour = at(forecast, step["dt_txt"] + "Z")
        assert hour.temperature == approx(step["main"]["temp"] - 273.15, abs=0.01)
        assert hour.wind_speed == approx(step["wind"]["speed"] * 3.6, abs=0.01)
    fallen = [step[k]["3h"] for step in reply["list"] for k in ("rain", "snow") if k in step]
    assert sum(hour.precipitation for hour in forecast.hours()) == approx(sum(fallen), abs=0.01)
    assert any(hour.snowy for hour in forecast.hours()) == (place != "London")


@pytest.mark.parametrize(
    ("path", "status", "name", "words"),
    [
        ("/data/2.5/weather", 401, "openweathermap/error_401", "OpenWeatherMap refused the key"),
        ("/data/2.5/weather", 404, "quoted-errors/openweathermap_404", "Map failed with HTTP"),
        ("/data/2.5/weather", 429, "quoted-errors/openweathermap_429", "Map says its quota"),
        ("/forecast", 429, "quoted-errors/open-meteo_429_daily", "Open-Meteo says its quota"),
    ],
)
def test_errors(user, replay, path, status, name, words):
    user.environ["OPENWEATHERMAP_API_KEY"] = "key"
    replay.replies[path] = status, recorded(name)
    assert words in user.call("weather.get").error


def test_a_zone_that_open_meteo_lacks_is_asked_for_again_in_gmt(user, replay):
    refusal = 400, recorded("quoted-errors/open-meteo_400_invalid_timezone")
    answer = 200, recorded("open-meteo/forecast_newyork_metric")
    replay.replies["/forecast"] = lambda request: answer if "=GMT" in request.path else refusal
    assert replayed(user, "2026-02-06T16:35-05:00", "New York").source == "Open-Meteo"
