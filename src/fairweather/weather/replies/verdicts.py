"""Answers that say whether, and when, the weather is a certain way."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from fairweather.language.conditions.words import TERMS
from fairweather.measures.conditions import Conditions
from fairweather.weather.matching import LIKELY, MISSING, hour_faults
from fairweather.weather.model import ENOUGH, Hour
from fairweather.weather.replies.question import Asked, Verdict
from fairweather.weather.units import MM_IN_INCH, percent
from fairweather.weather.wording import describe_spells, spell_end, spells_of

TOO_HOT_TO_BE_NICE = 30
WORTH_SAYING = 30  # % chance of rain

Test = Callable[[Hour, Asked], bool | None]


class Topic(NamedTuple):
    """`test` says whether an hour has it, or None if it can't tell."""

    noun: str  # begins a statement that it is so
    denial: str  # with {} for "is", "was" or "will be"
    test: Test
    figure: Callable[[Asked], str] = lambda asked: ""
    by_day: bool = False  # only daylight counts
    share: float = 0  # of the hours that must have it
    is_event: bool = False  # it comes and goes, so its other times are always worth telling


def judge(topic: Topic, asked: Asked) -> Verdict:
    hours = [hour for hour in asked.hours if hour.daylight or not topic.by_day]
    if not hours and topic is TOPICS["sun"]:
        return asked.reply(False, f"the sun {asked.verb} down {asked.label}")
    hours = hours or asked.hours
    verdicts = [topic.test(hour, asked) for hour in hours]
    found = [hour for hour, verdict in zip(hours, verdicts, strict=True) if verdict]
    figure = f" ({text})" if (text := topic.figure(asked)) else ""
    if found and len(found) >= topic.share * len(hours):
        when = asked.when(found) + figure
        noun = _noun(topic, found)
        opening = "" if noun == topic.noun else f"as {noun}, "
        yes = asked.reply(True, opening + when if asked.yes_or_no else f"{noun} {when}")
        return yes._replace(text=yes.text + _beyond(topic, asked, found[-1]))
    if verdicts.count(None) > (1 - ENOUGH) * len(hours) * bool(topic.share):
        return Verdict(f"I can't tell: readings are missing {asked.label}.")
    denial = asked.reply(
        False, f"{topic.denial.replace('{}', asked.verb, 1)} {asked.label}{figure}"
    )
    return denial._replace(text=denial.text + _other_times(topic, asked))


def stated(words: str, conditions: Conditions) -> Topic:
    """For a question such as "will it be above 20"."""
    own = {
        "temperature": temperature_figure,
        "cloud": _mean_figure("cloud"),
        "wind_speed": _storm_figure,
    }

    def figure(asked: Asked) -> str:
        parts = (own.get(name, _span_figure(name))(asked) for name in conditions.measures)
        return ", ".join(filter(None, parts))

    is_adjective = set(conditions.measures) <= own.keys()
    denial = f"it {{}} not {words}" if is_adjective else f"there {{}} no hour with '{words}'"
    return Topic(words, denial, lambda hour, _: _meets(hour, conditions), figure)


def _noun(topic: Topic, hours: list[Hour]) -> str:
    is_snow = topic.noun == "rain" and all(hour.kind == "snow" for hour in hours)
    return "snow" if is_snow else topic.noun


def _beyond(topic: Topic, asked: Asked, last: Hour) -> str:
    """After a yes: when it stops, if that is after the hours asked about."""
    if not topic.is_event or asked.verb == "was" or last != asked.hours[-1]:
        return ""
    later = asked.outlook.forecast.hours(last.start)
    lasting = list(takewhile(lambda hour: topic.test(hour, asked), later))
    if len(lasting) == len(later) or len(lasting) < (1 if asked.period.shape == "now" else 2):
        return ""
    return f" It lasts until {spell_end(lasting[-1].end, asked.now.date())}."


def _other_times(topic: Topic, asked: Asked) -> str:
    """After a no: what the period has already had, or else when it next comes."""
    asks_when = not asked.yes_or_no and topic is not TOPICS["umbrella"]
    if asked.verb == "was" or not (topic.is_event or asks_when):
        return ""
    forecast, now = asked.outlook.forecast, asked.now
    gone = asked.outlook.hours(asked.period.within(asked.period.start, now))
    had = [hour for hour in gone if hour.end <= now and topic.test(hour, asked)]
    if had and topic.is_event and asked.yes_or_no:
        return f" There was {_noun(topic, had)} earlier, {asked.when(had)}."
    ahead = [hour for hour in forecast.hours(asked.period.end) if hour.daylight or not topic.by_day]
    if not (later := [hour for hour in ahead if topic.test(hour, asked)]):
        return ""
    start, end = spells_of(later)[0]
    first = [hour for hour in later if hour.end <= end]
    noun = _noun(topic, first) if topic.is_event else f"time it is {topic.noun}"
    if start <= now:  # the latest reading says no, but the forecast for this hour says yes
        return f" That may change at any time before {spell_end(end, now.date())}."
    return f" Next {noun}: {describe_spells(first, now, None).removeprefix('on ')}."


def _meaning(word: str) -> Conditions:
    """What the word means for a task or a watch, it means here."""
    return TERMS[(word,)].holds


def _meets(hour: Hour, conditions: Conditions) -> bool | None:
    faults = set(hour_faults(hour, conditions))
    return None if faults == {MISSING} else not faults


def _is(word: str) -> Test:
    return lambda hour, _: _meets(hour, _meaning(word))


def _has(*kinds: str) -> Test:
    return lambda hour, _: hour.kind in kinds or (None if hour.wet is None else False)


def _needs_umbrella(hour: Hour, _: Asked) -> bool | None:
    return (hour.precipitation_chance or 0) >= LIKELY or hour.wet


def _is_hot(hour: Hour, asked: Asked) -> bool | None:
    own = asked.hot
    return _meets(
        hour,
        Conditions().limited("temperature", "min", own) if own is not None else _meaning("hot"),
    )


def _is_cold(hour: Hour, asked: Asked) -> bool | None:
    own = asked.cold
    return _meets(
        hour,
        Conditions().limited("temperature", "max", own) if own is not None else _meaning("cold"),
    )


def _is_nice(hour: Hour, asked: Asked) -> bool | None:
    """A chore can be done on a fine, freezing day, but nobody calls that day nice."""
    warmest = TOO_HOT_TO_BE_NICE if asked.hot is None else asked.hot
    fine = _meets(
        hour, _meaning("nice").limited("temperature", "max", warmest)._replace(lacking=("fog",))
    )
    return fine and not _is_cold(hour, asked)


def _rain_figure(asked: Asked) -> str:
    parts = []
    if any(hour.wet for hour in asked.hours):
        rate = " an hour" if asked.period.shape in ("now", "moment") else ""
        parts.append(asked.units.amount(sum(asked.readings("precipitation"))) + rate)
    chance = max(asked.readings("precipitation_chance"), default=-1)
    if chance >= (WORTH_SAYING if asked.yes_or_no else 0) and asked.verb == "will be":
        parts.append(f"{percent(chance)} chance{'' if parts else ' of rain'}")
    return ", ".join(parts)


def _snow_figure(asked: Asked) -> str:
    water = sum(hour.precipitation or 0 for hour in asked.hours if hour.kind == "snow")
    depth, unit = (water * 7 / MM_IN_INCH, "in") if asked.units.imperial else (water * 0.7, "cm")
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


def _span_figure(name: str) -> Callable[[Asked], str]:
    return lambda asked: asked.units.span(name, known) if (known := asked.readings(name)) else ""


def _nice_figure(asked: Asked) -> str:
    summary = asked.outlook.forecast.between(asked.hours[0].start, asked.hours[-1].end)
    windy = any(_meets(hour, _meaning("windy")) for hour in asked.hours)
    parts = (summary and summary.condition, temperature_figure(asked), windy and "windy")
    return ", ".join(part for part in parts if isinstance(part, str) and part)


TOPICS = {
    "rain": Topic("rain", "it {} dry", lambda hour, _: hour.wet, _rain_figure, is_event=True),
    "umbrella": Topic("rain", "it {} dry", _needs_umbrella, _rain_figure),
    "snow": Topic("snow", "there {} no snow", _has("snow", "sleet"), _snow_figure, is_event=True),
    "fog": Topic("fog", "there {} no fog", _has("fog"), is_event=True),
    "storm": Topic(
        "thunder", "there {} no thunder", _has("thunderstorm"), _storm_figure, is_event=True
    ),
    "frost": Topic("frost", "there {} no frost", _is("frost"), temperature_figure, is_event=True),
    "wind": Topic("windy", "it {} not windy", _is("windy"), wind_figure),
    "hot": Topic("hot", "it {} not hot", _is_hot, temperature_figure),
    "warm": Topic("warm", "it {} not warm", _is("warm"), temperature_figure),
    "cold": Topic("cold", "it {} not cold", _is_cold, temperature_figure),
    "sun": Topic("sunny", "there {} little sun", _is("sunny"), by_day=True, share=0.2),
    "cloud": Topic("cloudy", "it {} not cloudy", _is("cloudy"), _mean_figure("cloud"), share=0.25),
    "humidity": Topic(
        "humid", "it {} not humid", _is("humid"), _mean_figure("humidity"), share=0.25
    ),
    "nice": Topic(
        "pleasant", "it {} not pleasant", _is_nice, _nice_figure, by_day=True, share=0.25
    ),
}
