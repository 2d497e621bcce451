"""RFC 5545 recurrence rules, read and written."""

from datetime import UTC, date, datetime
from typing import NamedTuple

DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
STEP_SECONDS = {"SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600}
FREQUENCIES = (*STEP_SECONDS, "DAILY", "WEEKLY", "MONTHLY", "YEARLY")
# Each list of numbers with its limits. Where negatives count from the end, 0 is not allowed.
_LISTS = {
    "BYMONTH": (1, 12),
    "BYWEEKNO": (-53, 53),
    "BYYEARDAY": (-366, 366),
    "BYMONTHDAY": (-31, 31),
    "BYHOUR": (0, 23),
    "BYMINUTE": (0, 59),
    "BYSECOND": (0, 60),
    "BYSETPOS": (-366, 366),
}


class Rule(NamedTuple):
    freq: str
    interval: int = 1
    byday: tuple[tuple[int, int], ...] = ()
    """Pairs of (which, weekday): (0, 4) is every Friday and (-1, 4) the last Friday."""
    bymonth: tuple[int, ...] = ()
    byweekno: tuple[int, ...] = ()
    byyearday: tuple[int, ...] = ()
    bymonthday: tuple[int, ...] = ()
    byhour: tuple[int, ...] = ()
    byminute: tuple[int, ...] = ()
    bysecond: tuple[int, ...] = ()
    bysetpos: tuple[int, ...] = ()
    wkst: int = 0
    times: int | None = None
    until: date | datetime | None = None

    def picks_days(self) -> bool:
        return bool(self.byday or self.bymonthday or self.byyearday or self.byweekno)

    def text(self) -> str:
        parts = {
            "FREQ": self.freq,
            "INTERVAL": self.interval > 1 and self.interval,
            "BYDAY": ",".join(f"{which or ''}{DAY_CODES[day]}" for which, day in self.byday),
            **{name: ",".join(map(str, getattr(self, name.lower()))) for name in _LISTS},
            "WKST": self.wkst and DAY_CODES[self.wkst],
            "COUNT": self.times,
            "UNTIL": self.until and _stamp(self.until),
        }
        return ";".join(f"{name}={value}" for name, value in parts.items() if value)


def _stamp(value: date | datetime) -> str:
    if isinstance(value, datetime) and value.tzinfo:
        return _stamp(value.astimezone(UTC).replace(tzinfo=None)) + "Z"
    return value.isoformat().replace("-", "").replace(":", "")


def _number(text: str, low: int, high: int) -> int:
    value = int(text)
    if not low <= value <= high or (low < 0 and not value):
        raise ValueError
    return value


def _weekday(text: str) -> tuple[int, int]:
    return _number(text[:-2], -53, 53) if text[:-2] else 0, DAY_CODES.index(text[-2:])


def _with_part(rule: Rule, name: str, text: str) -> Rule:
    if name in _LISTS:
        numbers = tuple(sorted({_number(item, *_LISTS[name]) for item in text.split(",")}))
        return rule._replace(**{name.lower(): numbers})  # type: ignore[arg-type]
    match name:
        case "FREQ" if text in FREQUENCIES:
            return rule._replace(freq=text)
        case "INTERVAL":
            return rule._replace(interval=_number(text, 1, 10**6))
        case "COUNT":
            return rule._replace(times=_number(text, 1, 10**6))
        case "BYDAY":
            return rule._replace(byday=tuple(_weekday(day.strip()) for day in text.split(",")))
        case "WKST":
            return rule._replace(wkst=DAY_CODES.index(text))
        case "UNTIL":
            return rule._replace(until=(datetime if "T" in text else date).fromisoformat(text))
    if name.startswith("X-") or (name, text) == ("RSCALE", "GREGORIAN"):
        return rule
    raise ValueError


def parse_rule(text: str) -> Rule:
    """Read a rule, or raise ValueError naming the part that is wrong."""
    rule = Rule("")
    for part in filter(None, text.strip().upper().removeprefix("RRULE:").split(";")):
        name, _, value = part.partition("=")
        try:
            rule = _with_part(rule, name.strip(), value.strip())
        except ValueError:
            raise ValueError(f"The repeat rule has a part that is not valid: {part!r}.") from None
    if not rule.freq:
        raise ValueError(f"The repeat rule {text!r} does not say how often: it needs FREQ.")
    return rule


def working_days(count: int) -> Rule | None:
    """Every so many days from Monday to Friday, for the counts that a rule can say.

    Every other day passes over a weekend by itself, since a weekend is two days long.
    """
    weekdays = tuple((0, day) for day in range(5))
    if count in (1, 2):
        return Rule("WEEKLY" if count == 1 else "DAILY", count, byday=weekdays)
    return None if count % 5 else Rule("WEEKLY", count // 5)
