"""The lines that say who wrote a message and when, as saved or as pasted from a mail program."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, time
from email.utils import parseaddr, parsedate_to_datetime

from fairweather.language.time.find import find_time
from fairweather.language.time.values import Calendar

LONGEST_HEADER = 200
_HEADER = re.compile(r"\*{0,2}(from|to|cc|bcc|reply-to|subject|date|sent|importance):\** *", re.I)


def read_headers(lines: Sequence[str], start: int) -> tuple[dict[str, str], int]:
    """The headers at `start`, and the line after them. Prose that starts "To:" has none."""
    headers: dict[str, str] = {}
    at, name = start, ""
    while at < len(lines):
        found = _HEADER.match(lines[at].lstrip())
        if found and found[1].lower() not in headers:
            name = found[1].lower()
            headers[name] = lines[at].lstrip()[found.end() :].strip()[:LONGEST_HEADER]
        elif name in ("to", "cc", "subject") and lines[at][:1].isspace() and lines[at].strip():
            headers[name] = f"{headers[name]} {lines[at].strip()}"[:LONGEST_HEADER]
        else:
            break
        at += 1
    is_dated = "date" in headers and re.search(r"\d{4}", headers["date"])
    is_block = len(headers) > 1 and not headers.keys().isdisjoint(("from", "subject"))
    return (headers, at) if is_block or is_dated else ({}, start)


def sender_of(headers: Mapping[str, str]) -> str | None:
    """The writer's name or address; None for a note, and for mail to oneself."""
    written = headers.get("from", "")
    address = parseaddr(written)[1].lower()
    if not written or (address and address == parseaddr(headers.get("to", ""))[1].lower()):
        return None
    name = re.split(r"[<\[(]", written)[0].strip(' "')
    surname, comma, given = name.partition(", ")
    return (f"{given} {surname}" if comma else name) or address or written


def date_of(headers: Mapping[str, str], calendar: Calendar) -> datetime | None:
    """The writer's wall clock, since "tomorrow" is theirs. UTC is often only their server's."""
    words, zone = headers.get("date") or headers.get("sent", ""), calendar.now.tzinfo
    if not re.search(r"\d{4}", words):
        return None
    try:
        moment = parsedate_to_datetime(words.replace(" at ", " "))
        if moment.tzinfo:
            return moment.replace(tzinfo=zone) if moment.utcoffset() else moment.astimezone(zone)
    except (ValueError, OverflowError):
        moment = None
    found = find_time(words, calendar)
    start = (found and found.when.start) or moment
    if isinstance(start, datetime):
        return start.replace(tzinfo=zone)
    return datetime.combine(start, time(), zone) if start else None
