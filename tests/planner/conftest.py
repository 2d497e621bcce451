import pytest

from tests.planner.skies import MILD


@pytest.fixture
def sky(standin, clock):
    """Mild and dry but for the rules given. `later` lets the cached forecast expire."""

    def change(*rules, later=False):
        standin.scenario(weather=[MILD, *rules])
        clock.advance(hours=3 * later)

    change()
    return change
