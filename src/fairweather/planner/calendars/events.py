"""The events of an iCalendar text, with their repeats worked out."""

import codecs
import re
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from fairweather.core.replies import one_line

LONGEST_TITLE = 200
MOST_EVENTS = 20_000  # in the days asked for
TOO_FREQUENT = ("SECONDLY", "MINUTELY")


class Event(NamedTuple):
    """Times are timestamps."""

    start: float
    end: float
    title: str
    busy: bool
    all_day: bool


class Events(NamedTuple):
    events: list[Event]
    unreadable: int  # how many had to be left out


def read_events(data: bytes, first: date, last: date, zone: ZoneInfo) -> Events:
    """Those that touch these days. Raises ValueError, with what the data is, if it won't do."""
    import recurring_ical_events

    begins, ends = (datetime.combine(day, time(), zone) for day in (first, last + timedelta(1)))
    events, unreadable = list[Event](), 0
    for series in _series(data):
        try:
            if any(_is_too_frequent(each) for each in series.events):
                raise ValueError("it repeats without pause")
            found = recurring_ical_events.of(series).between(begins, ends)
            events += [_event(each, zone) for each in found if not _is_cancelled(each)]
        except Exception:  # the libraries raise many kinds, and one bad event spoils no other
            unreadable += 1
        if len(events) > MOST_EVENTS:
            raise ValueError(f"has more than {MOST_EVENTS:,} events in the days ahead")
    return Events(sorted(events), unreadable)


def _series(data: bytes) -> list[Any]:
    """A calendar for each event, with its changed occurrences."""
    from icalendar import Calendar

    try:
        text = _decoded(data).strip()
        whole = Calendar.from_ical(text.encode(), multiple=True)
    except Exception:  # its message would quote the data
        raise ValueError("is not in the iCalendar format") from None
    calendars = [each for each in whole if each.name == "VCALENDAR"]
    if not calendars or "END:VCALENDAR" not in text[-200:].upper():
        raise ValueError("is not a whole iCalendar file")
    series: dict[object, Any] = {}
    for number, calendar in enumerate(calendars):
        for event in calendar.walk("VEVENT"):
            if (key := (number, str(event.get("UID") or id(event)))) not in series:
                series[key] = Calendar()
                if own_zone := calendar.get("X-WR-TIMEZONE"):
                    series[key]["X-WR-TIMEZONE"] = own_zone
            series[key].add_component(event)
    for each in series.values():
        # A moved occurrence need not repeat the mark of its series.
        if any(map(_is_private, each.events)):
            for event in each.events:
                event["CLASS"] = "PRIVATE"
    return list(series.values())


def _decoded(data: bytes) -> str:
    """Lines are unfolded first, since some writers fold in the middle of a letter."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    lines = re.sub(rb"\r?\n[ \t]", b"", data).splitlines()
    return b"\r\n".join(map(bytes.rstrip, lines)).decode("utf-8-sig", "replace")


def _is_too_frequent(event: Any) -> bool:
    return any(rule.get("FREQ", [""])[0] in TOO_FREQUENT for rule in event.rrules)


def _says(event: Any, name: str) -> str:
    return str(event.get(name, "")).strip().upper()


def _is_cancelled(event: Any) -> bool:
    return _says(event, "STATUS") == "CANCELLED"


def _is_private(event: Any) -> bool:
    """RFC 5545 has a class that is not known treated as private."""
    return _says(event, "CLASS") not in ("", "PUBLIC")


def _event(event: Any, zone: ZoneInfo) -> Event:
    start, end = event["DTSTART"].dt, event["DTEND"].dt
    all_day = not isinstance(start, datetime)
    if all_day and end <= start:
        end = start + timedelta(days=1)
    title = "" if _is_private(event) else one_line(str(event.get("SUMMARY", "")))
    is_free = _says(event, "TRANSP") == "TRANSPARENT"
    is_free |= _says(event, "X-MICROSOFT-CDO-BUSYSTATUS") == "FREE"
    return Event(
        _timestamp(start, zone),
        _timestamp(end, zone),
        title[:LONGEST_TITLE] or "Busy",
        not is_free,
        all_day,
    )


def _timestamp(moment: date, zone: ZoneInfo) -> float:
    """A day, or a time with no zone, is on the user's own clock."""
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
