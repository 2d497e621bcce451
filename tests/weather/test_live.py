"""The real services, for anyone who is online: `pytest -m live`."""

import os

import pytest

from fairweather.core.clock import Clock
from fairweather.weather.providers.catalog import PROVIDERS
from tests.support.users import User, environment

pytestmark = pytest.mark.live


@pytest.fixture
def online(tmp_path):
    environ = {k: v for k, v in environment(tmp_path / "data").items() if not k.endswith("_URL")}
    return User(environ | {"FAIRWEATHER_PLACE": "London"}, Clock())


@pytest.mark.parametrize("provider", PROVIDERS, ids=lambda provider: provider.key)
def test_each_provider_gives_whole_days(online, provider):
    key = os.environ.get("OPENWEATHERMAP_API_KEY", "")
    if provider.key == "openweathermap" and not key:
        pytest.skip("needs OPENWEATHERMAP_API_KEY")
    online.environ |= {"FAIRWEATHER_PROVIDER": provider.key, "OPENWEATHERMAP_API_KEY": key}
    data = online.do("weather.get").data
    assert data["source"] == provider.name
    assert -20 < data["current"]["temperature"] < 45
    tomorrow = data["days"][1]
    assert tomorrow["complete"]
    assert tomorrow["low"] <= tomorrow["high"]
    assert tomorrow["precipitation"] >= 0


def test_air_quality_and_the_archive(online):
    assert online.do("weather.get", place="Delhi", topic="air").data["air"]["index"] > 0
    assert online.do("weather.get", when="19 July 2022").data["days"][0]["high"] > 33
    typical = online.do("weather.get", place="Seville", when="2090-07-15").data
    assert typical["basis"] == "typical"
    assert typical["days"][0]["high"] > 30
