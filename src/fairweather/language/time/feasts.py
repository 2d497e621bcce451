"""Holidays by name. Most sentences name none, and need not wait for the list to load."""

from collections.abc import Callable
from datetime import date

from fairweather.language.lexicon import word_set
from fairweather.language.time.reader import Reader

# Each holiday's name holds one of these.
FEAST_WORDS = word_set(
    """day eve night new holiday birthday kings jrs festival saint christmas mas easter nye
    hogmanay epiphany valentines fools cinco juneteenth halloween kwanzaa thanksgiving giving
    black cyber mardi shrove fat ash mothering palm maundy holy good pentecost whit whitsun
    trinity eid bakrid diwali deepavali holi passover pesach rosh kippur sukkot shavuot purim
    hanukkah chanukah hanukah bowl superbowl jayanti remembrance business clean candlemas lent
    ascension michaelmas advent nowruz ramadan ramzan muharram ashura mawlid milad baomer tisha
    simchat shemini pongal sankranti shivaratri mahashivratri ugadi padwa vaisakhi baisakhi
    navami raksha rakhi janmashtami chaturthi onam dussehra dasara vijayadashami chauth
    dhanteras dooj gurpurab vesak purnima qingming chuseok solstice equinox"""
)


def read_feast(r: Reader, at: int) -> tuple[Callable[[int], date | None], int] | None:
    """The holiday named here, as a way to find its date in any year."""
    if not r.mentions(FEAST_WORDS):
        return None
    from fairweather.language.time.observances import observances

    names, finders = observances(r.calendar.country)
    start = at if r.take(at, names) else r.skip(at, "the")
    end = r.take(start, names)
    return (finders[r.phrase(start, end)], end) if end else None
