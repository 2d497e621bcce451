"""Each operation on each measure, against a plain calculation over the hours that were set."""

from datetime import UTC, datetime, timedelta
from itertools import groupby
from random import Random
from statistics import fmean

import pytest

START, DAYS, BLOCK = datetime(2027, 1, 9, tzinfo=UTC), 9, 6  # London keeps UTC in January
TODAY = 4  # the clock is set to this day's first hour
AHEAD, GONE = "14 January to 17 January", "10 January 2027 to 12 January 2027"
# The stand-in's name, its values, what a day's come to, and a question with its test of an hour.
MEASURES = {
    "temperature": ("temperature", (-4, 3, 9, 21), max, "above 8", lambda v: v > 8),
    "rain": ("rain", (0, 0, 0, 0, 0, 0.5, 2), sum, "rain", lambda v: v > 0),
    "wind": ("wind", (5, 12, 26, 45), max, "wind over 25 km/h", lambda v: v > 25),
    "gusts": ("gust", (20, 35, 55, 70), max, "gusts over 50 km/h", lambda v: v > 50),
    "humidity": ("humidity", (40, 55, 75, 95), fmean, "humidity under 60%", lambda v: v < 60),
    "cloud": ("cloud", (0, 30, 70, 100), fmean, "cloud over 50%", lambda v: v > 50),
    "uv": ("uv", (0, 1, 4, 8), max, "uv above 3", lambda v: v > 3),
    "snow_depth": ("snow_depth", (0, 0.25, 0.5), max, "snow depth above 10", lambda v: v > 10),
}


def stamp(hour):
    return (START + timedelta(hours=hour)).isoformat()


def runs_of(numbers):
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def times(hours):
    return [{"start": stamp(run[0]), "end": stamp(run[-1] + 1)} for run in runs_of(hours)]


def hours_of(days):
    return [hour for day in days for hour in range(day * 24, day * 24 + 24)]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 4))]
)
@pytest.mark.parametrize("topic", MEASURES)
def test_each_operation_agrees_with_a_plain_calculation(user, weather, topic, seed):
    name, choices, of_a_day, words, test = MEASURES[topic]
    luck = Random(f"{topic} {seed}")
    blocks = [luck.choice(choices) for _ in range(DAYS * 24 // BLOCK)]
    user.clock.set(stamp(TODAY * 24))
    edges = ({"from": stamp(n * BLOCK), "to": stamp(n * BLOCK + BLOCK)} for n in range(len(blocks)))
    weather(*(edge | {name: value} for edge, value in zip(edges, blocks, strict=True)))
    values = [
        value * (100 if topic == "snow_depth" else 1) for value in blocks for _ in range(BLOCK)
    ]
    days = range(TODAY + 1, DAYS)
    hours = hours_of(days)
    daily = {day: round(of_a_day(values[day * 24 : day * 24 + 24]), 2) for day in days}

    def ask(asks, when=AHEAD, **args):
        return user.do("weather.get", asks=asks, when=when, yes_or_no=True, **args).data

    for asks, pick in (("most", max), ("least", min)):
        best = pick(daily.values())
        found = ask(asks, topic=topic)
        assert found["value"] == pytest.approx(best)
        assert found["times"] == times(hours_of(day for day in days if daily[day] == best))
    for asks, pick in (("highest", max), ("lowest", min)):
        best = pick(values[hour] for hour in hours)
        assert ask(asks, topic=topic)["times"] == times([h for h in hours if values[h] == best])
    mean = fmean(values[hour] for hour in hours) * (24 if topic == "rain" else 1)
    assert ask("average", topic=topic)["value"] == pytest.approx(mean, abs=0.01)
    gap = daily[TODAY + 1] - daily[TODAY + 2]
    for asks, way in (("more", 1), ("less", -1)):
        found = ask(asks, "Thursday", topic=topic, versus=["Friday"])
        assert (found["value"], found["answer"]) == (pytest.approx(gap), gap * way > 0)

    having = [hour for hour in hours if test(values[hour])]
    with_it = [day for day in days if any(hour // 24 == day for hour in having)]
    assert ask("next", condition=words)["answer"] == bool(having)
    assert ask("duration", condition=words)["value"] == len(having)
    assert ask("throughout", "Thursday", condition=words)["answer"] == (having[:24] == hours[:24])
    assert ask("count", condition=words)["value"] == len(with_it)
    assert ask("count", condition=words, without=True)["value"] == len(days) - len(with_it)
    pairs = [run[:2] for run in runs_of(with_it) if run[1:]]
    assert ask("run", condition=words, days=2)["times"] == times(
        hours_of(pairs[0] if pairs else [])
    )
    earlier = runs_of([hour for hour in hours_of((1, 2, 3)) if test(values[hour])])
    assert ask("last", GONE, condition=words)["times"] == times(earlier[-1] if earlier else [])
    coming = runs_of([hour for hour in hours_of(range(TODAY, DAYS)) if test(values[hour])])
    if coming[1:]:  # or else the spell may run on past the hours that were set
        for asks in ("next", "end"):
            assert ask(asks, "", condition=words)["times"] == times(coming[0])
