"""Turn what was said into days and moments."""

from datetime import UTC, date, datetime, time, timedelta

from fairweather.language.time.clocks import DAY_MINUTES, NOON, Clock
from fairweather.language.time.cycles import Cycle, on_monthday
from fairweather.language.time.lengths import shift
from fairweather.language.time.occurrences import occurrences
from fairweather.language.time.pieces import Slots
from fairweather.language.time.reader import Reader
from fairweather.language.time.rrule import STEP_SECONDS, Rule
from fairweather.language.time.values import Repeat, When, day_of
from fairweather.language.time.vocabulary import PARTS

_DAY = timedelta(1)
_SECOND = timedelta(seconds=1)
_WAKING_HOUR = 7
_OPENINGS = frozenset(("starting", "beginning", "starts", "commencing", "from"))


def _at(day: date, minutes: int) -> datetime:
    return datetime.combine(day, time()) + timedelta(minutes=minutes)


def _later(now: datetime, offset: timedelta) -> datetime:
    return (now.astimezone(UTC) + offset).astimezone(now.tzinfo).replace(microsecond=0)


def _wall(r: Reader, slots: Slots) -> datetime:
    """The time now on the clock that the words refer to."""
    now = r.calendar.now
    return now.astimezone(slots.zone or now.tzinfo).replace(tzinfo=None, second=0, microsecond=0)


def _minutes(clock: Clock, part: str | None) -> int:
    """Settle am or pm. With no hint, 7 to 11 are morning hours and 12 to 6 afternoon hours."""
    if not part:
        early = clock.minutes % NOON
        return clock.minutes if clock.exact else early + NOON * (early < _WAKING_HOUR * 60)
    _, first, last = PARTS[part]
    if clock.exact:  # "tonight at 1am" is past midnight
        return clock.minutes + DAY_MINUTES * (first >= 18 and clock.minutes < 5 * 60)
    choices = (clock.minutes % NOON + NOON * half for half in range(3))
    middle = 30 * (first + min(last, 26)) if first >= 12 else 6 * 60 - 1
    return min(choices, key=lambda minutes: abs(minutes - middle))


def _clock_time(r: Reader, slots: Slots, clock: Clock, day: date | None) -> datetime:
    """The time on its day or, with no day, the next time that it comes round."""
    now = _wall(r, slots)
    minutes = _minutes(clock, slots.part)
    moment = _at(day or now.date(), minutes)
    if moment >= now:
        return moment
    if not clock.exact and not slots.part and minutes < NOON:
        evening = moment + _DAY / 2
        is_daytime = evening.hour < 21 or not r.for_weather
        if evening >= now and evening.date() == now.date() and (day or is_daytime):
            return evening
    if not day:
        return moment + _DAY
    if minutes < 60 and day == now.date():  # "today at 12am" is the midnight to come
        return moment + _DAY
    is_weekday = slots.days and slots.days.kind == "weekday" and not r.for_weather
    return moment + 7 * _DAY if is_weekday else moment


def _part_time(r: Reader, slots: Slots, part: str, day: date | None) -> datetime:
    now = _wall(r, slots)
    due, _, last = PARTS[part]
    moment = _at(day or now.date(), due * 60)
    if moment > now or moment.date() != now.date():
        return moment
    is_over = now.hour >= last
    if not day and (is_over or due < 12):
        return moment + _DAY
    if slots.days and slots.days.kind == "weekday" and is_over and not r.for_weather:
        return moment + 7 * _DAY
    soon = _at(now.date(), (now.hour * 60 + now.minute) // 30 * 30 + 30)
    return moment if is_over or r.for_weather or soon.date() != now.date() else soon


def _closing(start: datetime, closing: Clock, last: date | None) -> datetime:
    step = DAY_MINUTES if closing.exact else NOON
    minutes = (closing.minutes - start.hour * 60 - start.minute) % step or step
    end = start + timedelta(minutes=minutes)
    return datetime.combine(last, end.timetz()) if last and last > end.date() else end


def _single(r: Reader, slots: Slots) -> When | None:
    now, days = r.calendar.now, slots.days
    if slots.offset is not None:
        offset = slots.offset + (days.first - r.today if days else timedelta())
        return When(_later(now, offset), day_stated=True, time_stated=True)
    if (slots.ahead or slots.is_now) and not days and not slots.until:
        end = _later(now, slots.ahead) if slots.ahead else None
        return When(
            _later(now, timedelta()), end, is_now=not end, day_stated=True, time_stated=True
        )
    first, last = (days.first, days.last) if days else (None, None)
    if slots.until:
        first, last = first or (r.today if r.for_weather else slots.until), slots.until
    if first and last and not r.for_weather and first < r.today <= last:
        first = r.today
    last = last if first and last and last > first else None
    when = When(first, last, deadline=slots.deadline, day_stated=bool(first))
    return _timed(r, slots, when) if first or slots.clock or slots.part else None


def _timed(r: Reader, slots: Slots, when: When) -> When:
    first, last = (value and day_of(value) for value in (when.start, when.end))
    if slots.clock:
        start = _clock_time(r, slots, slots.clock, first).replace(tzinfo=slots.zone)
        end = _closing(start, slots.closing, last) if slots.closing else last
        return when._replace(start=start, end=end, time_stated=True)
    if slots.part:
        start = _part_time(r, slots, slots.part, first)
        hours = PARTS[slots.part][1:]
        return when._replace(start=start, part=slots.part, hours=hours, time_stated=True)
    return when


def _times_of_day(slots: Slots, cycle: Cycle, part: str | None) -> list[int]:
    """Minutes after midnight of each time that a repeat falls in a day."""
    if slots.clock:
        times = [_minutes(slots.clock, part) % DAY_MINUTES]
    elif cycle.rule.byhour:
        times = [hour * 60 + (cycle.rule.byminute or (0,))[0] for hour in cycle.rule.byhour]
    else:
        times = [PARTS[part][0] * 60] if part else [9 * 60] * (cycle.per_day > 1)
    for clock in slots.other_clocks:
        minutes = _minutes(clock, None)
        times.append((minutes + NOON * (not clock.exact and minutes <= times[-1])) % DAY_MINUTES)
    if len(times) == 1 and cycle.per_day > 1:
        gap = 12 // (cycle.per_day - 1) * 60
        times = [(times[0] + gap * n) % DAY_MINUTES for n in range(cycle.per_day)]
    return times


def _pattern(slots: Slots, rule: Rule, times: list[int]) -> Rule:
    """The rule with what the rest of the words add to it."""
    days = slots.days
    if days and not rule.picks_days():
        if days.kind == "weekday" and rule.freq == "WEEKLY":
            rule = rule._replace(byday=((0, days.first.weekday()),))
        elif days.kind == "monthday" and rule.freq == "MONTHLY":
            rule = on_monthday(rule, days.first.day)
    if len(times) > 1 and not rule.byhour:
        hours = tuple(sorted({minutes // 60 for minutes in times}))
        return rule._replace(byhour=hours, byminute=(times[0] % 60,) if times[0] % 60 else ())
    if slots.closing and rule.freq in STEP_SECONDS:
        start = _at(date.min, times[0])
        end = _closing(start, slots.closing, None) - timedelta(minutes=rule.freq != "HOURLY")
        count = min(24, (end.hour - start.hour) % 24 + 1)
        return rule._replace(byhour=tuple(sorted((start.hour + n) % 24 for n in range(count))))
    return rule


def _first(r: Reader, slots: Slots, rule: Rule, times: list[int]) -> date | datetime | None:
    now = _wall(r, slots)
    day = max(slots.days.first, r.today) if slots.days else now.date()
    is_short = rule.freq in STEP_SECONDS
    if slots.offset is not None or slots.is_now or (is_short and not times and day == now.date()):
        step = timedelta(seconds=STEP_SECONDS.get(rule.freq, 0) * rule.interval)
        is_prompt = slots.is_now or rule.byminute
        anchor = _later(r.calendar.now, slots.offset or (timedelta() if is_prompt else step))
        anchor = anchor.replace(second=0) if is_short and not slots.is_now else anchor
        return next(occurrences(rule, anchor, anchor), None)
    anchor = _at(day, times[0] if times else 9 * 60 * is_short)
    earliest = now if times else _at(day, 0)
    if not is_short and not rule.picks_days() and not slots.days and len(times) < 2:
        anchor += _DAY * (anchor < earliest)  # "weekly at 8", said at 9, starts tomorrow
    if is_short and anchor < earliest and not slots.closing and not slots.days:
        anchor += _DAY
    # "Every other Friday" starts on the coming Friday, whichever week that is in.
    search = rule if is_short or not rule.picks_days() else rule._replace(interval=1)
    found = next((m for m in occurrences(search, anchor, earliest) if m >= earliest), None)
    return found and (found.replace(tzinfo=slots.zone) if times or is_short else found.date())


def _until(r: Reader, slots: Slots, rule: Rule, start: date | datetime) -> date | datetime | None:
    last, days = slots.until, slots.days
    if days and days.first < days.last and not last:
        # "Daily next week" ends with the week; "daily starting next week" does not.
        is_opening = days.kind != "span" and not _OPENINGS.isdisjoint(r.words)
        is_pattern = rule.freq == "YEARLY" or (rule.freq == "MONTHLY" and days.kind != "span")
        last = None if is_opening or is_pattern else days.last
    is_brief = slots.lasting and slots.lasting.seconds
    lasting = slots.lasting.approximately() if slots.lasting and is_brief else slots.ahead
    if lasting and isinstance(start, datetime):
        return _later(start, lasting - _SECOND) if start.tzinfo else start + lasting - _SECOND
    if slots.lasting:
        last = shift(day_of(start), slots.lasting) - _DAY
    if last and isinstance(start, datetime):
        return datetime.combine(last, time(23, 59, 59), start.tzinfo)
    return last


def _repeating(r: Reader, slots: Slots, cycle: Cycle) -> When | None:
    part = slots.part or cycle.part
    times = _times_of_day(slots, cycle, part)
    rule = _pattern(slots, cycle.rule, times)
    if not (start := _first(r, slots, rule, times)):
        return None
    until = _until(r, slots, rule, start)
    if until and day_of(until) < day_of(start):
        return None
    if until or slots.times:
        rule = rule._replace(until=until, times=None if until else slots.times)
    part = None if slots.clock else part
    return When(
        start,
        repeat=Repeat(rule.text(), cycle.from_completion or slots.from_completion),
        part=part,
        hours=PARTS[part][1:] if part else None,
        deadline=slots.deadline,
        day_stated=bool(slots.days) or rule.picks_days(),
        time_stated=isinstance(start, datetime),
    )


def resolve(r: Reader, slots: Slots) -> When | None:
    if slots.impossible or (slots.bounds_a_repeat() and not slots.cycle):
        return None
    try:
        return _repeating(r, slots, slots.cycle) if slots.cycle else _single(r, slots)
    except (OverflowError, ValueError):  # beyond the ends of the calendar
        return None
