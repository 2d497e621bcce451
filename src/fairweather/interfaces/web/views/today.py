"""Today: the conversation, the tasks, the weather now and the inbox."""

from datetime import timedelta

from fairweather.core.notices import where
from fairweather.interfaces.web.views import tasks
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.places.resolve import default_place
from fairweather.weather.sources.forecasts import forecast_for
from fairweather.weather.sun import sun_on
from fairweather.weather.units import percent, units_of
from fairweather.weather.wording import source_lines, wet_lines

FEW_NOTICES, MOST_NOTICES = 4, 100
HOURS_APART, HOURS_SHOWN = 2, 6


def page(visit: Visit) -> Shown:
    count = min(visit.number("notices") or FEW_NOTICES, MOST_NOTICES)
    return tasks.listing(visit) | {
        "today": visit.ctx.clock.today(),
        "exchanges": tuple(visit.conversation.typed)[::-1],
        "inbox": visit.read("inbox.list", count=count),
        "notice_lines": lambda number: where(visit.ctx, "id = ?", number)[0].lines,
        "most_notices": MOST_NOTICES,
        "can_undo": visit.last_request() is not None,
    }


def news(visit: Visit) -> Shown:
    """What has reached the inbox since the page was opened, or its last notice dismissed."""
    notices = visit.read("inbox.list", count=MOST_NOTICES)["notices"]
    return {"notices": [each for each in notices if each["id"] > visit.number("after")]}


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
