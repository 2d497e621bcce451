"""Repeats in the words that replies use."""

from collections.abc import Iterable

from fairweather.language.time.values import Repeat
from fairweather.language.time.wording import MONTH_NAMES, WEEKDAY_NAMES
from fairweather.recurrence.rules import FREQUENCIES, STEP_SECONDS, Rule, parse_rule, working_days

_UNITS = dict(
    zip(FREQUENCIES, ("second", "minute", "hour", "day", "week", "month", "year"), strict=True)
)
_DAY_SETS = {(0, 1, 2, 3, 4): "weekday", (5, 6): "Saturday and Sunday", tuple(range(7)): "day"}


def describe_repeat(repeat: Repeat) -> str:
    """Say "every other Tuesday until 30 Jun". A rule that is not valid is shown as it is."""
    try:
        rule = parse_rule(repeat.rule)
    except ValueError:
        return repeat.rule
    is_by_twos = rule._replace(until=None, times=None) == working_days(2)
    words = "every 2 working days" if is_by_twos else _how_often(rule) + _hours(rule)
    if repeat.from_completion:
        wait = f"{rule.interval} {_UNITS[rule.freq]}{'s' * (rule.interval > 1)}"
        words = f"{words if rule.picks_days() else wait} after it is done"
    if rule.until:
        words += f" until {rule.until.day} {MONTH_NAMES[rule.until.month - 1][:3]}"
    if rule.times:
        words += ", " + {1: "once", 2: "twice"}.get(rule.times, f"{rule.times} times")
    return words


def _listed(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def _nth(number: int) -> str:
    if number < 0:
        return "last" if number == -1 else f"{_nth(-number)} last"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{suffix}"


def _weekdays(rule: Rule) -> str:
    if any(which for which, _ in rule.byday):
        return "the " + _listed(
            f"{_nth(which) if which else 'every'} {WEEKDAY_NAMES[day]}" for which, day in rule.byday
        )
    days = tuple(sorted({day for _, day in rule.byday}))
    names = _DAY_SETS.get(days) or _listed(WEEKDAY_NAMES[day] for day in days)
    return f"the {_listed(map(_nth, rule.bysetpos))} {names}" if rule.bysetpos else names


def _days(rule: Rule) -> str:
    if rule.byyearday:
        return f"the {_listed(map(_nth, rule.byyearday))} day"
    if not rule.bymonthday:
        return _weekdays(rule).replace("weekday", "weekday" + "s" * (not rule.bysetpos))
    # "28,29,30 and the last of those" is the 30th, or the end of February.
    days = rule.bymonthday[-1:] if rule.bysetpos == (-1,) else rule.bymonthday
    days = tuple(sorted(days, key=lambda day: (day < 0, day)))
    words = f"the {_listed(map(_nth, days))}{' day' * (days[-1] < 0)}"
    return f"{words} if a {_weekdays(rule)}" if rule.byday else words


def _how_often(rule: Rule) -> str:
    unit = _UNITS[rule.freq]
    every = "every other" if rule.interval == 2 and rule.freq not in STEP_SECONDS else "every"
    many = rule.interval > 1 and every == "every"
    words = f"every {rule.interval} {unit}s" if many else f"{every} {unit}"
    on_weekdays = rule.freq == "WEEKLY" or (rule.freq == "DAILY" and rule.interval == 1)
    if on_weekdays and rule.byday and not many and not (days := _weekdays(rule)).startswith("the"):
        is_single = len(rule.byday) == 1
        words = (
            f"{every} {days}" if is_single or rule.interval == 1 else f"{words} on {_days(rule)}"
        )
    elif rule.byday or rule.bymonthday or rule.byyearday:
        words += f" on {_days(rule)}"
    if rule.byweekno:
        words += f" in week {_listed(map(str, rule.byweekno))}"
    if rule.bymonth:
        joint = "of" if " on the " in words else "in"
        words += f" {joint} {_listed(MONTH_NAMES[month - 1] for month in rule.bymonth)}"
    return words


def _hours(rule: Rule) -> str:
    if not rule.byhour:
        return ""
    first, last = rule.byhour[0], rule.byhour[-1]
    if rule.freq in STEP_SECONDS and len(rule.byhour) == last - first + 1 > 1:
        return f" from {first:02}:00 to {last + (rule.freq != 'HOURLY'):02}:00"
    minutes = rule.byminute or (0,)
    return " at " + _listed(f"{hour:02}:{minute:02}" for hour in rule.byhour for minute in minutes)
