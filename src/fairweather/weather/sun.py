"""Sunrise, sunset and daylight, worked out here so that they need no provider."""

import math
from datetime import date, datetime, time, timedelta, timezone
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairweather.core.clock import DAY
from fairweather.places.place import Place

J2000 = 946728000  # noon on 1 January 2000, from which the almanac's formulas count
HORIZON = math.sin(math.radians(-0.833))  # refraction lifts the sun's upper edge into view


class Sun(NamedTuple):
    """Both times are None in a polar day or night. Far north, sunset can be after midnight."""

    sunrise: datetime | None
    sunset: datetime | None
    always_up: bool = False


def local_time(timestamp: float, zone: ZoneInfo) -> datetime:
    """The wall-clock time with a fixed offset, so that sums and comparisons are of instants."""
    moment = datetime.fromtimestamp(timestamp, zone)
    return moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta()), fold=0)


def sun_on(place: Place, day: date) -> Sun:
    zone = place.zone
    midday = datetime.combine(day, time(12), zone).timestamp()
    noon = midday - _position(place, midday)[2] / math.tau * DAY
    steady, swing, _ = _position(place, noon)
    if abs(HORIZON - steady) >= swing:
        return Sun(None, None, steady > HORIZON)
    rise, fall = (round(_crossing(place, noon, side) / 60) * 60 for side in (-1, 1))
    return Sun(local_time(rise, zone), local_time(fall, zone))


def is_daylight(place: Place, timestamp: float) -> bool:
    return sun_height(place, timestamp) > HORIZON


def sun_height(place: Place, timestamp: float) -> float:
    """The sine of the sun's angle above the horizon."""
    steady, swing, hour_angle = _position(place, timestamp)
    return steady + swing * math.cos(hour_angle)


def _crossing(place: Place, noon: float, side: int) -> float:
    moment = noon
    for _ in range(2):  # the second pass allows for the sun's drift since noon
        steady, swing, _angle = _position(place, moment)
        half_day = math.acos(max(-1, min(1, (HORIZON - steady) / swing)))
        moment = noon + side * half_day / math.tau * DAY
    return moment


def _position(place: Place, timestamp: float) -> tuple[float, float, float]:
    """The fixed and the daily part of the sun's height, and its angle past the meridian."""
    days = (timestamp - J2000) / DAY
    anomaly = math.radians(357.528 + 0.9856003 * days)
    along = math.radians(
        280.460 + 0.9856474 * days + 1.915 * math.sin(anomaly) + 0.020 * math.sin(2 * anomaly)
    )
    tilt = math.radians(23.439 - 0.0000004 * days)
    declination = math.asin(math.sin(tilt) * math.sin(along))
    ascension = math.atan2(math.cos(tilt) * math.sin(along), math.cos(along))
    sidereal = math.radians(280.46062 + 360.98564737 * days + place.longitude)
    latitude = math.radians(place.latitude)
    return (
        math.sin(latitude) * math.sin(declination),
        math.cos(latitude) * math.cos(declination),
        math.remainder(sidereal - ascension, math.tau),
    )
