"""Replies are written for a terminal. This rewords their commands, names and ids for a page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fairweather.core.replies import Line, Span

LABELS = {  # the settings that the page offers
    "place": "Home",
    "units": "Units",
    "free_hours": "Free hours",
    "wind_unit": "Wind",
    "clock": "Clock",
    "commute": "Commute",
    "calendars": "Calendars",
    "desktop": "Desktop notices",
    "notify": "Notification addresses",
    "morning": "Morning reminders",
    "quiet_hours": "Quiet hours",
    "provider": "First choice",
    "openweathermap_api_key": "OpenWeatherMap key",
    "contact": "Your contact",
}
REWORDED = {
    r"(?<=') \(t\d+\)": "",
    r" \(w\d+\)(?=[:.,]|$)": "",
    r"(?<=\b[Ww]atch) w\d+\b": "",
    r"^(\s*)t\d+, (?=removed )": r"\1",
    r" Say 'view' to see them\.": "",
    r"say 'resume w\d+'": "resume it",
    r"set openweathermap_api_key with `fairweather config`": "add one in `fairweather config`",
    r"`fairweather config` lists every setting": "The rest are in `fairweather config`",
    r"`fairweather config set contact` takes your": "`fairweather config` takes your",
    r"`fairweather config unset \w+` removes it": "Remove it in `fairweather config`",
    r"In a terminal, `fairweather config set NAME`.*": "Keys go in `fairweather config`.",
    r"Change that with (?=`)": "Change that in ",
}
_NAMES = "|".join(name.replace("_", "[_ ]") for name in LABELS)
SETTING = re.compile(rf"\b([Tt]he setting) ({_NAMES})\b")
COMMAND = re.compile(r"`(fairweather [^`]+)`")


class Piece(NamedTuple):
    text: str
    style: str = ""
    kind: str = ""  # "settings" for a link to them, "code" for what only a terminal can do


def pieces(spans: Line | str) -> Iterator[Piece]:
    """A title is the user's own text and is left alone. Replies give each a strong span."""
    for text, style in [Span(spans)] if isinstance(spans, str) else spans:
        if style == "strong" and not re.match(r"Watch w\d+\b", text):
            yield Piece(text, style)
        elif not (style == "faint" and re.fullmatch(r"\s*[tw]\d+", text)):
            yield from _reworded(text, style)


def _reworded(text: str, style: str) -> Iterator[Piece]:
    for pattern, words in REWORDED.items():
        text = re.sub(pattern, words, text)
    text = SETTING.sub(lambda said: f"{said[1]} “{LABELS[said[2].replace(' ', '_')]}”", text)
    for at, part in enumerate(COMMAND.split(text)):
        if not at % 2:
            yield Piece(part, style)
        elif re.fullmatch(rf"fairweather config( set ({_NAMES})\b.*)?", part):
            yield Piece("Settings", kind="settings")
        else:
            yield Piece(part, kind="code")
