"""A weather reply as data for programs: °C, km/h, mm and %, with local times."""

from typing import Literal

from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.manifest import DayData, HourData, Weather
from fairweather.weather.model import Hour, Summary
from fairweather.weather.outlook import Outlook
from fairweather.weather.sun import local_time, sun_on


def outlook_data(outlook: Outlook) -> Weather:
    period, forecast, place = outlook.period, outlook.forecast, outlook.forecast.place
    whole_days = filter(
        None, (forecast.day(day) for day in period.days if day <= forecast.last_day)
    )
    data: Weather = {
        "place": place.to_data(),
        "source": forecast.source,
        "stale": forecast.stale,
        "fetched_at": local_time(int(forecast.fetched_at), place.zone).isoformat(),
        "basis": "typical" if outlook.typical and not outlook.known else "forecast",
        "days": [
            *(day_data(place, summary) for summary in whole_days),
            *(day_data(place, summary, "typical") for summary in outlook.typical),
        ],
    }
    if period.start <= forecast.now < period.end and forecast.current:
        data["current"] = hour_data(forecast.current)
    if period.shape != "days":
        data["hours"] = [hour_data(hour) for hour in outlook.hours(period.windows)]
    return data


def day_data(
    place: Place, summary: Summary, basis: Literal["forecast", "typical"] = "forecast"
) -> DayData:
    sun = sun_on(place, summary.day)
    return {
        "date": summary.day.isoformat(),
        "low": summary.low,
        "high": summary.high,
        "precipitation": summary.precipitation,
        "basis": basis,
        "complete": summary.complete,
        "precipitation_chance": summary.precipitation_chance,
        "condition": summary.condition,
        "wind_speed": summary.wind_max,
        "humidity": summary.humidity,
        "uv": summary.uv,
        "sunrise": sun.sunrise.isoformat() if sun.sunrise else None,
        "sunset": sun.sunset.isoformat() if sun.sunset else None,
    }


def hour_data(hour: Hour) -> HourData:
    return {
        "start": hour.start.isoformat(),
        "daylight": hour.daylight,
        **{
            name: hour.readings.get(name)
            for name, row in MEASURES.items()
            if row.fetched != "if needed" or name in hour.readings
        },
        "condition": hour.condition,
    }
