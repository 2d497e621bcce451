"""Fills templates. Everything put into one is escaped, and nothing is ever marked safe."""

from datetime import date, datetime
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fairweather.core.replies import capital, counted, printable
from fairweather.interfaces.web.paragraphs import folded, grouped, paragraphs
from fairweather.interfaces.web.visit import Visit
from fairweather.interfaces.web.wording import pieces
from fairweather.places.place import country_name
from fairweather.weather.wording import short_day

SKY_ICONS = {  # the first word found in a condition decides
    "thunder": "storm",
    "snow": "snow",
    "sleet": "snow",
    "rain": "rain",
    "fog": "fog",
    "overcast": "cloud",
    "partly": "partly",
    "clear": "sun",
}
NIGHT_ICONS = {"sun": "moon", "partly": "partly-night"}


def render(template: str, visit: Visit | None = None, /, **shown: Any) -> str:
    if visit:
        now = visit.ctx.clock.now()
        shown |= {"visit": visit, "when": lambda text: describe(read_moment(text), now)}
    return _environment().get_template(template).render(shown)


def read_moment(text: str) -> date | datetime:
    """A day or a moment, as a reply's data gives it."""
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


def describe(moment: date | datetime, now: datetime) -> str:
    """As replies word it, but without the year while that is plain."""
    if not isinstance(moment, datetime):
        return short_day(moment, now.date())
    local = moment.astimezone(now.tzinfo) if moment.tzinfo else moment
    return f"{short_day(local.date(), now.date())} {local:%H:%M}"


def sky_icon(condition: str | None, daylight: bool = True) -> str:
    icon = next((icon for word, icon in SKY_ICONS.items() if word in (condition or "")), "cloud")
    return icon if daylight else NIGHT_ICONS.get(icon, icon)


def _as_shown(value: object) -> object:
    """Direction overrides in someone's text could disguise what stands beside it."""
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"capital": capital, "counted": counted, "country": country_name}
    helpers = (sky_icon, paragraphs, folded, grouped, pieces)
    environment.globals |= {each.__name__: each for each in helpers}
    return environment
