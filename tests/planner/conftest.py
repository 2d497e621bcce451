import pytest

from tests.planner.skies import MILD
from tests.support.calendars import serving_a_feed


@pytest.fixture
def sky(standin, clock):
    """Mild and dry but for the rules given. `later` lets the cached forecast expire."""

    def change(*rules, later=False):
        standin.scenario(weather=[MILD, *rules])
        clock.advance(hours=3 * later)

    change()
    return change


@pytest.fixture
def feed(user):
    """The user's calendar."""
    with serving_a_feed() as server:
        user.environ["FAIRWEATHER_CALENDARS"] = server.url
        yield server
