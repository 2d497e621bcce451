"""The ways in which a holiday's date follows from the year."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache

from fairweather.language.time.lengths import coming

MONDAY, TUESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = 0, 1, 3, 4, 5, 6
Finder = Callable[[int], date | None]


def _easter(year: int) -> date:
    """The first Sunday after the paschal full moon, which follows from the epact."""
    golden, century = year % 19 + 1, year // 100 + 1
    epact = (11 * golden + 27 + (8 * century + 5) // 25 - 3 * century // 4) % 30
    epact += epact == 24 or (epact == 25 and golden > 11)
    full_moon = date(year, 3, 21) + timedelta((23 - epact) % 30)
    return coming(SUNDAY, full_moon + timedelta(1))


def from_easter(days: int) -> Finder:
    return lambda year: _easter(year) + timedelta(days)


def from_orthodox_easter(days: int) -> Finder:
    def find(year: int) -> date:
        from dateutil.easter import EASTER_ORTHODOX, easter

        return easter(year, EASTER_ORTHODOX) + timedelta(days)

    return find


def fixed(month: int, day: int) -> Finder:
    return lambda year: date(year, month, day)


def first(weekday: int, month: int, earliest: int, then: int = 0) -> Finder:
    return lambda year: coming(weekday, date(year, month, earliest)) + timedelta(then)


def unknown(_year: int) -> None:
    """For a holiday that the user's country keeps on no date known here."""


@cache
def _published(country: str, year: int) -> list[tuple[date, str]]:
    import holidays

    categories = holidays.country_holidays(country).supported_categories
    known = holidays.country_holidays(
        country, years=year, observed=False, language="en_US", categories=categories
    )
    return sorted(known.items())


def lunar(country: str, name: str, then: int = 0) -> Finder:
    """A day of another calendar, by its name in a country that keeps it."""

    def find(year: int) -> date | None:
        days = [(day, names) for day, names in _published(country, year) if name in names]
        exact = [day for day, names in days if name in names.split("; ")]
        return (exact or days[0])[0] + timedelta(then) if days else None

    return find


def by_name(table: dict[str, Finder]) -> dict[str, Finder]:
    """Spread rows of "name|other name" over their names."""
    return {name: finder for names, finder in table.items() for name in names.split("|")}
