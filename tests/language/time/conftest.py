from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from fairweather.language.time.values import Calendar


@pytest.fixture(scope="session")
def calendar():
    """Wednesday 13 January 2027, 09:10, in New York."""
    return Calendar(datetime(2027, 1, 13, 9, 10, tzinfo=ZoneInfo("America/New_York")), False, "US")
