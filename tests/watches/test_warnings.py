from tests.watches.living import MILD

EVERY_PROVIDER = ("open-meteo", "met", "openweathermap")
LISBON = [38.72, -9.13]


def frost(day, degrees=-3, first="03", last="07"):
    period = {"from": f"2027-01-{day}T{first}:00Z", "to": f"2027-01-{day}T{last}:00Z"}
    return period | {"temperature": degrees}


def test_frost_is_told_by_the_evening_before_and_once_for_each_spell(life, standin):
    standin.scenario(weather=[MILD, frost(15), frost(16), frost(19)])
    life.watch("weather.get", condition="frost", when="every 12 hours")
    (first_at, first), (second_at, _) = life.through(12, hours=12)
    assert first_at <= "14 18:00"
    assert "17" < second_at <= "18 18:00"
    assert first.startswith("Frost in London (w1): on Fri 15 Jan from 03:00 to 07:00, -3°C.")


def test_a_forecast_that_wavers_does_not_warn_again(life, standin):
    life.watch("weather.get", condition="frost is coming")
    told = []
    for weather in ([frost(14)], [], [frost(14, first="01", last="09")], []):
        standin.scenario(weather=[MILD, *weather])
        told.append(len(life.through(1, hours=2)))
    assert told == [1, 0, 0, 0]


def test_anywhere_in_a_region(life, standin):
    fine = {"near": LISBON, "from": "2027-01-14T11:00Z", "to": "2027-01-14T15:00Z"}
    standin.scenario(weather=[MILD, fine | {"temperature": 24, "cloud": 5}])
    reply = life.user.say("tell me when anywhere in Europe is over 22 and sunny")
    (warning,) = life.at()
    checked = sum(len(each["query"]["latitude"].split(",")) for each in standin.log)
    assert f"I'll check {checked} cities" in reply.text
    assert warning.split("\n")[1] == "Lisbon: tomorrow from 11:00 to 15:00, 24°C."
    assert life.at("12:00") == []


def test_a_warning_about_one_day_ignores_others_and_ends(life, standin):
    standin.scenario(weather=[MILD, frost(14)])
    life.watch("weather.get", args={"when": "friday"}, condition="frost")
    assert life.through(6, hours=12) == life.watches() == []


def test_a_number_keeps_the_units_that_it_was_said_in(life, standin):
    standin.scenario(weather=[MILD])
    life.user.environ["FAIRWEATHER_UNITS"] = "imperial"
    life.watch("weather.get", condition="below 40")
    life.user.environ["FAIRWEATHER_UNITS"] = "metric"
    assert life.at() == []


def test_an_implausible_reading_is_no_warning(life, standin):
    standin.scenario(weather=[MILD, frost(14, -999)])
    life.watch("weather.get", condition="frost")
    assert life.at() == []


def test_missing_readings_are_a_failure_and_not_an_all_clear(life, standin):
    standin.scenario(weather=[MILD | {"wind": None}])
    life.watch("weather.get", condition="windy")
    life.at()
    assert "lacks the readings" in life.watches()[0]["error"]


def test_one_sick_provider_goes_unnoticed(life, standin):
    standin.scenario(weather=[MILD, frost(14)], faults={"open-meteo": "500"})
    life.watch("weather.get", condition="frost")
    assert "MET Norway" in life.at()[0]


def test_an_outage_is_told_once_backs_off_and_recovers(life, standin):
    standin.scenario(weather=[MILD])
    life.watch("weather.get", condition="frost")
    life.at()
    standin.scenario(faults=dict.fromkeys(EVERY_PROVIDER, "500"))
    ((_, failing),) = life.through(18, minutes=20)
    assert "keeps failing" in failing
    assert len(standin.log) <= 14
    standin.scenario(weather=[MILD, frost(14)])
    recovered, warning = (text for _, text in life.through(3, hours=1))
    assert "working again" in recovered
    assert warning.startswith("Frost")
