"""Answers that give a measure's readings."""

from fairweather.measures.table import MEASURES
from fairweather.weather.replies.question import Asked, Verdict
from fairweather.weather.replies.verdicts import pollen_figure
from fairweather.weather.wording import on_day

WINDS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
POLLEN_LEVELS = {"very high": 150, "high": 50, "moderate": 30, "low": 0}
PRESSURE_TREND, TREND_HOURS = 1.5, 6  # hPa
NO_POLLEN = "I have no pollen forecast {}. There is one only for Europe, four days ahead."


def cannot_tell(asked: Asked, what: str) -> Verdict:
    return Verdict(
        f"I can't tell: {asked.outlook.forecast.source} has no {what} {asked.period.label}."
    )


def reading(name: str, asked: Asked) -> Verdict:
    label = {"wind_gusts": "gust speed", "feels_like": "feels-like temperature"}.get(name)
    label = label or MEASURES[name].label
    if not (values := asked.readings(name)):
        return cannot_tell(asked, f"{label} readings")
    ends = dict.fromkeys(asked.units.show(name, each) for each in (min(values), max(values)))
    trend = _trend(asked) if name == "pressure" and asked.period.shape == "now" else ""
    text = f"The {label} {asked.verb} {' to '.join(ends)} {asked.label}{trend}."
    return Verdict(text, value=max(values))


def wind_direction(asked: Asked) -> Verdict:
    known = [hour for hour in asked.hours if hour.wind_direction is not None]
    if not known:
        return cannot_tell(asked, "wind direction")
    names = [WINDS[round((hour.wind_direction or 0) / 45) % 8] for hour in known]
    half = (len(names) + 1) // 2
    parts = (names[:half], names[half:] or names)
    ways = dict.fromkeys(max(part, key=part.count) for part in parts)
    speeds = asked.readings("wind_speed")
    speed = f", at {'up to ' * (len(speeds) > 1)}{asked.units.speed(max(speeds))}" if speeds else ""
    return Verdict(
        f"The wind {asked.verb} from the {', then the '.join(ways)} {asked.label}{speed}."
    )


def pollen(asked: Asked) -> Verdict:
    if not (values := asked.readings("pollen")):
        return Verdict(NO_POLLEN.format(asked.period.label))
    level = next(name for name, least in POLLEN_LEVELS.items() if max(values) >= least)
    known = [hour for hour in asked.hours if hour.readings.get("pollen") is not None]
    high = [hour for hour in known if (hour.readings["pollen"] or 0) >= POLLEN_LEVELS["high"]]
    when = asked.when(high) if high and asked.period.shape == "days" else asked.label
    text = f"pollen {asked.verb} {level} {when} ({pollen_figure(asked)})"
    if known[-1] != asked.hours[-1]:
        text += f". Its forecast ends {on_day(known[-1].start.date(), asked.now.date())}"
    return asked.reply(bool(high), text)._replace(value=max(values))


def _trend(asked: Asked) -> str:
    coming = asked._replace(hours=asked.outlook.forecast.hours(asked.now)[: TREND_HOURS + 1])
    values = coming.readings("pressure")
    change = values[-1] - values[0] if values else 0
    if abs(change) < PRESSURE_TREND:
        return ", and steady"
    return ", and rising" if change > 0 else ", and falling"
