"""Answers about sunrise and sunset, which need no provider."""

from datetime import date, datetime, timedelta

from fairweather.core.replies import Line, Span, capital, line
from fairweather.places.place import Place
from fairweather.weather.period import Period
from fairweather.weather.replies.display import sun_times
from fairweather.weather.replies.table import MOST_DAYS
from fairweather.weather.sun import sun_on
from fairweather.weather.wording import clock, on_day, short_day


def sun_answer(event: str, place: Place, day: date, now: datetime) -> str:
    """`event` is "sunrise" or "sunset". One that has gone by today is followed by the next."""
    today, sun = now.date(), sun_on(place, day)
    moment: datetime | None = getattr(sun, event)
    if moment and (moment > now or day != today):
        verb = "is" if moment > now else "was"
        return f"{capital(event)} {verb} at {clock(moment)} {on_day(moment.date(), today)}."
    if moment:
        text = f"{capital(event)} was at {clock(moment)} today."
    else:
        text = f"The sun stays {'up' if sun.always_up else 'down'} all day {on_day(day, today)}."
    later = (getattr(sun_on(place, day + timedelta(days=n)), event) for n in range(1, 200))
    following = next(filter(None, later), None)
    if not following:
        return text
    return f"{text} The next {event} is at {clock(following)} {on_day(following.date(), today)}."


def sun_lines(place: Place, period: Period, today: date) -> list[Line]:
    days = period.days[:: -(-len(period.days) // MOST_DAYS)]
    names = [capital(short_day(day, today)) + ":" for day in days]
    width = max(map(len, names)) + 1
    return [
        line(Span(name.ljust(width), "strong"), sun_times(place, day))
        for name, day in zip(names, days, strict=True)
    ]
