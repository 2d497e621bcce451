"""The time, passed in so that a simulation can turn it."""

import os
import re
from datetime import UTC, date, datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from fairweather.core.errors import FairweatherError


class Clock:
    """The system's clock and time zone."""

    @cached_property
    def zone(self) -> ZoneInfo:
        import tzlocal

        try:
            return ZoneInfo(str(tzlocal.get_localzone()))
        except (LookupError, ValueError):
            from fairweather.core.unnamed_zones import named_like_the_system

        # The system takes a misspelt name for UTC; only a file or a rule says what is meant.
        setting = os.environ.get("TZ", "").removeprefix(":")
        is_rule = re.match(r"(<.+>|[A-Za-z]{3,})[+-]?\d", setting)
        meant = not setting or is_rule or os.path.isfile(setting)
        if meant and (zone := named_like_the_system(int(self.timestamp()))):
            return zone
        raise FairweatherError(
            "The system's time zone is not one I know. Set TZ to a name such as Europe/London."
        )

    def timestamp(self) -> float:
        return datetime.now(UTC).timestamp()

    def now(self) -> datetime:
        """Local time. Add hours to it in UTC, since its own arithmetic is by the wall clock."""
        return datetime.fromtimestamp(self.timestamp(), self.zone)

    def today(self) -> date:
        return self.now().date()

    def stamp(self) -> str:
        return to_stamp(datetime.fromtimestamp(self.timestamp(), UTC))


def to_stamp(moment: datetime) -> str:
    """An instant as stored: UTC text, which sorts by time."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def from_stamp(stamp: str) -> datetime:
    return datetime.fromisoformat(stamp)
