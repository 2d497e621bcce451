"""Holidays by name. Only those of other calendars need a library."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache

from fairweather.language.time.lengths import coming

_MONDAY, _THURSDAY, _FRIDAY, _SUNDAY = 0, 3, 4, 6
Finder = Callable[[int], date | None]


def _easter(year: int) -> date:
    """The first Sunday after the paschal full moon, which follows from the epact."""
    golden, century = year % 19 + 1, year // 100 + 1
    epact = (11 * golden + 27 + (8 * century + 5) // 25 - 3 * century // 4) % 30
    epact += epact == 24 or (epact == 25 and golden > 11)
    full_moon = date(year, 3, 21) + timedelta((23 - epact) % 30)
    return coming(_SUNDAY, full_moon + timedelta(1))


def _orthodox_easter(year: int) -> date:
    from dateutil.easter import EASTER_ORTHODOX, easter

    return easter(year, EASTER_ORTHODOX)


def _fixed(month: int, day: int) -> Finder:
    return lambda year: date(year, month, day)


def _first(weekday: int, month: int, earliest: int, then: int = 0) -> Finder:
    return lambda year: coming(weekday, date(year, month, earliest)) + timedelta(then)


def _from_easter(days: int) -> Finder:
    return lambda year: _easter(year) + timedelta(days)


def _lunar(country: str, name: str, then: int = 0) -> Finder:
    def find(year: int) -> date | None:
        import holidays

        categories = holidays.country_holidays(country).supported_categories
        known = holidays.country_holidays(
            country, years=year, observed=False, language="en_US", categories=categories
        )
        days = known.get_named(name, lookup="istartswith")
        return min(days) + timedelta(then) if days else None

    return find


@cache
def _feasts(country: str | None) -> dict[str, Finder]:
    """Names are as the scanner spells them, without apostrophes; a final "day" is optional."""
    table = {
        "new years|the new year|new year day|new years day": _fixed(1, 1),
        "new years eve|new year eve|nye|hogmanay": _fixed(12, 31),
        "epiphany|three kings day": _fixed(1, 6),
        "burns night": _fixed(1, 25),
        "australia day": _fixed(1, 26),
        "groundhog day|groundhogs day": _fixed(2, 2),
        "waitangi day": _fixed(2, 6),
        "valentines|valentine day|saint valentines": _fixed(2, 14),
        "saint davids day": _fixed(3, 1),
        "international womens day|womens day": _fixed(3, 8),
        "saint patricks|saint patrick|saint paddys|saint pattys": _fixed(3, 17),
        "april fools|april fool day": _fixed(4, 1),
        "earth day": _fixed(4, 22),
        "saint georges day": _fixed(4, 23),
        "anzac day": _fixed(4, 25),
        "may day|international workers day|workers day": _fixed(5, 1),
        "cinco de mayo": _fixed(5, 5),
        "flag day": _fixed(6, 14),
        "juneteenth": _fixed(6, 19),
        "canada day": _fixed(7, 1),
        "independence day": _fixed(8, 15) if country == "IN" else _fixed(7, 4),
        "bastille day": _fixed(7, 14),
        "halloween|all hallows eve": _fixed(10, 31),
        "all saints day": _fixed(11, 1),
        "all souls day|day of the dead": _fixed(11, 2),
        "bonfire night|guy fawkes night|guy fawkes day": _fixed(11, 5),
        "veterans day|remembrance day|armistice day": _fixed(11, 11),
        "saint andrews day": _fixed(11, 30),
        "christmas eve": _fixed(12, 24),
        "christmas": _fixed(12, 25),
        "boxing day|saint stephens day|kwanzaa": _fixed(12, 26),
        "mlk day|martin luther king day|martin luther king jr day|martin luther king jr . day": (
            _first(_MONDAY, 1, 15)
        ),
        "presidents day|washingtons birthday": _first(_MONDAY, 2, 15),
        "mothers day": _from_easter(-21) if country in ("GB", "IE") else _first(_SUNDAY, 5, 8),
        "victoria day": _first(_MONDAY, 5, 18),
        "arbor day": _first(_FRIDAY, 4, 24),
        "election day": _first(_MONDAY, 11, 1, then=1)
        if country in (None, "US")
        else lambda year: None,
        "memorial day|spring bank holiday": _first(_MONDAY, 5, 25),
        "fathers day": _first(_SUNDAY, *((9, 1) if country in ("AU", "NZ") else (6, 15))),
        "august bank holiday|summer bank holiday": _first(_MONDAY, 8, 25),
        "labor day|labour day": (
            _first(_MONDAY, 9, 1) if country in (None, "US", "CA") else _fixed(5, 1)
        ),
        "columbus day|indigenous peoples day": _first(_MONDAY, 10, 8),
        "thanksgiving": _first(_MONDAY, 10, 8) if country == "CA" else _first(_THURSDAY, 11, 22),
        "black friday": _first(_THURSDAY, 11, 22, then=1),
        "cyber monday": _first(_THURSDAY, 11, 22, then=4),
        "mardi gras|shrove tuesday|pancake day|fat tuesday": _from_easter(-47),
        "ash wednesday": _from_easter(-46),
        "mothering sunday": _from_easter(-21),
        "palm sunday": _from_easter(-7),
        "maundy thursday|holy thursday": _from_easter(-3),
        "good friday": _from_easter(-2),
        "holy saturday|easter saturday": _from_easter(-1),
        "easter|easter sunday": _easter,
        "orthodox easter": _orthodox_easter,
        "easter monday": _from_easter(1),
        "ascension day": _from_easter(39),
        "pentecost|whit sunday|whitsun": _from_easter(49),
        "whit monday": _from_easter(50),
        "trinity sunday": _from_easter(56),
        "corpus christi day": _from_easter(60),
        "chinese new year|chinese new years|lunar new year": _lunar("SG", "Chinese New Year"),
        "eid|eid al fitr|eid ul fitr": _lunar("SA", "Eid al-Fitr"),
        "eid al adha|eid ul adha": _lunar("SA", "Eid al-Adha"),
        "diwali|deepavali": _lunar("IN", "Diwali"),
        "holi": _lunar("IN", "Holi"),
        "passover|pesach": _lunar("IL", "Pesach"),
        "rosh hashanah|rosh hashana": _lunar("IL", "Rosh Hashanah"),
        "yom kippur": _lunar("IL", "Yom Kippur"),
        "sukkot": _lunar("IL", "Sukkot"),
        "shavuot": _lunar("IL", "Shavuot"),
        "purim": _lunar("IL", "Purim"),
        "hanukkah|chanukah|hanukah": _lunar("IL", "Hanukkah"),
    }
    return {name: finder for names, finder in table.items() for name in names.split("|")}


@cache
def feast_names() -> str:
    return "|".join(_feasts(None))


@cache
def feast_day(name: str, year: int, country: str | None) -> date | None:
    return _feasts(country)[name](year)
