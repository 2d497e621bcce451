"""The time, passed in so that a simulation can turn it."""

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
            return tzlocal.get_localzone()
        except (LookupError, ValueError) as error:
            raise FairweatherError(
                "The system's time zone is not one I know. Set TZ to a name such as Europe/London."
            ) from error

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
