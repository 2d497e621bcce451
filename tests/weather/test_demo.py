from datetime import timedelta
from typing import get_args

import pytest

from fairweather.agent.loop import Agent
from fairweather.core.replies import plain
from fairweather.places.gazetteer import search
from fairweather.weather.manifest import Topic
from fairweather.weather.model import days_from
from fairweather.weather.sources.forecasts import forecast_for
from fairweather.weather.units import Units
from fairweather.weather.wording import day_summary


@pytest.fixture
def demo(user):
    user.wiring = user.wiring._replace(demo=True)
    user.agent = Agent(user.wiring)
    return user


def test_every_reply_says_that_it_is_simulated_and_none_uses_the_network(demo, standin):
    times = ("now", "tomorrow at 3pm", "tonight", "next week", "2 May 2001", "14 June")
    for n, topic in enumerate([None, *get_args(Topic)]):
        for when in times[n % 2 :: 2]:
            text = demo.do("weather.get", when=when, topic=topic).text
            assert "simulated" in text or "times are calculated" in text
            assert "Data:" not in text
    assert not standin.log


def test_a_day_is_the_same_whenever_it_is_asked_for(demo):
    before = demo.do("weather.get", when="2027-01-16").data["hours"]
    demo.clock.advance(days=40)
    assert demo.do("weather.get", when="2027-01-16").data["hours"] == before


@pytest.mark.parametrize(
    ("town", "coldest", "warmest"), [("Oslo", -20, 5), ("Singapore", 20, 38), ("Sydney", 15, 38)]
)
def test_it_suits_the_season_and_each_week_has_rain_and_dry_days(demo, town, coldest, warmest):
    with demo.context() as ctx:
        forecast = forecast_for(ctx, search(town)[0])
    days = [forecast.day(day) for day in days_from(forecast.first_day, forecast.last_day)]
    assert len(days) >= 29
    assert all(coldest < day.temperature < warmest for day in days)
    for n in range(len(days) - 7):
        assert {day.precipitation > 0 for day in days[n : n + 7]} == {True, False}


def test_the_summary_for_the_brief(user, weather):
    weather({"from": "2027-01-13T14:00Z", "to": "2027-01-13T16:00Z", "rain": 2, "temperature": 8})
    with user.context() as ctx:
        forecast = forecast_for(ctx, search("London")[0])
    assert plain(day_summary(forecast, forecast.today, Units())).splitlines() == [
        "London: 12°C now; rain (4 mm), 8 to 12°C, wind up to 10 km/h.",
        "Rain from 14:00 to 16:00.",
    ]
    far = forecast.today + timedelta(days=20)
    assert "no forecast" in plain(day_summary(forecast, far, Units()))
