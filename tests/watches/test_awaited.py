"""Warnings of storms, at short notice, on the commute and of dry spells, from 13 January, 09:00."""

from tests.support.living import MILD
from tests.weather.conftest import between


def test_a_storm_watch_tells_of_a_gale(life, standin):
    standin.scenario(weather=[MILD, between("01-14T11:00", "01-14T15:00", wind=45, gust=112)])
    life.user.say("warn me about storms")
    assert "a gale (gusts of 112 km/h)" in life.at()[0]


def test_short_notice_waits_until_then(life, standin):
    standin.scenario(weather=[MILD, between("01-13T11:00", "01-13T12:00", rain=2)])
    life.user.say("warn me 30 minutes before it rains")
    assert [at for at, _ in life.through(8, minutes=15)] == ["13 10:15"]


def test_the_commute_counts_only_its_own_hours(life, standin):
    showers = (between(f"01-13T{a}:00", f"01-13T{a + 1}:00", rain=2) for a in (12, 17))
    standin.scenario(weather=[MILD, *showers])
    life.user.say("I cycle to work at 8 and home at 5:30")
    life.user.say("warn me if it rains on my commute")
    (text,) = life.at()
    assert "from 17:00 to 18:00" in text
    assert "12:00" not in text


def test_a_dry_spell_is_whole_days_in_a_row(life, standin):
    wet = (between(f"01-{day}T14:00", f"01-{day}T15:00", rain=2) for day in (13, 16, 20))
    standin.scenario(weather=[MILD, *wet])
    life.user.say("tell me when there are 3 dry days in a row")
    ((at, text),) = life.through(4, hours=24)
    assert at == "16 09:00"
    assert "the end of Tue 19 Jan" in text
