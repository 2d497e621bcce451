"""The holidays of many countries and faiths. Loaded only when a sentence may name one."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache

from fairweather.language.time.lengths import coming

MONDAY, TUESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = 0, 1, 3, 4, 5, 6
Finder = Callable[[int], date | None]


def from_easter(days: int, orthodox: bool = False) -> Finder:
    def find(year: int) -> date:
        from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

        return easter(year, EASTER_ORTHODOX if orthodox else EASTER_WESTERN) + timedelta(days)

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


def _well_known(country: str | None) -> dict[str, Finder]:
    return {
        "new years|new year|the new year|new year day|new years day": fixed(1, 1),
        "new years eve|new year eve|nye|hogmanay": fixed(12, 31),
        "epiphany|three kings day": fixed(1, 6),
        "burns night": fixed(1, 25),
        "australia day": fixed(1, 26),
        "groundhog day|groundhogs day": fixed(2, 2),
        "waitangi day": fixed(2, 6),
        "valentines|saint valentine day|valentine day|saint valentines": fixed(2, 14),
        "saint davids day": fixed(3, 1),
        "international womens day|womens day": fixed(3, 8),
        "saint patricks|saint patrick|saint paddys|saint pattys": fixed(3, 17),
        "april fools|april fool day": fixed(4, 1),
        "earth day": fixed(4, 22),
        "saint georges day": fixed(4, 23),
        "anzac day": fixed(4, 25),
        "may day|international workers day|workers day": fixed(5, 1),
        "cinco de mayo": fixed(5, 5),
        "flag day": fixed(6, 14),
        "juneteenth": fixed(6, 19),
        "canada day": fixed(7, 1),
        "independence day|independance day": fixed(8, 15) if country == "IN" else fixed(7, 4),
        "bastille day": fixed(7, 14),
        "halloween|all hallows eve": fixed(10, 31),
        "all saints day": fixed(11, 1),
        "all souls day|day of the dead": fixed(11, 2),
        "bonfire night|guy fawkes night|guy fawkes day": fixed(11, 5),
        "veterans day|remembrance day|armistice day": fixed(11, 11),
        "saint andrews day": fixed(11, 30),
        "christmas eve|x mas eve": fixed(12, 24),
        "christmas|x mas": fixed(12, 25),
        "boxing day|saint stephens day|kwanzaa": fixed(12, 26),
        "mlk day|mlk junior day|martin luther king day|martin luther kings day"
        "|martin luther king junior day|martin luther king , junior day|martin luther king holiday"
        "|martin luther king jrs birthday|martin luther kings birthday": first(MONDAY, 1, 15),
        "presidents day|president day|washingtons birthday": first(MONDAY, 2, 15),
        "mothers day|mother day": from_easter(-21)
        if country in ("GB", "IE")
        else first(SUNDAY, 5, 8),
        "victoria day": first(MONDAY, 5, 18),
        "arbor day": first(FRIDAY, 4, 24),
        "election day": first(MONDAY, 11, 1, then=1) if country in (None, "US") else unknown,
        "memorial day|spring bank holiday": first(MONDAY, 5, 25),
        "fathers day|father day": first(SUNDAY, *((9, 1) if country in ("AU", "NZ") else (6, 15))),
        "august bank holiday|summer bank holiday": first(MONDAY, 8, 25),
        "labor day|labour day": (
            first(MONDAY, 9, 1) if country in (None, "US", "CA") else fixed(5, 1)
        ),
        "columbus day|indigenous peoples day": first(MONDAY, 10, 8),
        "thanksgiving|thanks giving": first(MONDAY, 10, 8)
        if country == "CA"
        else first(THURSDAY, 11, 22),
        "black friday": first(THURSDAY, 11, 22, then=1),
        "cyber monday": first(THURSDAY, 11, 22, then=4),
        "mardi gras|shrove tuesday|pancake day|fat tuesday": from_easter(-47),
        "ash wednesday": from_easter(-46),
        "mothering sunday": from_easter(-21),
        "palm sunday": from_easter(-7),
        "maundy thursday|holy thursday": from_easter(-3),
        "good friday": from_easter(-2),
        "holy saturday|easter saturday": from_easter(-1),
        "easter|easter sunday": from_easter(0),
        "orthodox easter": from_easter(0, orthodox=True),
        "easter monday": from_easter(1),
        "ascension day": from_easter(39),
        "pentecost|whit sunday|whitsun": from_easter(49),
        "whit monday": from_easter(50),
        "trinity sunday": from_easter(56),
        "corpus christi day": from_easter(60),
        "chinese new year|chinese new years|lunar new year": lunar("SG", "Chinese New Year"),
        "eid|eid el fitr|eid al fitr|eid ul fitr": lunar("SA", "Eid al-Fitr"),
        "eid al adha|eid ul adha|eid el adha|bakrid|bakra eid": lunar("SA", "Eid al-Adha"),
        "diwali|deepavali": lunar("IN", "Diwali"),
        "holi": lunar("IN", "Holi"),
        "passover|pesach": lunar("IL", "Pesach"),
        "rosh hashanah|rosh hashana": lunar("IL", "Rosh Hashanah"),
        "yom kippur": lunar("IL", "Yom Kippur"),
        "sukkot": lunar("IL", "Sukkot"),
        "shavuot": lunar("IL", "Shavuot"),
        "purim": lunar("IL", "Purim"),
        "hanukkah|chanukah|hanukah": lunar("IL", "Hanukkah"),
    }


def _civil(country: str | None) -> dict[str, Finder]:
    return {
        "republic day": fixed(1, 26) if country in (None, "US", "GB", "IN") else unknown,
        "lincolns birthday": fixed(2, 12),
        "super bowl sunday|superbowl sunday": first(SUNDAY, 2, 8),
        "pi day": fixed(3, 14),
        "world water day": fixed(3, 22),
        "world health day": fixed(4, 7),
        "tax day": fixed(4, 15) if country in (None, "US") else unknown,
        "patriots day": first(MONDAY, 4, 15),
        "international labor day|international labour day": fixed(5, 1),
        "early may bank holiday|may bank holiday|may day bank holiday": first(MONDAY, 5, 1),
        "late may bank holiday": first(MONDAY, 5, 25),
        "star wars day": fixed(5, 4),
        "ve day": fixed(5, 8),
        "europe day": fixed(5, 9),
        "armed forces day": first(SATURDAY, 5, 15) if country in (None, "US") else unknown,
        "international childrens day": fixed(6, 1),
        "world environment day": fixed(6, 5),
        "kings birthday": first(MONDAY, 6, 8) if country == "AU" else unknown,
        "midsummers day|midsummer day": fixed(6, 24),
        "us independence day|american independence day": fixed(7, 4),
        "indian independence day": fixed(8, 15),
        "international youth day": fixed(8, 12),
        "grandparents day": first(MONDAY, 9, 1, then=6),
        "patriot day": fixed(9, 11),
        "gandhi jayanti": fixed(10, 2),
        "german unity day": fixed(10, 3),
        "world teachers day": fixed(10, 5),
        "canadian thanksgiving": first(MONDAY, 10, 8),
        "united nations day": fixed(10, 24),
        "melbourne cup day": first(TUESDAY, 11, 1),
        "remembrance sunday": first(SUNDAY, 11, 8),
        "singles day": fixed(11, 11),
        "international mens day": fixed(11, 19),
        "american thanksgiving|us thanksgiving": first(THURSDAY, 11, 22),
        "thanksgiving eve": first(THURSDAY, 11, 22, then=-1),
        "small business saturday": first(THURSDAY, 11, 22, then=2),
        "giving tuesday": first(THURSDAY, 11, 22, then=5),
        "world aids day": fixed(12, 1),
        "human rights day": fixed(12, 10),
    }


def _religious() -> dict[str, Finder]:
    return {
        "orthodox christmas": fixed(1, 7),
        "orthodox new year": fixed(1, 14),
        "orthodox good friday": from_easter(-2, orthodox=True),
        "orthodox easter monday": from_easter(1, orthodox=True),
        "clean monday": from_easter(-48, orthodox=True),
        "candlemas": fixed(2, 2),
        "lent": from_easter(-46),
        "easter eve": from_easter(-1),
        "easter tuesday": from_easter(2),
        "ascension thursday": from_easter(39),
        "pentecost sunday": from_easter(49),
        "assumption day": fixed(8, 15),
        "michaelmas": fixed(9, 29),
        "reformation day": fixed(10, 31),
        "advent|advent sunday|first sunday of advent": first(SUNDAY, 11, 27),
        "saint nicholas day": fixed(12, 6),
        "nowruz|persian new year": lunar("IR", "Nowruz"),
        "ramadan|ramzan": lunar("SA", "Eid al-Fitr", then=-29),
        "islamic new year|muharram": lunar("AE", "Islamic New Year"),
        "ashura": lunar("IN", "Ashura"),
        "mawlid|milad un nabi": lunar("AE", "Prophet's Birthday"),
        "lag baomer": lunar("IL", "Lag BaOmer"),
        "tisha bav": lunar("IL", "Tisha B'Av"),
        "simchat torah|shemini atzeret": lunar("IL", "Simchat Torah"),
        "pongal|makar sankranti": lunar("IN", "Makar Sankranti"),
        "shivaratri|maha shivaratri|mahashivratri": lunar("IN", "Maha Shivaratri"),
        "ugadi|gudi padwa": lunar("IN", "Ugadi"),
        "vaisakhi|baisakhi": lunar("IN", "Vaisakhi"),
        "ram navami|rama navami": lunar("IN", "Ram Navami"),
        "raksha bandhan|rakhi": lunar("IN", "Raksha Bandhan"),
        "janmashtami|krishna janmashtami": lunar("IN", "Janmashtami"),
        "ganesh chaturthi": lunar("IN", "Ganesh Chaturthi"),
        "onam": lunar("IN", "Onam"),
        "dussehra|dasara|vijayadashami": lunar("IN", "Dussehra"),
        "karwa chauth|karva chauth": lunar("IN", "Karaka Chaturthi"),
        "dhanteras": lunar("IN", "Diwali", then=-2),
        "bhai dooj": lunar("IN", "Bhai Duj"),
        "guru nanak jayanti|gurpurab": lunar("IN", "Guru Nanak"),
        "vesak|buddha purnima": lunar("SG", "Vesak"),
        "spring festival": lunar("SG", "Chinese New Year"),
        "chinese new years eve": lunar("SG", "Chinese New Year", then=-1),
        "lantern festival": lunar("SG", "Chinese New Year", then=14),
        "qingming|tomb sweeping day": lunar("CN", "Tomb-Sweeping"),
        "dragon boat festival": lunar("CN", "Dragon Boat"),
        "mid autumn festival|moon festival": lunar("CN", "Mid-Autumn"),
        "chuseok": lunar("KR", "preceding Chuseok", then=1),
    }


@cache
def holidays_in(country: str | None) -> tuple[str, dict[str, Finder]]:
    """The names as choices, and each one's finder.

    Names are as the scanner spells them, without apostrophes; a final "day" is optional.
    """
    finders = by_name(_well_known(country) | _civil(country) | _religious())
    return "|".join(finders), finders
