"""Days and moments in the words that replies use."""

from datetime import date, datetime

WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_SOON = range(-31, 92)  # days; in December, "3 Jan" needs no year


def month_of(day: date) -> str:
    return MONTH_NAMES[day.month - 1][:3]


def short_date(day: date) -> str:
    """Such as "Fri 15 Jan"."""
    return f"{WEEKDAY_NAMES[day.weekday()][:3]} {day.day} {month_of(day)}"


def describe_day(day: date, today: date) -> str:
    """Say "today", "tomorrow", "yesterday" or "Fri 15 Jan", with the year if that is in doubt."""
    if near := _NEAR_DAYS.get(day.toordinal() - today.toordinal()):
        return near
    words = short_date(day)
    plain = day.year == today.year or (day - today).days in _SOON
    return words if plain else f"{words} {day.year}"


def describe_moment(value: date | datetime, now: datetime) -> str:
    """Say "tomorrow 17:00", or the day alone. An aware value is shown in the zone of `now`."""
    if not isinstance(value, datetime):
        return describe_day(value, now.date())
    if value.tzinfo:
        value = value.astimezone(now.tzinfo)
    return f"{describe_day(value.date(), now.date())} {value:%H:%M}"
