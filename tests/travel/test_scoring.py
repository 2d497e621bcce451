import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairweather.travel.destinations.cities import all_cities
from fairweather.travel.ranking.figures import Figures
from fairweather.travel.ranking.preferences import BEACH, IDEAL, SNOW
from fairweather.travel.ranking.scoring import humidex, label, score_days
from fairweather.travel.sights.activities import Wanted, choose


def day(celsius=22, humidity=50, cloud=10, rain=0, wind=10, condition="clear", snow=0):
    return Figures(*[celsius] * 3, humidity, cloud, wind, wind, rain, snow, 9, condition)


def score(*days, preference=IDEAL):
    return score_days(days, preference).value


DAYS = st.builds(
    day,
    st.floats(-60, 55),
    st.floats(0, 100),
    st.floats(0, 100),
    st.floats(0, 200),
    st.floats(0, 200),
)
GREY = day(16, 85, 95, 1, 15, "overcast")


def test_humidex_has_its_published_value():
    assert humidex(32.8, 86) == pytest.approx(50.9, abs=0.1)


@pytest.mark.parametrize("ideal", [day(20, 40, 0, wind=5), day(25, 60, 20, wind=15)])
def test_the_corners_of_the_ideal_score_full_marks(ideal):
    assert score(ideal) == 100


@pytest.mark.parametrize("preference", [IDEAL, BEACH])
@pytest.mark.parametrize(
    "extreme",
    [
        day(45, 15, 0),
        day(-15, 60, 15, wind=5),
        day(24, wind=70),
        day(32.8, 86, 75, 10, 8),
        day(24, rain=30),
    ],
)
def test_extremes_lose_to_a_dull_day(extreme, preference):
    dull = day(20, 80, 95, 0.5, 15, "overcast")
    assert score(extreme, preference=preference) < score(dull, preference=preference)
    assert label(score(extreme, preference=preference)) == "poor"


def test_a_bright_day_beats_an_overcast_one_of_the_ideal_temperature():
    assert score(day(17)) > score(day(22, cloud=100))


@pytest.mark.parametrize(
    ("weather", "name"),
    [
        (day(12), "poor"),
        (day(14), "fair"),
        (day(16), "good"),
        (day(18), "excellent"),
        (day(28, 40), "very good"),
        (day(wind=27), "excellent"),
    ],
)
def test_a_dry_bright_day_is_labelled_by_how_far_it_is_from_the_ideal(weather, name):
    assert label(score(weather)) == name


def test_bad_days_keep_their_order():
    assert score(day(-5)) > score(day(-12)) > score(day(-30)) > 0
    assert score(day(3)) > score(day(3, cloud=100))


def test_one_storm_counts_for_more_than_its_share():
    storm = day(rain=30, wind=70)
    assert score(day(), storm) < (score(day()) + score(storm)) / 2


def test_snow_needs_snow():
    snowy = day(-3, 90, 100, 3, condition="snow", snow=3)
    assert score(snowy, preference=SNOW) > 90
    assert label(score(day(-3), preference=SNOW)) == "poor"
    assert label(score(snowy._replace(wind_max=80), preference=SNOW)) == "poor"


@given(DAYS, st.floats(0, 50), st.sampled_from([IDEAL, BEACH]))
def test_scores_are_in_range_and_more_rain_never_helps(weather, more, preference):
    wetter = weather._replace(precipitation=weather.precipitation + more)
    assert 0 <= score(wetter, preference=preference) <= score(weather, preference=preference) <= 100


@given(DAYS, st.sampled_from(all_cities()), st.integers(0, 40), st.integers(-50, 500))
def test_activities_are_never_padded_or_repeated(weather, city, count, offset):
    chosen = choose(city.activities, Wanted(count, offset, cycle=True), weather)
    assert min(count, 5) <= len(set(chosen)) == len(chosen) <= count
    assert set(chosen) <= set(city.activities)
    assert weather.temperature >= 22 or all(each.needs != "warm" for each in chosen)


@pytest.mark.parametrize("weather", [day(), GREY, day(rain=10)])
def test_five_things_include_a_local_experience(weather):
    for city in all_cities():
        assert any(each.local for each in choose(city.activities, Wanted(), weather)), city.place
