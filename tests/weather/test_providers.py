import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from fairweather.places.gazetteer import search
from fairweather.places.place import Place
from fairweather.weather.sources.forecasts import NoWeather, forecast_for, forecasts_for

NAMES = {"open-meteo": "Open-Meteo", "met": "MET Norway", "openweathermap": "OpenWeatherMap"}
TOMORROW = date(2027, 1, 14)


def towns(*names):
    return [search(name)[0] for name in names]


def grid(count):
    return [Place(f"Point {n}", "", "", 10 + n / 10, 0, "UTC") for n in range(count)]


@pytest.fixture
def keyed(user):
    user.environ["OPENWEATHERMAP_API_KEY"] = "good-key"
    return user


def test_the_three_providers_give_the_same_answer(keyed, weather):
    weather(
        {"from": "2027-01-14T12:00Z", "to": "2027-01-14T18:00Z", "rain": 2, "temperature": 15},
        {"from": "2027-01-17T06:00Z", "to": "2027-01-17T12:00Z", "rain": 1, "temperature": -4},
    )
    for provider, name in NAMES.items():
        keyed.environ["FAIRWEATHER_PROVIDER"] = provider
        now = keyed.do("weather.get", when="now")
        current = now.data["current"]
        assert now.data["source"] == name
        assert f"Data: {name}" in now.text
        assert (current["temperature"], current["humidity"]) == (12, 60)
        assert (round(current["wind_speed"]), current["condition"]) == (10, "clear")
        rain = keyed.do("weather.get", when="tomorrow", topic="rain", yes_or_no=True)
        assert rain.text.startswith("Yes, from 12:00 to 18:00 (12 mm")
        days = keyed.do("weather.get", when="14 to 17 January").data
        assert days["source"] == name
        assert [(d["low"], d["high"], d["precipitation"]) for d in days["days"]] == [
            (12, 15, 12),
            (12, 12, 0),
            (12, 12, 0),
            (-4, 12, 6),
        ]


def test_times_from_long_steps_are_called_rough(keyed, weather):
    weather({"from": "2027-01-14T14:00Z", "to": "2027-01-14T15:00Z", "rain": 0.3})
    assert "rough" not in keyed.do("weather.get", when="tomorrow").text
    keyed.environ["FAIRWEATHER_PROVIDER"] = "openweathermap"
    text = keyed.do("weather.get", when="tomorrow").text
    assert "clear (0.3 mm of rain)" in text
    assert "OpenWeatherMap gives this rain in 3-hour steps" in text


@pytest.mark.parametrize("real_time", ["2026-06-09T08:00Z", "2027-06-09T08:00Z"])
def test_a_wrong_date_on_this_computer_is_named(user, standin, real_time):
    standin.server.world.scenario["now"] = real_time
    for _ in ("fetched", "cached"):
        assert "is this computer's date right?" in user.call("weather.get").error


def test_met_is_told_the_users_contact(user, replay):
    user.environ["FAIRWEATHER_CONTACT"] = "me@example.org"
    user.call("weather.get")
    told = {r.path[:4] for r in replay.requests if "me@example.org" in r.headers["User-Agent"]}
    assert told == {"/wea"}


@pytest.mark.parametrize("fault", ["429", "500", "400", "html", "truncated"])
def test_a_failing_provider_is_passed_over_and_left_alone_by_the_runner(
    user, weather, asked, fault
):
    weather(open_meteo=fault)
    assert user.do("weather.get").data["source"] == "MET Norway"
    weather(open_meteo=fault)
    with user.context("runner") as ctx:
        assert forecast_for(ctx, search("Paris")[0]).source == "MET Norway"
    assert asked() == ["met"]


def test_after_an_hour_of_failures_a_person_gets_weather_at_once(user, weather):
    weather(open_meteo="503", met="503")
    for _ in range(12):
        user.clock.advance(minutes=5)
        assert not user.call("weather.get").ok
    weather()
    assert user.do("weather.get").data["source"] == "Open-Meteo"


def test_a_task_that_needs_no_weather_does_not_wait_for_a_failing_provider(user, weather, asked):
    weather(open_meteo="503", met="503")
    user.do("tasks.add", title="mow the lawn", weather="when it's dry")
    weather(open_meteo="503", met="503")
    user.do("tasks.add", title="call Mom", when="tomorrow 17:00")
    assert asked() == []


def test_a_sick_provider_is_tried_again_later(user, weather):
    weather(open_meteo="503", met="203")
    user.do("weather.get")
    weather()
    user.clock.advance(minutes=5)
    assert user.do("weather.get").data["source"] == "MET Norway"
    user.clock.advance(minutes=30)
    assert user.do("weather.get").data["source"] == "Open-Meteo"


def test_the_cache_lasts_15_minutes(user, weather, asked):
    user.do("weather.get")
    user.clock.advance(minutes=14)
    user.do("weather.get", when="next week")
    assert asked() == ["open-meteo"]
    user.clock.advance(minutes=2)
    user.do("weather.get")
    assert asked() == ["open-meteo"] * 2


def test_met_is_asked_only_after_it_expires_and_then_conditionally(user, weather, asked):
    user.environ["FAIRWEATHER_PROVIDER"] = "met"
    user.do("weather.get")
    weather({"temperature": 30})  # unseen: the stand-in answers 304 within the same hour
    user.clock.advance(minutes=29)
    user.do("weather.get")
    assert asked() == []
    user.clock.advance(minutes=2)
    data = user.do("weather.get").data
    assert (asked(), data["current"]["temperature"], data["stale"]) == (["met"], 12, False)


def test_when_all_fail_the_last_forecast_comes_with_its_age(user, weather):
    weather({"from": "2027-01-13T12:00Z", "temperature": 3})
    user.do("weather.get")
    weather(open_meteo="500", met="html")
    user.clock.advance(hours=5)
    reply = user.do("weather.get")
    assert (reply.data["stale"], reply.data["current"]["temperature"]) == (True, 3)
    assert "this forecast is 5 hours old" in reply.text
    error = user.call("weather.get", place="Paris").error
    assert "Open-Meteo failed with HTTP status 500 and MET Norway failed" in error


@pytest.mark.slow
def test_an_error_comes_within_ten_seconds_when_all_hang(keyed, weather, asked):
    weather(open_meteo="hang", met="hang", openweathermap="hang")
    started = time.monotonic()
    reply = keyed.call("weather.get")
    assert time.monotonic() - started < 10
    assert reply.error.count("did not answer in time") == 3
    assert asked() == list(NAMES)


def test_a_refused_key_is_explained_and_never_shown(user, weather, tmp_path):
    user.environ |= {"FAIRWEATHER_PROVIDER": "openweathermap", "OPENWEATHERMAP_API_KEY": "s3cret"}
    for _ in ("fetched", "cached"):
        reply = user.do("weather.get")
        assert reply.data["source"] == "Open-Meteo"
        assert "refused the key. A new key can take" in reply.text
    assert "s3cret" not in str(reply.to_json())
    assert not any(b"s3cret" in f.read_bytes() for f in tmp_path.rglob("*") if f.is_file())
    user.environ["OPENWEATHERMAP_API_KEY"] = "good-key"
    assert user.do("weather.get").data["source"] == "OpenWeatherMap"
    del user.environ["OPENWEATHERMAP_API_KEY"]
    assert "needs a key" in user.do("weather.get").text


def test_what_the_first_choice_lacks_comes_from_open_meteo(user, weather):
    user.environ["FAIRWEATHER_PROVIDER"] = "met"
    for args in ({"when": "yesterday"}, {"when": "26 January"}, {"topic": "uv"}):
        assert user.do("weather.get", **args).data["source"] == "Open-Meteo"
    assert "(from 09:00)" in user.do("weather.get", when="today").text


def test_a_batch_is_one_request_for_the_places_not_cached(user, weather, standin):
    london, *others = towns("London", "Tokyo", "Lima", "Delhi")
    weather({"near": [35.7, 139.7], "temperature": 25})
    with user.context() as ctx:
        forecast_for(ctx, london)
        found = forecasts_for(ctx, [london, *others], through=TOMORROW)
        forecasts_for(ctx, others, through=TOMORROW)
    assert [found[place].day(TOMORROW).high for place in (london, *others)] == [12, 25, 12, 12]
    assert [entry["query"]["latitude"].count(",") + 1 for entry in standin.log] == [1, 3]


def test_a_place_with_no_readings_is_left_out_and_not_asked_for_again(user, weather, asked):
    weather({"near": [35.7, 139.7], "temperature": None})
    lima, tokyo = towns("Lima", "Tokyo")
    with user.context() as ctx:
        assert list(forecasts_for(ctx, [lima, tokyo], through=TOMORROW)) == [lima]
        with pytest.raises(NoWeather, match="no usable readings"):
            forecasts_for(ctx, [tokyo], through=TOMORROW)
        assert not ctx.http.all_failing()
    assert asked() == ["open-meteo", "met"]


def test_the_quota_is_shared_and_what_fits_is_returned(keyed, weather, asked):
    weather(open_meteo="500", met="500")
    places = grid(33)
    with keyed.context() as first, keyed.context() as second:
        assert len(forecasts_for(first, places[:20])) == 20
        assert len(forecasts_for(second, places)) == 30  # two calls each, and 60 a minute
        assert asked().count("openweathermap") == 30
        keyed.clock.advance(minutes=1)
        assert len(forecasts_for(second, places)) == 33


def test_a_batch_beyond_open_meteos_quota_is_not_sent(user, weather, asked):
    weather(met="500")
    with user.context() as ctx, pytest.raises(NoWeather, match="quota"):
        forecasts_for(ctx, grid(150), full=True)
    assert asked() == ["met"]


def test_threads_wanting_one_place_make_one_fetch(user, weather, asked):
    (paris,) = towns("Paris")

    def high(_):
        with user.context() as ctx:
            return forecast_for(ctx, paris).day(TOMORROW).high

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(high, range(6))) == [12] * 6
    assert asked() == ["open-meteo"]


def test_processes_share_one_fetch_and_a_cache_hit_loads_no_client(fw, weather, asked):
    fw("view")
    running = [fw.start("weather in Paris tomorrow", stdout=-1) for _ in range(3)]
    assert all("Paris, " in process.communicate()[0] for process in running)
    imports = fw("weather in Paris tomorrow", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "fairweather.weather.replies.chart" in imports
    assert not [name for name in ("httpx2", "concurrent") if name in imports]
    assert asked() == ["open-meteo"]
