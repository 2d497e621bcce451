"""Fills templates. Everything put into one is escaped, and nothing is ever marked safe."""

import re
from datetime import date, datetime
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from fairweather.agent.answers import question_lines
from fairweather.core.replies import Line, Reply, Span, counted, line, plain, printable
from fairweather.interfaces.web.visit import Visit
from fairweather.places.place import country_name
from fairweather.weather.wording import capital, short_day

MOST_LINES = 300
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


class Paragraph(NamedTuple):
    lines: list[Line]
    is_table: bool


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


def paragraphs(reply: Reply) -> list[Paragraph]:
    """A reply's lines without its question's, which become buttons."""
    lines = list(reply.lines)
    if reply.question and lines[-len(asked := question_lines(reply.question)) :] == asked:
        del lines[-len(asked) :]
    if (left := len(lines) - MOST_LINES) > 0:
        lines[MOST_LINES:] = [line(Span(f"… and {counted(left, 'more line')}.", "faint"))]
    runs = [list(run) for filled, run in groupby(lines, bool) if filled]
    listing = (reply.action or "").startswith(("tasks.", "history.", "planner.brief"))
    return [each for run in runs for each in ([Paragraph(run, False)] if listing else _split(run))]


def paragraphs_in(lines: list[str]) -> list[Paragraph]:
    """The same for a reply that was stored as text."""
    return paragraphs(Reply(0, None, {}, [line(each) for each in lines]))


def _split(lines: list[Line]) -> list[Paragraph]:
    """Lines that were laid out in columns keep their spacing; the rest wrap."""
    columned = [at for at, each in enumerate(lines) if re.search(r"\S {3}|[▁-█]", plain([each]))]
    if len(columned) < 2:
        return [Paragraph(lines, False)]
    first, end = columned[0], columned[-1] + 1
    while end < len(lines) and lines[end][0].text.startswith(" "):  # the labels under a chart
        end += 1
    parts = (lines[:first], False), (lines[first:end], True), (lines[end:], False)
    return [Paragraph(*part) for part in parts if part[0]]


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
    environment.globals |= {each.__name__: each for each in (sky_icon, paragraphs, paragraphs_in)}
    return environment
