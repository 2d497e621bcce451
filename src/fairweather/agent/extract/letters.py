"""Keeps what was newly written: no headers, quoted replies or signatures."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from fairweather.agent.extract.cues import cue
from fairweather.agent.extract.headers import date_of, read_headers, sender_of
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import UNPRINTABLE
from fairweather.language.time.values import Calendar

LONGEST_MARKER = 200
MOST_LETTERS = 500
_TIDY = UNPRINTABLE | str.maketrans("\xa0\u202f’", "  '", "\u200b\ufeff\xad")


class Letter(NamedTuple):
    """A note, an email, or one that it forwards. `sender` is None for the user's own words."""

    lines: list[str]
    sender: str | None = None
    subject: str = ""
    written: datetime | None = None
    date_unread: bool = False


def letters_in(text: str, calendar: Calendar) -> list[Letter]:
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # colours, in text copied from a terminal
    lines = [each.translate(_TIDY).rstrip() for each in text.splitlines()]
    letters = [Letter([])]
    at, is_signed, is_forwarding = 0, False, False
    while at < len(lines):
        letter, said = letters[-1], lines[at].strip()
        headers, end = read_headers(lines, at) if ":" in said else ({}, at)
        if headers:
            if "from" in headers and letter.sender and not is_forwarding:
                break  # the earlier messages of the thread
            if len(letters) > MOST_LETTERS:
                raise FairweatherError(
                    f"That holds over {MOST_LETTERS} messages or dated notes. Give me fewer."
                )
            letters.append(_letter(headers, calendar))
            at, is_signed = end, False
            is_forwarding = bool(cue("forward_subject").match(letters[-1].subject))
            continue
        if _is("forward_marker", said):
            is_forwarding = True
            _unquote(lines, at + 1)
        elif not is_forwarding and _starts_history(lines, at):
            break
        else:
            is_signed = not cue("postscript").match(said) and (is_signed or _signs_off(lines, at))
            is_own = not (is_signed or said.startswith(">") or _is("attribution", said))
            letter.lines.append(lines[at] if is_own else "")
        at += 1
    return [letter for letter in letters if any(letter.lines)]


def _letter(headers: dict[str, str], calendar: Calendar) -> Letter:
    written = date_of(headers, calendar)
    unread = not written and not headers.keys().isdisjoint(("date", "sent"))
    if written and written.date() > calendar.now.date() and "from" not in headers:
        written = None  # the day of an event, not of writing
    return Letter([], sender_of(headers), headers.get("subject", ""), written, unread)


def _is(name: str, said: str) -> bool:
    return len(said) <= LONGEST_MARKER and bool(cue(name).fullmatch(said))


def _following(lines: Sequence[str], at: int) -> str:
    return next((each.strip() for each in lines[at + 1 : at + 4] if each.strip()), "")


def _starts_history(lines: Sequence[str], at: int) -> bool:
    """After "... wrote:", quoted lines may have answers between them. Unquoted ones are all old."""
    said = lines[at].strip()
    if _is("history_marker", said):
        return True
    return _is("attribution", said) and not _following(lines, at).startswith(">")


def _signs_off(lines: Sequence[str], at: int) -> bool:
    said = lines[at].strip()
    if _is("signature", said):
        return True
    return _is("farewell", said) and _is("name", _following(lines, at))


def _unquote(lines: list[str], start: int) -> None:
    """Some programs quote what they forward."""
    for at in range(start, len(lines)):
        if not lines[at].startswith(">") and (lines[at] or at > start + 1):
            return
        lines[at] = re.sub("^>+ ?", "", lines[at])
