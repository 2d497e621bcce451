"""List a rule's occurrences, starting near a given time and giving up on a rule that never fits."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from itertools import count, islice, product

from fairweather.recurrence.months import add_months, month_end
from fairweather.recurrence.rules import STEP_SECONDS, Rule, parse_rule

# The rarest real pattern, 29 February on a given weekday, returns within 40 years.
_PATIENCE = 41 * 366
_FOREVER = timedelta(365_000)


def instant(moment: datetime) -> datetime:
    """A moment in a form that compares and subtracts truly, even when clocks change."""
    return moment.astimezone(UTC) if moment.tzinfo else moment


def occurrences(rule: Rule, anchor: datetime, near: datetime) -> Iterator[datetime]:
    """Occurrences from `anchor` in order, regardless of COUNT and UNTIL.

    Those well before `near` may be skipped. Both are in one zone, or both are naive.
    """
    walk = _by_elapsed_time if rule.freq in STEP_SECONDS else _by_calendar
    first = instant(anchor)
    try:
        yield from (moment for moment in walk(rule, anchor, near) if instant(moment) >= first)
    except (OverflowError, ValueError):  # the calendar ends with the year 9999
        return


def next_occurrence(
    rule: str, anchor: date | datetime, after: date | datetime
) -> date | datetime | None:
    """The first occurrence strictly after `after`, of the same kind as `anchor`, or None.

    Daily and longer rules keep their wall-clock time; shorter ones count elapsed time, in the
    zone of `after` if the anchor has none. A day as `after` means the end of that day.
    Raises ValueError for a rule that is not valid.
    """
    parsed = parse_rule(rule)
    if not isinstance(anchor, datetime):
        days_only = parsed._replace(byhour=(), byminute=(), bysecond=())
        if parsed.freq in STEP_SECONDS:
            days = max(1, parsed.interval * STEP_SECONDS[parsed.freq] // 86400)
            days_only = days_only._replace(freq="DAILY", interval=days)
        last_day = after.date() if isinstance(after, datetime) else after
        found = _next(days_only, datetime.combine(anchor, time()), last_day)
        return found and found.date()
    if anchor.tzinfo or not isinstance(after, datetime):
        return _next(parsed, anchor, after)
    found = _next(parsed, anchor.replace(tzinfo=after.tzinfo), after)
    return found and found.replace(tzinfo=None)


def _in_zone(value: date | datetime, zone: tzinfo | None) -> datetime:
    if not isinstance(value, datetime):
        return datetime.combine(value, time.max, zone)
    return value.astimezone(zone) if value.tzinfo and zone else value.replace(tzinfo=zone)


def _next(rule: Rule, anchor: datetime, after: date | datetime) -> datetime | None:
    near = _in_zone(after, anchor.tzinfo)
    endless = not rule.until or rule.until.year == date.max.year
    until = None if endless or not rule.until else instant(_in_zone(rule.until, anchor.tzinfo))
    step = timedelta(seconds=STEP_SECONDS.get(rule.freq, 0) * rule.interval)
    if rule.times and rule == Rule(rule.freq, rule.interval, times=rule.times) and step:
        last = instant(anchor) + min((rule.times - 1) * step, _FOREVER)
        rule, until = rule._replace(times=None), last
    passed = instant(near)
    # Any other COUNT can only be honoured by counting from the anchor.
    for moment in islice(occurrences(rule, anchor, anchor if rule.times else near), rule.times):
        if until and instant(moment) > until:
            break
        if instant(moment) > passed:
            return moment
    return None


def _fits_week(rule: Rule, day: date) -> bool:
    """A week belongs to the year of its fourth day. dateutil misnumbers some at a year's turn."""
    fourth = day + timedelta(3 - (day.weekday() - rule.wkst) % 7)
    week = (fourth.timetuple().tm_yday + 6) // 7
    return (
        week in rule.byweekno
        or -1 - (date(fourth.year, 12, 31) - fourth).days // 7 in rule.byweekno
    )


def _fits(rule: Rule, day: date) -> bool:
    if rule.bymonth and day.month not in rule.bymonth:
        return False
    if rule.byweekno and not _fits_week(rule, day):
        return False
    by_position = rule.freq in ("MONTHLY", "YEARLY") and any(which for which, _ in rule.byday)
    if by_position or rule.bymonthday or rule.byyearday:
        return day in _picked_days(rule, day.year, by_position)
    return not rule.byday or any(weekday == day.weekday() for _, weekday in rule.byday)


@lru_cache(256)
def _picked_days(rule: Rule, year: int, by_position: bool) -> frozenset[date]:
    """The days of one year that the rule's BY parts pick.

    dateutil searches until the year 9999 for a rule that never fits, so it gets a year at a time.
    """
    from dateutil import rrule

    months = rule.bymonth or (range(1, 13) if rule.freq == "MONTHLY" else None)
    weekdays = [
        [rrule.weekday(day, which if which and by_position else None)]
        for which, day in rule.byday
        if not (by_position and months and abs(which) > 5)
    ]
    # One weekday at a time, as dateutil takes "MO,1FR" to mean days that are both.
    return frozenset(
        moment.date()
        for wanted in (weekdays if rule.byday else [list(rrule.weekdays)])
        for moment in rrule.rrule(
            rrule.YEARLY,
            datetime(year, 1, 1),
            interval=date.max.year,
            byweekday=wanted,
            bymonth=months,
            bymonthday=rule.bymonthday or None,
            byyearday=rule.byyearday or None,
        )
    )


def _like_anchor(rule: Rule, day: date, anchor: date) -> bool:
    """What a rule leaves unsaid comes from its anchor. A short month uses its last day."""
    if rule.picks_days() or rule.freq == "DAILY":
        return True
    if rule.freq == "WEEKLY":
        return day.weekday() == anchor.weekday()
    if rule.freq == "YEARLY" and not rule.bymonth and day.month != anchor.month:
        return False
    return day.day == min(anchor.day, month_end(day.year, day.month).day)


def _periods(rule: Rule, anchor: date, near: date) -> Iterator[range]:
    """The days of each day, week, month or year that the rule visits, as ordinals."""
    if rule.freq in ("DAILY", "WEEKLY"):
        size = 7 if rule.freq == "WEEKLY" else 1
        origin = anchor.toordinal() - (anchor.weekday() - rule.wkst) % size
        step = size * rule.interval
        for start in count(origin + max(0, (near.toordinal() - origin) // step) * step, step):
            yield range(start, start + size)
    else:
        size = 12 if rule.freq == "YEARLY" else 1
        first = date(anchor.year, anchor.month if size == 1 else 1, 1)
        step = size * rule.interval
        passed = (near.year - first.year) * 12 + near.month - first.month
        for months in count(max(0, passed // step) * step, step):
            yield range(*(add_months(first, months + n).toordinal() for n in (0, size)))


def _positions(rule: Rule, size: int) -> range | list[int]:
    if not rule.bysetpos:
        return range(size)
    return sorted({n - 1 if n > 0 else size + n for n in rule.bysetpos if abs(n) <= size})


def _seconds(rule: Rule, anchor: datetime) -> list[int]:
    return sorted({min(second, 59) for second in rule.bysecond or [anchor.second]})


def _by_calendar(rule: Rule, anchor: datetime, near: datetime) -> Iterator[datetime]:
    hours, minutes = rule.byhour or [anchor.hour], rule.byminute or [anchor.minute]
    times = [time(*parts) for parts in product(hours, minutes, _seconds(rule, anchor))]
    barren = 0
    for period in _periods(rule, anchor.date(), near.date()):
        days = [
            day
            for day in map(date.fromordinal, period)
            if _fits(rule, day) and _like_anchor(rule, day, anchor)
        ]
        barren += len(period)
        for position in _positions(rule, len(days) * len(times)):
            barren = 0
            day, clock = days[position // len(times)], times[position % len(times)]
            yield datetime.combine(day, clock, anchor.tzinfo)
        if barren > _PATIENCE:
            return


def _wait(rule: Rule, moment: datetime) -> int:
    """Seconds that can safely be skipped because the rule excludes them; 0 if it fits now."""
    to_next_hour = 3600 - moment.minute * 60 - moment.second
    if not _fits(rule, moment.date()):
        return to_next_hour + 3600 * max(0, 22 - moment.hour)  # a day may have only 23 hours
    if rule.byhour and moment.hour not in rule.byhour:
        return to_next_hour
    if rule.freq != "HOURLY" and rule.byminute and moment.minute not in rule.byminute:
        return 60 - moment.second
    return int(rule.freq == "SECONDLY" and moment.second not in (rule.bysecond or [moment.second]))


def _by_elapsed_time(rule: Rule, anchor: datetime, near: datetime) -> Iterator[datetime]:
    step = timedelta(seconds=STEP_SECONDS[rule.freq] * rule.interval)
    origin = instant(anchor)
    index, barren = max(0, (instant(near) - origin) // step - 1), 0
    while barren < _PATIENCE:
        moment = origin + index * step
        moment = moment.astimezone(anchor.tzinfo) if anchor.tzinfo else moment
        wait = _wait(rule, moment)
        index += max(1, -(timedelta(seconds=-wait) // step))
        barren += 1
        if wait:
            continue
        minutes = (rule.freq == "HOURLY" and rule.byminute) or [moment.minute]
        seconds = [moment.second] if rule.freq == "SECONDLY" else _seconds(rule, moment)
        for position in _positions(rule, len(minutes) * len(seconds)):
            barren = 0
            minute, second = divmod(position, len(seconds))
            yield moment.replace(minute=minutes[minute], second=seconds[second])
