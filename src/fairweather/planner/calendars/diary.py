"""What the user's calendars hold. One that fails keeps its last copy, and is never read as free."""

from base64 import b64decode, b64encode
from contextlib import suppress
from datetime import date, timedelta
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, ServiceError
from fairweather.core.http import LARGEST_REPLY, Service
from fairweather.core.replies import Line, Span, counted, line
from fairweather.planner.calendars.addresses import is_feed
from fairweather.planner.calendars.events import Event, Events, read_events
from fairweather.planner.manifest import CALENDARS

FRESH_FOR = 14 * 60  # just under the runner's pace, so that each of its looks is a new one
TRUSTED_FOR = DAY / 4
KEPT_FOR = 365 * DAY
BEHIND, AHEAD = timedelta(days=1), timedelta(days=31)
PATIENCE, UNATTENDED_PATIENCE = 5, 20  # seconds


class Diary(NamedTuple):
    events: list[Event]
    troubles: list[str]
    is_known: bool = True  # false if some calendar has never been read
    is_old: bool = False  # some copy is old enough to mislead

    @property
    def is_serious(self) -> bool:
        return self.is_old or not self.is_known

    def warnings(self) -> list[Line]:
        return [line(Span(text, "warn")) for text in self.troubles]


def read_diary(
    ctx: Context, days: tuple[date, date] | None = None, *, offline: bool = False
) -> Diary:
    """The events of the coming month, or of these days. Never raises for a calendar's sake."""
    try:
        sources = ctx.settings.get(CALENDARS)
    except FairweatherError as error:
        return Diary([], [str(error)], is_known=False)
    parts = [
        _Calendar(ctx, source, "Your calendar" if len(sources) == 1 else f"Calendar {number}").read(
            days, offline
        )
        for number, source in enumerate(sources, 1)
    ]
    return Diary(
        sorted({event for part in parts for event in part.events}),
        [text for part in parts for text in part.troubles],
        all(part.is_known for part in parts),
        any(part.is_old for part in parts),
    )


class _Calendar:
    """It is named by its place in the setting, since its address is a secret."""

    def __init__(self, ctx: Context, source: str, name: str) -> None:
        self.ctx, self.source, self.name = ctx, source, name
        self.key = f"calendar:{sha256(source.encode(errors='replace')).hexdigest()[:24]}"
        today = ctx.clock.today()
        self.days = today - BEHIND, today + AHEAD

    def read(self, days: tuple[date, date] | None, offline: bool) -> Diary:
        ctx, troubles = self.ctx, []
        read_at, _ = ctx.cache.get(self.key) or (None, None)
        is_fresh = read_at and 0 <= ctx.clock.timestamp() - read_at < FRESH_FOR
        if not is_feed(self.source) or not (offline or is_fresh):
            try:
                return self._diary(self._refresh(), days, [])
            except ServiceError as error:
                troubles.append(str(error))
        with suppress(ValueError):
            if read_at and (found := self._from_copy()):
                aged = [f"{text} I am going by a copy {self._age(read_at)}." for text in troubles]
                is_old = bool(aged) and ctx.clock.timestamp() - read_at > TRUSTED_FOR
                return self._diary(found, days, aged)._replace(is_old=is_old)
        cause = troubles[0] if troubles else f"{self.name} has not been read yet."
        return Diary([], [f"{cause} Until I can read it, I can't tell when you are free."], False)

    def _diary(self, found: Events, days: tuple[date, date] | None, troubles: list[str]) -> Diary:
        if days and not (self.days[0] <= days[0] and days[1] <= self.days[1]):
            try:
                found = read_events(self._copy(), *days, self.ctx.clock.zone)
            except ValueError as error:
                return Diary([], [f"{self.name} {error}."], is_known=False)
        if found.unreadable:
            left_out = counted(found.unreadable, "event")
            troubles.append(f"{self.name} has {left_out} that I can't read, and can't plan around.")
        return Diary(found.events, troubles)

    def _refresh(self) -> Events:
        """The copy is replaced only by one that can be read."""
        ctx, data = self.ctx, self._fetch() if is_feed(self.source) else self._load()
        digest = sha256(data).hexdigest()
        found = self._worked_out(digest)
        if found is None:
            try:
                found = self._work_out(data, digest)
            except ValueError as error:
                raise ServiceError(self.name, str(error)) from None
            ctx.cache.put(f"{self.key}:copy", b64encode(data).decode(), KEPT_FOR)
        ctx.cache.put(self.key, [ctx.clock.timestamp(), digest], KEPT_FOR)
        return found

    def _fetch(self) -> bytes:
        service = Service(self.name, self.source)
        seconds = UNATTENDED_PATIENCE if self.ctx.origin == "runner" else PATIENCE
        body = self.ctx.http.get(service, "", seconds=seconds).body
        self.ctx.http.succeeded(service)
        return body

    def _load(self) -> bytes:
        try:
            path = Path(self.source).expanduser()
            if not path.is_file():
                raise ServiceError(self.name, "is a file that is not there")
            if path.stat().st_size > LARGEST_REPLY:
                raise ServiceError(self.name, f"is larger than {LARGEST_REPLY // 10**6} MB")
            return path.read_bytes()
        except (OSError, RuntimeError):  # the second is for an unknown "~name"
            raise ServiceError(self.name, "is a file that I can't open") from None

    def _copy(self) -> bytes:
        return b64decode(self.ctx.cache.get(f"{self.key}:copy") or "")

    def _from_copy(self) -> Events:
        _, digest = self.ctx.cache.get(self.key) or (None, "")
        return self._worked_out(digest) or self._work_out(self._copy(), digest)

    def _worked_out(self, digest: str) -> Events | None:
        kept = self.ctx.cache.get(f"{self.key}:events")
        if not kept or kept[0] != self._version(digest):
            return None
        return Events([*map(Event._make, kept[1])], kept[2])

    def _work_out(self, data: bytes, digest: str) -> Events:
        found = read_events(data, *self.days, self.ctx.clock.zone)
        self.ctx.cache.put(f"{self.key}:events", [self._version(digest), *found], 2 * DAY)
        return found

    def _version(self, digest: str) -> str:
        return f"{digest} {self.days[0]} {self.ctx.clock.zone}"

    def _age(self, read_at: float) -> str:
        minutes = max(int(self.ctx.clock.timestamp() - read_at) // 60, 1)
        units = (("day", 1440), ("hour", 60), ("minute", 1))
        unit, size = next(each for each in units if minutes >= each[1])
        return f"that is {counted(minutes // size, unit)} old"
