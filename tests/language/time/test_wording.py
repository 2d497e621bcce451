from datetime import UTC, date, datetime

import pytest

from fairweather.language.time.wording import describe_moment


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (date(2027, 1, 12), "yesterday"),
        (date(2027, 1, 13), "today"),
        (date(2027, 1, 15), "Fri 15 Jan"),
        (date(2028, 1, 15), "Sat 15 Jan 2028"),
        (datetime(2027, 1, 14, 17), "tomorrow 17:00"),
        (datetime(2027, 1, 14, 2, tzinfo=UTC), "today 21:00"),
    ],
)
def test_a_moment_in_words(calendar, value, words):
    assert describe_moment(value, calendar.now) == words
