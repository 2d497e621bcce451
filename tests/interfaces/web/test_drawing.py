"""Where the map and the chart put their marks."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from fairweather.interfaces.web.plot import MARKER_WIDTH, Band, markers
from fairweather.interfaces.web.world_map import draw_map


def city(latitude, longitude):
    return {"place": {"name": "Somewhere", "latitude": latitude, "longitude": longitude}}


@given(st.lists(st.builds(city, st.floats(-60, 80), st.floats(-180, 180)), min_size=1, max_size=30))
def test_every_city_is_on_the_map_and_the_best_is_named(cities):
    marks = draw_map(cities).marks
    assert all(5 < mark.x < 95 and 5 < mark.y < 95 for mark in marks)
    assert marks[0].side
    assert marks[0].numbered


def test_the_map_reaches_over_the_date_line():
    auckland, papeete = draw_map([city(-36.8, 174.8), city(-17.5, -149.6)]).marks
    assert auckland.x < papeete.x
    assert auckland.y > papeete.y


@given(st.lists(st.integers(0, 95), max_size=20))
def test_no_marker_covers_another(quarter_hours):
    slots = {n: Band(start / 0.96, 1 / 0.96) for n, start in enumerate(sorted(quarter_hours), 1)}
    labels = markers(slots)
    assert [label.text for label in labels[:4]] == [str(number) for number in slots][:4]
    assert all(a.y != b.y or abs(a.x - b.x) >= MARKER_WIDTH for a, b in combinations(labels, 2))
