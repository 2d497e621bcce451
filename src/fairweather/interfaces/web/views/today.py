"""Today: the conversation, the tasks, the weather now and the inbox."""

from datetime import timedelta

from fairweather.interfaces.web.views import notices, tasks
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.places.resolve import default_place
from fairweather.weather.sources.forecasts import forecast_for
from fairweather.weather.sun import sun_on
from fairweather.weather.units import percent, units_of
from fairweather.weather.wording import source_lines, wet_lines

HOURS_APART, HOURS_SHOWN = 2, 6


def page(visit: Visit) -> Shown:
    return {
        **tasks.listing(visit),
        **notices.inbox(visit),
        "today": visit.ctx.clock.today(),
        "exchanges": tuple(visit.conversation.typed)[::-1],
        "last_request": visit.last_request(),
    }


def weather_now(visit: Visit) -> Shown:
    forecast = forecast_for(visit.ctx, default_place(visit.ctx))
    now, today = forecast.now, forecast.today
    ahead = forecast.hours(now, now + timedelta(hours=HOURS_APART * HOURS_SHOWN))
    return {
        "place": forecast.place,
        "current": forecast.current,
        "day": forecast.day(today),
        "hours": ahead[1::HOURS_APART],
        "wet": wet_lines(forecast.hours(now, forecast.at(today, 24)), now, today),
        "sun": sun_on(forecast.place, today),
        "units": units_of(visit.ctx),
        "percent": percent,
        "sources": source_lines([forecast]),
    }
