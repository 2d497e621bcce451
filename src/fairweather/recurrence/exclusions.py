"""A rule's occurrences with dates added and taken out: iCalendar's RDATE and EXDATE."""

from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

from fairweather.recurrence.occurrences import instant, next_occurrence

ONCE = "FREQ=DAILY;COUNT=1"  # the rule of a series that has only added dates


class Exceptions(NamedTuple):
    added: Collection[date] = ()
    excluded: Collection[date] = ()

    def excludes(self, moment: date) -> bool:
        """By its time, or with the whole of its day."""
        return moment in self.excluded or _day_of(moment) in self.excluded

    def next_occurrence(self, rule: str, anchor: date, after: date) -> date | None:
        """The first after `after`, which is of the same kind as `anchor`."""
        found = next_occurrence(rule, anchor, after)
        while found and self.excludes(found):
            passed = _day_of(found) if _day_of(found) in self.excluded else found
            found = next_occurrence(rule, anchor, passed)
        added = (_like(anchor, each) for each in self.added)
        later = [each for each in added if _key(each) > _key(after) and not self.excludes(each)]
        return min([*later, found] if found else later, key=_key, default=None)


def _day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def _key(moment: date) -> date:
    return instant(moment) if isinstance(moment, datetime) else moment


def _like(anchor: date, moment: date) -> date:
    """The series may have been given a time, or lost it, since the date was added."""
    if not isinstance(anchor, datetime):
        return _day_of(moment)
    if not isinstance(moment, datetime):
        return datetime.combine(moment, anchor.timetz())
    if anchor.tzinfo and moment.tzinfo:
        return moment.astimezone(anchor.tzinfo)
    return moment.replace(tzinfo=anchor.tzinfo)
