"""Names a system zone that came without one: on Windows, a copied file, or a rule like JST-9.

Times and schedules are stored with their zone's name, so a zone without one can't be used.
"""

import os
import re
import time
from datetime import datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from fairweather.core.clock import DAY, HOUR
from fairweather.core.errors import FairweatherError

YEAR = 365 * DAY


def find_system_zone(now: int) -> ZoneInfo:
    try:
        return ZoneInfo(str(tzlocal.reload_localzone()))
    except (LookupError, ValueError):
        # The system takes a misspelt name for UTC; only a file or a rule says what is meant.
        setting = os.environ.get("TZ", "").removeprefix(":")
    is_rule = re.match(r"(<.+>|[A-Za-z]{3,})[+-]?\d", setting)
    if (not setting or is_rule or os.path.isfile(setting)) and (
        zone := _named_like_the_system(now // DAY * DAY)
    ):
        return zone
    raise FairweatherError(
        "The system's time zone is not one I know. Set TZ to a name such as Europe/London."
    )


@lru_cache(maxsize=1)
def _named_like_the_system(now: int) -> ZoneInfo | None:
    """Of the zones that keep the system's time for a year to come, the likest in its past."""
    coming = list(range(now, now + YEAR, 7 * DAY))
    for start in coming.copy():
        if _offset(start) != _offset(start + 7 * DAY):  # a clock change must match to the hour
            coming += range(start, start + 7 * DAY, HOUR)
    offsets = {instant: _offset(instant) for instant in coming}
    past = {instant: _offset(instant) for instant in range(DAY, now, 100 * DAY)}
    zones = (ZoneInfo(name) for name in sorted(available_timezones()) if "/" in name)
    alike = (zone for zone in zones if all(_agrees(zone, *each) for each in offsets.items()))
    return max(
        alike,
        key=lambda zone: (sum(_agrees(zone, *each) for each in past.items()), "Etc/" in zone.key),
        default=None,
    )


def _offset(instant: int) -> timedelta:
    return timedelta(seconds=time.localtime(instant).tm_gmtoff)


def _agrees(zone: ZoneInfo, instant: int, offset: timedelta) -> bool:
    return datetime.fromtimestamp(instant, zone).utcoffset() == offset
