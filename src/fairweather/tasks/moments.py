"""The three kinds of due value: a day, a floating time and a time in a zone."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from fairweather.core.clock import to_stamp

Moment = date | datetime


def to_text(moment: Moment) -> str:
    """As stored. Values of one kind sort by time; a zoned one must have a ZoneInfo or be UTC."""
    if not isinstance(moment, datetime):
        return moment.isoformat()
    if moment.tzinfo is None:
        return moment.isoformat(timespec="seconds")
    return f"{to_stamp(moment)}[{getattr(moment.tzinfo, 'key', None) or 'UTC'}]"


def from_text(text: str) -> Moment:
    if "T" not in text:
        return date.fromisoformat(text)
    stamp, _, zone = text.partition("[")
    moment = datetime.fromisoformat(stamp)
    return moment.astimezone(ZoneInfo(zone.removesuffix("]"))) if zone else moment


def local(moment: datetime, zone: ZoneInfo) -> datetime:
    """The moment on the user's clock. A floating time happens wherever they are."""
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def local_day(moment: Moment, zone: ZoneInfo) -> date:
    return local(moment, zone).date() if isinstance(moment, datetime) else moment


def begins(moment: Moment, zone: ZoneInfo) -> datetime:
    if isinstance(moment, datetime):
        return local(moment, zone)
    return datetime.combine(moment, time.min, zone)


def ends(moment: Moment, zone: ZoneInfo) -> datetime:
    """The deadline that a due value sets: a day lasts until it has ended."""
    if isinstance(moment, datetime):
        return local(moment, zone)
    return datetime.combine(moment, time.max, zone)


def like(model: Moment, moment: datetime) -> Moment:
    """A local moment as the same kind of value as `model`."""
    if not isinstance(model, datetime):
        return moment.date()
    return moment.astimezone(model.tzinfo) if model.tzinfo else moment.replace(tzinfo=None)


def to_data(moment: Moment, zone: ZoneInfo) -> str:
    """As replies give it: a day, or local time with its offset."""
    if isinstance(moment, datetime):
        return local(moment, zone).isoformat(timespec="seconds")
    return moment.isoformat()
