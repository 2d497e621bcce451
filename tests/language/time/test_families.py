"""One or two phrases from each of the rarer families of time, and titles that resemble them."""

import subprocess
import sys

import pytest

from fairweather.language.time.find import find_time, without
from fairweather.language.time.holidays import holidays_in
from fairweather.language.time.vocabulary import HOLIDAY_WORDS
from tests.language.time.test_find import rows, summary

TASKS = r"""
    by close of play | 01-13
    Monday EOD | 01-18
    the next business day | 01-14
    a week Friday | 01-22
    next to next Friday | 01-29
    the Sunday after this one | 01-24
    the same day next week | 01-20
    a month today | 02-13
    +7d | 01-20
    in 4 Thursdays | 02-04
    15th (Friday) | 01-15
    09MAR27 | 03-09
    Feb/4/2027 | 02-04
    3\9\2027 | 03-09
    9 Mar 28 | 2028-03-09
    next year on March 9 | 2028-03-09
    in 2028 on March 9 | 2028-03-09
    next year's Christmas | 2028-12-25
    20 of next month | 02-20
    last Friday this month | 01-29
    June's third Monday | 06-21
    the Monday following June 18 | 06-21
    the eve of March 1st | 02-28
    by January end | 01-31
    by the end of the first quarter | 03-31
    on Remembrance Sunday | 11-14
    on the early May bank holiday | 05-03
    on Dussehra | 10-09
    5,30 pm | 01-13 17:30
    1730h | 01-13 17:30
    12:30 noon | 01-13 12:30
    an hour past noon | 01-13 13:00
    1 in the daytime | 01-13 13:00
    tomorrow at zero seven hundred hours | 01-14 07:00
    tomorrow 0700 | 01-14 07:00
    9 on Friday night | 01-15 21:00
    Tuesday 10-11 | 01-19 10:00 to 01-19 11:00
    not later than 5pm | 01-13 17:00
    in an hour thirty | 01-13 10:40 EST
    Dec 25 09:00:00 2028 | 2028-12-25 09:00
    every January on the 15th | 01-15 FREQ=YEARLY;BYMONTH=1;BYMONTHDAY=15
    every April and December on the 1st and 24th | 04-01 FREQ=YEARLY;BYMONTH=4,12;BYMONTHDAY=1,24
    twice a week on Tue and Fri | 01-15 FREQ=WEEKLY;BYDAY=TU,FR
    every month on day 15 | 01-15 FREQ=MONTHLY;BYMONTHDAY=15
"""
FORECASTS = """
    w/c 18 Jan | 01-18 to 01-24
    2027-W03 | 01-18 to 01-24
    the weekend after this one | 01-23 to 01-24
    the weekend of next week | 01-23 to 01-24
    in March between the 3rd and the 9th | 03-03 to 03-09
    3, 4 and 5 March | 03-03 to 03-05
    the five days from Feb 8 | 02-08 to 02-12
    the next 2-3 days | 01-14 to 01-16
    within two weeks | 01-13 to 01-27
    2Q27 | 04-01 to 06-30
    H2 2027 | 07-01 to 12-31
    03/2027 | 03-01 to 03-31
    Memorial Day weekend 2028 | 2028-05-27 to 2028-05-28
    from 5pm Friday until Sunday at 9am | 01-15 17:00 to 01-17 09:00
"""
PARTLY_UNDERSTOOD = """
    the Monday after payday
    the first Monday of term
    some days before Friday
    tomorrow at 25:00
    on 2027-13-01
    tomorrow 3 May
"""
TITLES = """
    rate it 4/5
    keep the fridge at 4
    cut the board 10 by 12
    watch 28 Days Later
    watch Midnight in Paris
    go to TGI Fridays
    send June 2027 figures to Ana
    prepare end of year accounts
    buy corn on the cob
    return the book I lent
    invite May and June
    pay invoice 20270215
    find the Good Friday recipe
    get the Audi Q3 serviced
"""


@pytest.mark.parametrize(
    ("purpose", "words", "expected"),
    [("task", *row) for row in rows(TASKS)] + [("weather", *row) for row in rows(FORECASTS)],
)
def test_the_whole_phrase_is_read(calendar, purpose, words, expected):
    text = f"look at Cork {words}"
    found = find_time(text, calendar, purpose=purpose)
    assert (summary(found.when), without(text, found.spans)) == (expected, "look at Cork")


@pytest.mark.parametrize("words", rows(PARTLY_UNDERSTOOD))
def test_part_of_a_phrase_gives_no_date(calendar, words):
    assert find_time(f"ring Ana {words[0]}", calendar) is None


@pytest.mark.parametrize("title", rows(TITLES))
def test_a_title_stays_whole(calendar, title):
    assert find_time(title[0], calendar) is None


def test_every_holiday_can_be_reached_and_has_a_date():
    _, finders = holidays_in("US")
    assert [name for name in finders if HOLIDAY_WORDS.isdisjoint(name.split())] == []
    assert [name for name, find in finders.items() if not find(2027)] == ["kings birthday"]


def test_a_plain_sentence_loads_no_rare_rules():
    script = """
import sys, datetime
from fairweather.language.time.find import Calendar, find_time
assert find_time("call Mom tomorrow at 5pm", Calendar(datetime.datetime.now(datetime.UTC)))
rare = {"corrections", "holidays", "parts_of_periods", "repeats", "resolve_repeats"}
assert not {f"fairweather.language.time.{name}" for name in rare} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
