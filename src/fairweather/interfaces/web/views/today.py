"""Today: the conversation, the tasks, the weather now and the inbox."""

from contextlib import suppress
from datetime import timedelta

from fairweather.core.errors import FairweatherError
from fairweather.interfaces.web.views import notices, schedule, tasks
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.places.resolve import default_place
from fairweather.planner.availability.busy_time import with_slots
from fairweather.planner.calendars.diary import read_diary
from fairweather.tasks import moments
from fairweather.weather.alerts.brief import alert_lines
from fairweather.weather.commute import commute_lines
from fairweather.weather.hazards import hazard_lines
from fairweather.weather.sources.forecasts import forecast_for
from fairweather.weather.sun import sun_on
from fairweather.weather.units import percent, units_of
from fairweather.weather.wording import source_lines, wet_lines

MOST_BOOKINGS = 24
HOURS_APART, HOURS_SHOWN = 2, 6


def page(visit: Visit) -> Shown:
    return {
        **tasks.listing(visit),
        **notices.inbox(visit),
        "today": visit.ctx.clock.today(),
        "exchanges": tuple(visit.conversation.typed)[::-1],
        "last_request": visit.last_request(),
    }


def warnings(visit: Visit) -> Shown:
    """The weather's own card says when there is no forecast, and so no hazards can be told."""
    ctx, lines = visit.ctx, []
    with suppress(FairweatherError):
        lines = alert_lines(ctx, place := default_place(ctx))
        forecast = forecast_for(ctx, place)
        lines += hazard_lines(
            forecast, forecast.now, forecast.at(forecast.today, 48), units_of(ctx)
        )
    return {"lines": lines}


def day(visit: Visit) -> Shown:
    ctx, today = visit.ctx, visit.ctx.clock.today()
    diary = read_diary(ctx)
    first, last = (moments.begins(each, ctx.clock.zone) for each in (today, today + timedelta(1)))
    bookings = sorted(schedule.fixed(ctx, diary) + schedule.slots(ctx, with_slots(ctx)))
    timed = [(each, times) for each in bookings if (times := each.times_within(first, last))]
    return {"bookings": timed[:MOST_BOOKINGS], "troubles": diary.warnings(), "now": ctx.clock.now()}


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
        "commute": commute_lines(visit.ctx, forecast, today, units_of(visit.ctx)),
        "sun": sun_on(forecast.place, today),
        "units": units_of(visit.ctx),
        "percent": percent,
        "sources": source_lines([forecast]),
    }
