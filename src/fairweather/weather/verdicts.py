"""Answers that say whether, and when, the weather is a certain way."""

from collections.abc import Callable
from typing import NamedTuple

from fairweather.weather.asked import Answer, Asked
from fairweather.weather.model import ENOUGH, Hour
from fairweather.weather.units import percent
from fairweather.weather.wording import (
    describe_spells,
    spells_of,
)

WINDY, GUSTY = 29, 50  # km/h: a fresh breeze, and gusts that are hard to walk in
WARM = 19
HUMID = 70
SUNNY, CLOUDY = 50, 70  # % of the sky
WORTH_SAYING, WORTH_AN_UMBRELLA = 30, 50  # % chance of rain


class Topic(NamedTuple):
    """`test` says whether an hour has it, or None if it can't tell."""

    noun: str  # begins a statement that it is so
    denial: str  # with {} for "is", "was" or "will be"
    test: Callable[[Hour, Asked], bool | None]
    figure: Callable[[Asked], str] = lambda asked: ""
    by_day: bool = False  # only daylight counts
    share: float = 0  # of the hours that must have it
    tell_next: bool = False


def judge(name: str, asked: Asked) -> Answer:
    topic = TOPICS[name]
    hours = [hour for hour in asked.hours if hour.daylight or not topic.by_day]
    if not hours and name == "sun":
        return asked.reply(False, f"the sun {asked.verb} down {asked.label}")
    hours = hours or asked.hours
    verdicts = [topic.test(hour, asked) for hour in hours]
    found = [hour for hour, verdict in zip(hours, verdicts, strict=True) if verdict]
    figure = f" ({text})" if (text := topic.figure(asked)) else ""
    if found and len(found) >= topic.share * len(hours):
        when = asked.when(found) + figure
        if topic.noun == "rain" and all(hour.kind == "snow" for hour in found):
            return asked.reply(True, f"as snow, {when}" if asked.yes_or_no else f"snow {when}")
        return asked.reply(True, when if asked.yes_or_no else f"{topic.noun} {when}")
    if verdicts.count(None) > (1 - ENOUGH) * len(hours) * bool(topic.share):
        return Answer(f"I can't tell: readings are missing {asked.label}.")
    denial = asked.reply(False, f"{topic.denial.format(asked.verb)} {asked.label}{figure}")
    return denial._replace(text=denial.text + _other_times(topic, asked))


def _other_times(topic: Topic, asked: Asked) -> str:
    """After a no: what the period has already had, or else when it next comes."""
    if not topic.tell_next or asked.verb == "was":
        return ""
    forecast, now = asked.outlook.forecast, asked.now
    gone = asked.outlook.hours(asked.period.within(asked.period.start, now))
    if had := [hour for hour in gone if hour.end <= now and topic.test(hour, asked)]:
        return f" There was {topic.noun} earlier, {asked.when(had)}."
    later = [hour for hour in forecast.hours(asked.period.end) if topic.test(hour, asked)]
    if not later:
        return ""
    first = [hour for hour in later if hour.end <= spells_of(later)[0][1]]
    noun = "snow" if topic.noun == "rain" and all(h.kind == "snow" for h in first) else topic.noun
    return f" Next {noun}: {describe_spells(first, now, None).removeprefix('on ')}."


def _at_least(reading: float | None, limit: float) -> bool | None:
    return None if reading is None else reading >= limit


def _at_most(reading: float | None, limit: float) -> bool | None:
    return None if reading is None else reading <= limit


def _has(*kinds: str) -> Callable[[Hour, Asked], bool | None]:
    return lambda hour, _: hour.kind in kinds or (None if hour.wet is None else False)


def _needs_umbrella(hour: Hour, _: Asked) -> bool | None:
    return _at_least(hour.precipitation_chance, WORTH_AN_UMBRELLA) or hour.wet


def _is_windy(hour: Hour, _: Asked) -> bool | None:
    return _at_least(hour.wind_gusts, GUSTY) or _at_least(hour.wind_speed, WINDY)


def _is_sunny(hour: Hour, _: Asked) -> bool | None:
    return _at_most(hour.cloud, SUNNY) and not hour.wet and hour.kind != "fog"


def _is_nice(hour: Hour, asked: Asked) -> bool | None:
    if None in (hour.wet, hour.cloud, hour.wind_speed) or hour.temperature is None:
        return None
    bright = _at_most(hour.cloud, CLOUDY) and hour.kind != "fog"
    mild = asked.cold < hour.temperature < asked.hot + 3
    return bright and mild and not hour.wet and not _is_windy(hour, asked)


def _rain_figure(asked: Asked) -> str:
    parts = []
    if any(hour.wet for hour in asked.hours):
        rate = " an hour" if asked.period.shape in ("now", "moment") else ""
        parts.append(asked.units.amount(sum(asked.readings("precipitation"))) + rate)
    chance = max(asked.readings("precipitation_chance"), default=0)
    if chance >= WORTH_SAYING and asked.verb == "will be":
        parts.append(f"{percent(chance)} chance{'' if parts else ' of rain'}")
    return ", ".join(parts)


def _snow_figure(asked: Asked) -> str:
    water = sum(hour.precipitation or 0 for hour in asked.hours if hour.kind == "snow")
    depth, unit = (water * 7 / 25.4, "in") if asked.units.imperial else (water * 0.7, "cm")
    return f"about {round(depth, 1):g} {unit}" if depth >= 0.1 and len(asked.hours) > 1 else ""


def temperature_figure(asked: Asked) -> str:
    values = asked.readings("temperature")
    return asked.units.temperatures(min(values), max(values)) if values else ""


def wind_figure(asked: Asked) -> str:
    speeds, gusts, speed = (
        asked.readings("wind_speed"),
        asked.readings("wind_gusts"),
        asked.units.speed,
    )
    strongest = f"{'up to ' * (len(speeds) > 1)}{speed(max(speeds))}" if speeds else ""
    return f"{strongest}, gusts of {speed(max(gusts))}" if speeds and gusts else strongest


def _storm_figure(asked: Asked) -> str:
    return (figure := wind_figure(asked)) and f"wind {figure}"


def _mean_figure(name: str) -> Callable[[Asked], str]:
    def figure(asked: Asked) -> str:
        values = asked.readings(name)
        return f"{percent(sum(values) / len(values))} {name}" if values else ""

    return figure


def _nice_figure(asked: Asked) -> str:
    summary = asked.outlook.forecast.between(asked.hours[0].start, asked.hours[-1].end)
    windy = any(_is_windy(hour, asked) for hour in asked.hours)
    parts = (summary and summary.condition, temperature_figure(asked), windy and "windy")
    return ", ".join(part for part in parts if isinstance(part, str) and part)


TOPICS = {
    "rain": Topic("rain", "it {} dry", lambda hour, _: hour.wet, _rain_figure, tell_next=True),
    "umbrella": Topic("rain", "it {} dry", _needs_umbrella, _rain_figure),
    "snow": Topic("snow", "there {} no snow", _has("snow", "sleet"), _snow_figure, tell_next=True),
    "fog": Topic("fog", "there {} no fog", _has("fog"), tell_next=True),
    "storm": Topic("thunder", "there {} no thunder", _has("thunderstorm"), _storm_figure),
    "frost": Topic(
        "frost",
        "there {} no frost",
        lambda hour, _: _at_most(hour.temperature, 0),
        temperature_figure,
        tell_next=True,
    ),
    "wind": Topic("windy", "it {} not windy", _is_windy, wind_figure),
    "hot": Topic(
        "hot",
        "it {} not hot",
        lambda hour, asked: _at_least(hour.temperature, asked.hot),
        temperature_figure,
    ),
    "warm": Topic(
        "warm", "it {} not warm", lambda h, _: _at_least(h.temperature, WARM), temperature_figure
    ),
    "cold": Topic(
        "cold",
        "it {} not cold",
        lambda hour, asked: _at_most(hour.temperature, asked.cold),
        temperature_figure,
    ),
    "sun": Topic("sunny", "there {} little sun", _is_sunny, by_day=True, share=0.2),
    "cloud": Topic(
        "cloudy",
        "there {} little cloud",
        lambda hour, _: _at_least(hour.cloud, SUNNY + 1),
        _mean_figure("cloud"),
        share=0.25,
    ),
    "humidity": Topic(
        "humid",
        "it {} not humid",
        lambda hour, _: _at_least(hour.humidity, HUMID),
        _mean_figure("humidity"),
        share=0.25,
    ),
    "nice": Topic(
        "pleasant", "it {} not pleasant", _is_nice, _nice_figure, by_day=True, share=0.25
    ),
}
