"""Repeats as other programs count them: from the present due date."""

from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import Any
from zoneinfo import ZoneInfo

from fairweather.recurrence.occurrences import next_occurrence, occurrences
from fairweather.recurrence.rules import Rule, parse_rule, working_days
from fairweather.tasks import moments
from fairweather.tasks.moments import Moment
from fairweather.tasks.task import Recurrence

WEEKDAYS = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"


def counted_from(repeat: Recurrence, due: Moment, zone: ZoneInfo) -> Rule:
    """The rule, with COUNT lowered by the occurrences that came before `due`."""
    rule = parse_rule(repeat.rule)
    if not rule.times or repeat.from_completion:
        return rule
    anchor = moments.begins(repeat.anchor, zone)
    present = moments.begins(repeat.moved_from or due, zone)
    series = islice(occurrences(rule, anchor, anchor), rule.times - 1)
    return rule._replace(times=rule.times - len([*takewhile(lambda at: at < present, series)]))


def falls_on(repeat: Recurrence, moment: Moment) -> bool:
    step = timedelta(seconds=1) if isinstance(moment, datetime) else timedelta(days=1)
    return next_occurrence(repeat.rule, repeat.anchor, moment - step) == moment


def move_on(fields: dict[str, Any], due: Moment, zone: ZoneInfo) -> None:
    """Put a draft at a later occurrence, and its start as far ahead of that as it was."""
    if (start := fields.get("start")) and start.year <= fields["due"].year:
        fields["start"] += moments.local_day(due, zone) - moments.local_day(fields["due"], zone)
    fields["due"] = due


def plain_step(repeat: Recurrence, due: Moment) -> tuple[int, str] | None:
    """(2, "WEEKLY") for a rule that says no more than "every 2 weeks" from `due` would."""
    rule = parse_rule(repeat.rule)._replace(times=None, until=None)
    bare = Rule(rule.freq, rule.interval)
    implied = {
        "WEEKLY": bare._replace(byday=((0, due.weekday()),)),
        "MONTHLY": bare._replace(bymonthday=(due.day,)),
        "YEARLY": bare._replace(bymonth=(due.month,), bymonthday=(due.day,)),
    }
    if rule in (bare, implied.get(rule.freq), _or_last_day(bare, due)):
        return rule.interval, rule.freq
    if rule == working_days(2):
        return 2, "WEEKDAYS"
    return (1, "WEEKDAYS") if rule.text() in (WEEKDAYS, WEEKDAYS.replace("WEEK", "DAI")) else None


def _or_last_day(rule: Rule, anchor: Moment) -> Rule:
    """The anchor's day of the month or, in a month that lacks it, the last."""
    if rule.freq == "MONTHLY" and anchor.day > 28:
        return rule._replace(bymonthday=tuple(range(28, anchor.day + 1)), bysetpos=(-1,))
    return rule


def in_short_months(rule: Rule, repeat: Recurrence) -> Rule:
    """Here "every month" from the 31st falls on 28 February. RFC 5545 would skip that month."""
    anchor = repeat.anchor
    if repeat.from_completion or "BY" in repeat.rule:
        return rule
    if rule.freq == "YEARLY" and (anchor.month, anchor.day) == (2, 29):
        return rule._replace(bymonth=(2,), bymonthday=(-1,))
    if rule.freq == "MONTHLY" and anchor.day == 31:
        return rule._replace(bymonthday=(-1,))
    return _or_last_day(rule, anchor)


def every(interval: int, frequency: str) -> str:
    """The rule for what `plain_step` returns."""
    if not (
        rule := working_days(interval) if frequency == "WEEKDAYS" else Rule(frequency, interval)
    ):
        raise ValueError("is not a repeat that I can follow")
    return rule.text()


def has_shifted(repeat: Recurrence, due: Moment) -> bool:
    """Whether a series counted from `due` would differ from the one counted from its anchor."""
    by_month = repeat.rule.startswith(("FREQ=MONTHLY", "FREQ=YEARLY")) and "BY" not in repeat.rule
    return bool(repeat.moved_from) or (by_month and due.day != repeat.anchor.day)
