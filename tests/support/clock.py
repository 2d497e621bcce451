from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from fairweather.core.clock import Clock


class TurnedClock(Clock):
    """Stands still until it is turned. It starts on a Wednesday morning in London."""

    def __init__(self, local="2027-01-13T09:00", zone="Europe/London"):
        self.zone = ZoneInfo(zone)
        self.followers = []
        self.set(local)

    def timestamp(self):
        return self.instant.timestamp()

    def follow_system_zone(self):
        pass

    def set(self, local):
        moment = datetime.fromisoformat(local)
        self._move_to(moment if moment.tzinfo else moment.replace(tzinfo=self.zone))

    def advance(self, **period):
        self._move_to(self.instant + timedelta(**period))

    def _move_to(self, moment):
        self.instant = moment.astimezone(UTC)
        for follow in self.followers:
            follow()
