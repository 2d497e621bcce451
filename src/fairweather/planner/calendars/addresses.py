"""Reads the setting `calendars`: feeds and files, separated by spaces that a path may hold too."""

import re
from pathlib import Path

from fairweather.core.settings import address

_PIECE = re.compile(r"""(\s*)(?:"([^"]*)"|'([^']*)'(?!\S)|(\S+))""")
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z+]+://")
_ROOT = re.compile(r"[/\\~]|\.\.?[/\\]|[a-zA-Z]:[/\\]")
_ENDINGS = (".ics", ".ical", ".ifb")


def is_feed(source: str) -> bool:
    return bool(_SCHEME.match(source))


def read_addresses(text: str) -> tuple[str, ...]:
    """A word goes on the path before it, unless that is complete or the word starts another."""
    sources: list[str] = []
    is_complete = True
    for gap, double, single, word in _PIECE.findall(text):
        if word and not (is_complete or is_feed(word) or _ROOT.match(word)):
            sources[-1] += gap + word
        else:
            sources.append(word or double or single)
        is_complete = not word or is_feed(sources[-1]) or word.lower().endswith(_ENDINGS)
    return tuple(dict.fromkeys(map(_plain, filter(None, sources))))


def vet_addresses(text: str) -> None:
    """The runner starts in another folder, so a saved path must not depend on this one."""
    for number, source in enumerate(read_addresses(text), 1):
        if is_feed(source):
            continue
        if not (path := Path(source).expanduser()).is_absolute():
            raise ValueError(
                f"must hold web addresses or whole paths, and number {number} is neither"
            )
        if not path.is_file():
            raise ValueError(f"must name files that exist, and number {number} does not")


def _plain(source: str) -> str:
    if not is_feed(source):
        return source
    scheme, _, rest = source.partition("://")
    if scheme.lower() == "file":
        from urllib.request import url2pathname

        return url2pathname(rest.removeprefix("localhost"))
    if scheme.lower() in ("webcal", "webcals"):
        source = f"https://{rest}"
    address(source)
    return source
