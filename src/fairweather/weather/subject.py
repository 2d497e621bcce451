"""Where and when a weather question is about, including what it leaves unsaid."""

from datetime import datetime

from fairweather.core.context import Context
from fairweather.language.locale import calendar_of
from fairweather.language.time.values import Calendar, When, day_of
from fairweather.places.place import Place
from fairweather.places.resolve import default_place, resolve
from fairweather.weather.manifest import WeatherQuestion
from fairweather.weather.period import Period, period_of, read_when
from fairweather.weather.sun import local_time

# What a question means when it names no time. For other topics it is today.
USUAL_TIMES = {"frost": "tonight", "temperature": "now", "humidity": "now", "air": "now"}


def place_and_period(ctx: Context, args: WeatherQuestion) -> tuple[Place, Period]:
    words = args.get("when", "").strip() or USUAL_TIMES.get(args.get("topic", ""), "")
    calendar, past = calendar_of(ctx), args.get("past", False)
    if named := args.get("place", "").strip():
        place = resolve(ctx, named).place
    else:
        today, when = calendar.now.date(), read_when(words, calendar, past=past) if words else None
        first = day_of(when.start) if when and when.start else today
        last = day_of(when.end) if when and when.end else first
        place = default_place(ctx, today if first <= today <= last else first)
    when = _read_there(words, calendar, place, past) if words else None
    now = now_in(ctx, place)
    period = period_of(when, words, place, now)
    if words.lower() == "tonight" and now.hour < 4:  # the night that has already begun
        period = period._replace(windows=[(now, now.replace(hour=6, minute=0, second=0))])
    if period.shape == "days" and period.start < now < period.end:
        if past:
            period = period._replace(windows=[w for w in period.windows if w[0] < now])
        elif period.label.startswith("this") and args.get("topic") != "rainfall":
            period = period._replace(windows=[w for w in period.windows if w[1] > now])
    return place, period


def now_in(ctx: Context, place: Place) -> datetime:
    return local_time(int(ctx.clock.timestamp()), place.zone)


def _read_there(words: str, calendar: Calendar, place: Place, past: bool) -> When:
    """By the place's calendar, but today's date is not put off a year for being over there."""
    now = calendar.now.astimezone(place.zone)
    there = read_when(words, calendar._replace(now=now), past=past)
    if now.date() <= calendar.now.date():
        return there
    here = read_when(words, calendar, past=past)
    first_here, first_there = (day_of(each.start or now) for each in (here, there))
    return (
        here
        if first_here == calendar.now.date() and (first_there - first_here).days > 300
        else there
    )
