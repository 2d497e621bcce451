import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr

from fairweather.language.time.repeat_wording import describe_repeat
from fairweather.language.time.values import Repeat
from fairweather.recurrence.occurrences import next_occurrence

LONDON = ZoneInfo("Europe/London")


def following(rule, anchor, count):
    found = [anchor]
    while len(found) <= count and found[-1]:
        found.append(next_occurrence(rule, anchor, found[-1]))
    return found[1:]


def test_monthly_from_the_31st_returns_to_the_31st():
    days = following("FREQ=MONTHLY", date(2027, 1, 31), 3)
    assert days == [date(2027, 2, 28), date(2027, 3, 31), date(2027, 4, 30)]


def test_yearly_from_a_leap_day():
    days = following("FREQ=YEARLY", date(2028, 2, 29), 4)
    assert (days[0], days[3]) == (date(2029, 2, 28), date(2032, 2, 29))


def test_a_weekly_time_keeps_its_wall_clock_when_clocks_change():
    anchor = datetime(2027, 10, 25, 0, 0, tzinfo=LONDON)
    found = next_occurrence("FREQ=WEEKLY", anchor, anchor.astimezone(UTC))
    assert found.isoformat() == "2027-11-01T00:00:00+00:00"


def test_hourly_counts_elapsed_time_when_clocks_go_back():
    moments = following("FREQ=HOURLY", datetime(2027, 10, 31, 0, 30, tzinfo=LONDON), 3)
    assert [f"{moment:%H:%M %Z}" for moment in moments] == ["01:30 BST", "01:30 GMT", "02:30 GMT"]


def test_a_daily_time_in_the_repeated_hour_falls_once():
    anchor = datetime(2027, 10, 30, 1, 30, tzinfo=LONDON)
    assert [moment.day for moment in following("FREQ=DAILY", anchor, 2)] == [31, 1]


def test_the_result_is_of_the_anchors_kind():
    now = datetime(2027, 1, 13, 9, tzinfo=LONDON)
    assert next_occurrence("FREQ=DAILY", date(2027, 1, 1), now) == date(2027, 1, 14)
    assert next_occurrence("FREQ=DAILY", datetime(2027, 1, 1, 10), now) == datetime(2027, 1, 13, 10)
    assert next_occurrence("FREQ=DAILY", datetime(2027, 1, 1, 10), now.date()).day == 14


@pytest.mark.parametrize("end", ["COUNT=3", "UNTIL=20270103", "UNTIL=20270103T100000Z"])
def test_count_and_until_end_a_repeat(end):
    anchor = datetime(2027, 1, 1, 10, tzinfo=LONDON)
    assert [m and m.day for m in following(f"FREQ=DAILY;{end}", anchor, 5)] == [2, 3, None]


def test_an_old_anchor_is_not_walked_from_its_start():
    after = datetime(2027, 1, 13, 9, 0, 30)
    assert next_occurrence("FREQ=SECONDLY", datetime(1900, 1, 1), after).second == 31
    found = next_occurrence("FREQ=MINUTELY;COUNT=999999", datetime(2026, 1, 1), after)
    assert found == datetime(2027, 1, 13, 9, 1)


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=HOURLY;INTERVAL=2;BYHOUR=1",
        "FREQ=YEARLY;INTERVAL=9000",
    ],
)
def test_a_rule_that_never_fits_gives_none(rule):
    assert next_occurrence(rule, datetime(2027, 1, 1), datetime(2027, 1, 1)) is None


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("", "FREQ"),
        ("FREQ=OFTEN", "FREQ=OFTEN"),
        ("FREQ=DAILY;INTERVAL=0", "INTERVAL=0"),
        ("FREQ=WEEKLY;BYDAY=XX", "BYDAY=XX"),
        ("FREQ=DAILY;UNTIL=SOON", "UNTIL=SOON"),
    ],
)
def test_a_bad_rule_names_its_fault(rule, cause):
    with pytest.raises(ValueError, match=cause):
        next_occurrence(rule, date(2027, 1, 1), date(2027, 1, 1))


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=DAILY;BYHOUR=8,20;BYMINUTE=15",
        "FREQ=DAILY;BYMONTH=2,7;COUNT=40",
        "FREQ=WEEKLY;BYDAY=TU,SU",
        "FREQ=WEEKLY;BYDAY=TU,SU;WKST=SU;COUNT=30",
        "FREQ=MONTHLY;BYDAY=2MO,-1FR",
        "FREQ=MONTHLY;BYMONTHDAY=31,-3",
        "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1,-2",
        "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13",
        "FREQ=YEARLY;BYMONTH=3,9",
        "FREQ=YEARLY;BYDAY=20MO",
        "FREQ=YEARLY;BYMONTH=11;BYDAY=4TH",
        "FREQ=YEARLY;BYYEARDAY=100,-1",
        "FREQ=YEARLY;BYWEEKNO=1,20;BYDAY=MO",
        "FREQ=HOURLY;BYDAY=SA;BYMINUTE=0,30",
        "FREQ=HOURLY;COUNT=2000",
        "FREQ=MINUTELY;BYHOUR=9;BYDAY=MO",
    ],
)
def test_occurrences_agree_with_dateutil(rule):
    rng = random.Random(rule)
    for _ in range(6):
        text = f"{rule};INTERVAL={rng.choice([1, 2, 5])}"
        anchor = datetime(2026, rng.randint(1, 12), rng.randint(1, 28), rng.randrange(24), 10)
        after = anchor + timedelta(hours=rng.randint(-50, 200 if "MINUTELY" in rule else 9000))
        assert next_occurrence(text, anchor, after) == rrulestr(text, dtstart=anchor).after(after)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;UNTIL=20270630", "every other Tuesday until 30 Jun"),
        ("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "every weekday"),
        ("FREQ=WEEKLY;INTERVAL=3;BYDAY=MO,TH", "every 3 weeks on Monday and Thursday"),
        ("FREQ=MONTHLY;BYMONTHDAY=-1", "every month on the last day"),
        ("FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1", "every month on the 30th"),
        ("FREQ=MONTHLY;BYDAY=3FR;COUNT=5", "every month on the 3rd Friday, 5 times"),
        ("FREQ=DAILY;BYHOUR=9,21", "every day at 09:00 and 21:00"),
        ("FREQ=MINUTELY;INTERVAL=15", "every 15 minutes"),
        ("FREQ=OFTEN", "FREQ=OFTEN"),
    ],
)
def test_a_repeat_in_words(rule, words):
    assert describe_repeat(Repeat(rule)) == words


def test_a_repeat_from_completion_says_so():
    assert describe_repeat(Repeat("FREQ=WEEKLY;INTERVAL=2", True)) == "2 weeks after it is done"
