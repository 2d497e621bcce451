from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from fairweather.places.gazetteer import search
from fairweather.weather.sun import is_daylight, sun_on

TOWNS = [
    "London",
    "Apia",
    "Honolulu",
    "Urumqi",
    "Quito",
    "Ushuaia",
    "Kathmandu",
    "Auckland",
    "Suva",
]


@given(st.sampled_from(TOWNS), st.dates(date(2015, 1, 1), date(2060, 1, 1)))
def test_the_sun_rises_and_sets_on_the_day_asked_about(town, day):
    place = search(town)[0]
    rise, fall, _ = sun_on(place, day)
    assert rise.date() == fall.date() == day
    around = [each.timestamp() + seconds for each in (rise, fall) for seconds in (-120, 120)]
    assert [is_daylight(place, at) for at in around] == [False, True, True, False]


def test_polar_days_and_nights_need_no_provider(user, weather):
    weather(open_meteo="500", met="500")
    night = user.do("weather.get", place="Tromsø", topic="sunrise", when="2027-12-20")
    assert night.text.startswith("The sun stays down all day")
    assert "15 Jan 2028" in night.text
    assert night.data["days"][0]["sunrise"] is None
    day = user.do("weather.get", place="Tromsø", topic="sunset", when="21 June")
    assert day.text.startswith("The sun stays up all day")
    assert (day.data["source"], day.data["days"][0]["high"]) == ("calculated", None)


def test_the_data_holds_the_days_weather_too(user, weather):
    weather({"from": "2027-01-14T16:00Z", "to": "2027-01-14T17:00Z", "rain": 2, "temperature": 5})
    reply = user.do("weather.get", topic="sunset", when="tomorrow")
    (day,) = reply.data["days"]
    assert (day["low"], day["high"], day["precipitation"]) == (5, 12, 2)
    assert reply.data["source"] == "Open-Meteo"
    assert "At sunset: 5°C" in reply.text
    assert "Data: Open-Meteo" in reply.text


def test_a_sunset_after_midnight_belongs_to_the_day_before():
    sunset = sun_on(search("Reykjavik")[0], date(2027, 6, 21)).sunset
    assert (sunset.day, sunset.hour) == (22, 0)
