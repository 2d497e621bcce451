"""The reader's calendar: the clock, and the order of day and month in their locale."""

from collections.abc import Mapping
from datetime import datetime, time

from fairweather.core.context import Context
from fairweather.core.settings import Setting
from fairweather.language.time.values import USUAL_MORNING, Calendar

# Countries that write the month before the day, with or without a year in front.
MONTH_FIRST = frozenset(
    ["US", "PH", "CA", "FM", "MH", "PW", "AS", "GU", "PR", "VI", "CN", "JP", "KR", "TW", "HU", "LT"]
)


def _time_of_day(text: str) -> time:
    from fairweather.language.time.settings import read_time_of_day

    return read_time_of_day(text)


MORNING: Setting[time] = Setting(
    "morning",
    'What "the morning" means, and when to remind you of tasks that have a day but no time',
    _time_of_day,
    USUAL_MORNING,
    personal=True,
    describe=lambda morning: f"{morning:%H:%M}",
)


def calendar_of(ctx: Context) -> Calendar:
    calendar = calendar_at(ctx.clock.now(), ctx.wiring.environ)
    return calendar._replace(morning=lambda: ctx.settings.get(MORNING))


def calendar_at(now: datetime, environ: Mapping[str, str]) -> Calendar:
    country = locale_country(environ)
    return Calendar(now, country is not None and country not in MONTH_FIRST, country)


def locale_country(environ: Mapping[str, str]) -> str | None:
    """GB for en_GB.UTF-8. The C locale has none, and puts the month first."""
    name = environ.get("LC_ALL") or environ.get("LC_TIME") or environ.get("LANG")
    if not name:  # as on Windows, where the locale is not in a variable
        import locale

        name = locale.normalize(locale.getlocale()[0] or "")
    country = name.replace("-", "_").partition("_")[2].partition(".")[0].partition("@")[0]
    return country.upper() if len(country) == 2 else None
