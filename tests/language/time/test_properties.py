"""Seeded sentences made of the words of time, jumbled, at clocks all through the year."""

import random
import re
from datetime import datetime, timedelta

import pytest

from fairweather.language.time.durations import find_duration, find_lead, read_duration
from fairweather.language.time.find import find_time, read_time, without
from fairweather.language.time.repeat_wording import describe_repeat
from fairweather.language.time.values import day_of
from fairweather.recurrence.occurrences import next_occurrence

WORDS = re.split(
    r"\s+",
    """every every! other on at at in by for from to until of the the a and next last this
    0 1 2 5 12 15 31 39 2028 9999 1st 3rd 31st twenty first half quarter past second hundred
    day days week weeks month months year years hour hours minutes weekend weekdays daily twice
    times today tomorrow tonight yesterday now morning night noon midnight am pm 5pm 7:30 24:00
    monday fri sun fridays feb may march christmas easter summer end early mid after before ago
    starting between except 2/29 1/2 0/0 2027-02-30 9999-12-31 2027-01-15T99 1.5 UTC Tokyo time
    call Ana move dinner wake reminder , . - / : ( ) " ' ’ ² ٣ İ ½ #tag""",
)


def sentences(calendar, seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        joint = rng.choice([" "] * 9 + [""])
        now = calendar.now + timedelta(minutes=rng.randrange(600_000))
        clock = calendar._replace(now=now, day_first=rng.random() < 0.5)
        yield joint.join(rng.choices(WORDS, k=rng.randint(1, 8))), clock


def letters(text):
    return sorted(filter(str.isalnum, text))


@pytest.mark.parametrize("purpose", ["task", "weather"])
def test_found_words_read_back_the_same_and_nothing_else_is_lost(calendar, purpose):
    taken = 0
    for text, clock in sentences(calendar, purpose, 1200):
        read_time(text, clock, purpose=purpose)
        if found := find_time(text, clock, purpose=purpose):
            taken += 1
            assert read_time(found.words, clock, purpose=purpose) == found.when, text
            cut = "".join(text[start:end] for start, end in found.spans)
            assert letters(without(text, found.spans) + cut) == letters(text), text
            when = found.when
            assert not when.end or day_of(when.end) >= day_of(when.start), text
    assert taken > 200


def test_a_repeat_starts_on_an_occurrence_that_is_not_past(calendar):
    taken = 0
    for text, clock in sentences(calendar, "repeats", 1200):
        found = find_time(f"every {text}", clock)
        if not found or not found.when.repeat:
            continue
        taken += 1
        start, repeat = found.when.start, found.when.repeat
        if isinstance(start, datetime):
            assert start.replace(tzinfo=start.tzinfo or clock.now.tzinfo) >= clock.now, text
        assert day_of(start) >= clock.now.date(), text
        before = start - (timedelta(seconds=1) if isinstance(start, datetime) else timedelta(1))
        assert next_occurrence(repeat.rule, start, before) == start, text
        assert describe_repeat(repeat) != repeat.rule
    assert taken > 100


def test_quoted_text_is_never_a_time(calendar):
    for text, clock in sentences(calendar, "quotes", 300):
        quoted = '"' + text.replace('"', "") + '"'
        assert not (find_time(quoted, clock) or find_duration(quoted) or find_lead(quoted))


def test_a_duration_is_never_negative(calendar):
    for text, _ in sentences(calendar, "durations", 1000):
        found = [find_duration(f"for {text}"), find_lead(f"{text} before")]
        lengths = [read_duration(text), *(item[0] for item in found if item)]
        assert all(length >= timedelta() for length in lengths if length), text


def test_a_phrase_nested_without_end_does_not_exhaust_the_stack(calendar):
    found = find_time("the day after " * 700 + "Friday", calendar)
    assert found is None or found.when.start > calendar.now.date()
