"""Whatever a service sends, the user gets weather or a sentence."""

import copy
import json
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest

from fairweather.core.shapes import check
from fairweather.weather.manifest import Weather
from tests.support import weather_standin

ROUNDS = 15
JUNK = [None, True, -1, 0, 1e308, 10**30, float("nan"), float("inf"), "", "\x1b[2J", [], [[]], {}]
JUNK += ["0001-01-01T00:00:00Z", "9999-12-31T23:00", {"a": None}, 1799830800.5, 50]
QUESTIONS = {
    "open-meteo": [{}, {"when": "20 June"}, {"when": "2 May 2001"}, {"topic": "air"}],
    "met": [{}, {"when": "this week", "topic": "nice"}, {"when": "tomorrow", "topic": "rain"}],
    "openweathermap": [{}, {"when": "next 3 days", "topic": "clothes"}],
}


def damage(value, luck):
    """Replace or remove one part, at any depth."""
    if not value or not isinstance(value, dict | list) or luck.random() < 0.08:
        return copy.deepcopy(luck.choice(JUNK))
    large = [k for k in value if len(str(value[k])) > 300] if isinstance(value, dict) else []
    if isinstance(value, list):
        key = luck.choice([0, -1, luck.randrange(len(value))])
    else:
        key = luck.choice(large if large and luck.random() < 0.7 else list(value))
    if luck.random() < 0.12:
        del value[key]
    else:
        value[key] = damage(value[key], luck)
    return value


@pytest.mark.parametrize("provider", QUESTIONS)
def test_damaged_replies_never_end_in_a_traceback(user, replay, standin, provider):
    luck, sound = Random(provider), {}

    def reply(request):
        url = urlsplit(request.path)
        if request.path not in sound:
            answer = weather_standin.ROUTES[url.path][1]
            body = answer(standin.server.world, url.path, dict(parse_qsl(url.query)))
            sound[request.path] = json.dumps(body)
        body = json.loads(sound[request.path])
        for _ in range(luck.randint(1, 2)):
            body = damage(body, luck)
        return 200, body

    for path, (service, _) in weather_standin.ROUTES.items():
        if service == provider:
            replay.replies[path.removeprefix("/v1")] = reply
    user.environ |= {"FAIRWEATHER_PROVIDER": provider, "OPENWEATHERMAP_API_KEY": "good-key"}
    outcomes = set()
    for _ in range(ROUNDS):
        user.wiring.folders.cache_file.unlink(missing_ok=True)
        answer = user.call("weather.get", **luck.choice(QUESTIONS[provider]))
        outcomes.add(answer.status)
        if answer.ok:
            check(Weather, answer.data)
            json.dumps(answer.data, allow_nan=False)
    assert outcomes == {0, 1}
