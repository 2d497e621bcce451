"""Splits a letter into list items and sentences, joining the lines that were hard-wrapped."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from fairweather.agent.extract.cues import cue

# "marked": called a task by a box, a label or a heading. "jotted": a bullet, or a line on its own.
# "listed": one of the points that a line such as "A few things:" introduces.
Kind = Literal["marked", "listed", "jotted", "prose", "closed"]

WRAPPED_AT = 55  # a line this long probably ran out of room
LONGEST_HEADING = 120
_SHORTENED = "Jan|Feb|Mar|Apr|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|etc"
_SENTENCE_END = re.compile(
    r"(?<=[.?!;])(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\bSt\.)(?<!\b[A-Za-z]\.)(?<!\b[Nn]o\.)"
    rf"(?<!\b(?:{_SHORTENED})\.) "
    rf"|(?:(?<=[ap]\.m\.)|(?<=\b(?:{_SHORTENED})\.)) (?=(?:I|[A-Z][a-z]+)\b(?<!day)(?!\.? \d))"
)


class Passage(NamedTuple):
    text: str
    kind: Kind


class _Block(NamedTuple):
    lines: list[str]
    kind: Kind
    is_item: bool


def passages_in(lines: Sequence[str]) -> Iterator[Passage]:
    for block in _blocks(lines):
        if block.kind == "closed":
            continue
        text = " ".join(" ".join(block.lines).replace("**", "").split())
        first, *rest = _SENTENCE_END.split(text)
        is_prose = not block.is_item and block.kind == "jotted" and (rest or len(block.lines) > 1)
        yield Passage(first, "prose" if is_prose else block.kind)
        yield from (Passage(sentence, "prose") for sentence in rest)


def _blocks(lines: Sequence[str]) -> list[_Block]:
    blocks: list[_Block] = []
    section: Kind = "jotted"  # what the last heading makes of the items under it
    previous, is_fresh, is_code = "", False, False
    for line in lines:
        said = line.strip()
        is_code ^= said.startswith("```")
        if is_code or not said.strip("`-=_* "):
            previous = ""
        elif cue("table_rule").fullmatch(said):
            blocks[-1:], previous = [], ""  # the row above held the columns' names
        elif item := _item(line, section):
            blocks.append(item)
            previous, is_fresh = line, False
        elif heading := _heading(said, continues=_continues(previous, line, blocks)):
            section, previous, is_fresh = heading, "", True
            blocks.append(_Block([said], "prose", False))
        elif _continues(previous, line, blocks):
            blocks[-1].lines.append(previous := said)
        else:
            is_listed = is_fresh or (previous and not blocks[-1].is_item)
            section = section if is_listed else "jotted"
            kind = "jotted" if said.endswith((".", "!", "?", ",")) else section
            blocks.append(_Block([said], kind, False))
            previous, is_fresh = line, False
    return blocks


def _item(line: str, section: Kind) -> _Block | None:
    if line.startswith("|"):
        cells = filter(None, map(str.strip, line.split("|")))
        return _Block([" - ".join(cells)], section, True)
    bullet = cue("bullet").match(line)
    text = line[bullet.end() if bullet else 0 :].strip().replace("**", "")
    if cue("ticked_box").match(text):
        return _Block([text], "closed", True)
    mark = cue("open_box").match(text) or cue("label").match(text)
    if mark and text[mark.end() :]:
        return _Block([text[mark.end() :]], "marked", True)
    return _Block([text], section, True) if bullet else None


def _heading(said: str, continues: bool) -> Kind | None:
    name = said.strip("#*_: ")
    is_set_apart = said.rstrip("*_").endswith(":") or said.startswith(("# ", "##", "**"))
    if len(said) > LONGEST_HEADING or (not is_set_apart and (continues or len(name.split()) > 6)):
        return None
    if cue("task_heading").fullmatch(name):
        return "marked"
    if cue("other_heading").fullmatch(name):
        return "closed"
    if not is_set_apart or continues:
        return None
    return "listed" if cue("points_heading").search(name) else "jotted"


def _continues(previous: str, line: str, blocks: Sequence[_Block]) -> bool:
    """Short lines, one under another, are a list. A long one runs on into the next."""
    if not previous:
        return False
    is_indented = len(line) - len(line.lstrip()) > len(previous) - len(previous.lstrip())
    if blocks[-1].is_item and is_indented:
        return True
    if cue("dangling").search(previous[-12:]):
        return True
    is_full = len(previous) + len(line.split()[0]) >= WRAPPED_AT
    if line[0].islower():
        return is_full and not (previous[0].islower() and _starts_a_task(previous, line))
    return is_full and not blocks[-1].is_item and not _starts_a_task(line)


def _starts_a_task(*lines: str) -> bool:
    return all(cue("verb").fullmatch(line.split()[0]) for line in lines)
