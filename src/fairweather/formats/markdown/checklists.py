"""Markdown checklists: which lines are tasks, and what belongs under each.

markdown-it would hold the tokens of a whole file at once, which a long list can't afford.
"""

import re
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import NamedTuple

from fairweather.core.errors import FairweatherError
from fairweather.formats import values
from fairweather.formats.drafts import Draft, Source, find_linked
from fairweather.formats.exports import Export
from fairweather.formats.markdown import obsidian

CHECKBOX = re.compile(r"^[ \t>]*+(?:[-*+]|\d{1,9}[.)])[ \t]+\[[^\[\]\n]?\](?!\S)", re.MULTILINE)
_LINE = re.compile(r"([\s>]*+)(?:([-*+]|\d{1,9}[.)])\s+(?:\[([^\[\]]?)\](?:\s+|$))?)?(.*)")
_HEADING = re.compile(r"(#{1,6})(?:\s+(.*)|$)")
_OPENS_BLOCK = re.compile(r"`{3,}(?=[^`]*$)|~{3,}|<!--(?!.*-->)")
# A line of a note that would be read as something else is written with a backslash before it.
_NOTE_SYNTAX = re.compile(r"(\s*+)(?=\\*+(?:>|```|~~~|<|(?:[-*+]|\d{1,9}[.)])\s+\[[^\[\]]?\]))")
INDENT = "    "


class _Item(NamedTuple):
    indent: int
    text_at: int  # the column at which the text of its task begins
    task: Draft | None  # itself, or the nearest task above it
    notes: list[str]


class _Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.drafts: list[Draft] = []
        self.notes: list[tuple[Draft, list[str]]] = []
        self.open: list[_Item] = []
        self.project: str | None = None
        self.block: tuple[int, int, str] | None = None  # its line, its indent, and what ends it
        self.blanks = 0
        self.quoted = False
        self.has_lists = False

    def take(self, number: int, line: str) -> None:
        found = _LINE.match(line)
        assert found
        margin, bullet, status, text = found.groups()
        if not (bullet or text):
            self.blanks += 1
            return
        indent = len(margin.expandtabs(4))
        if self.block and indent >= self.block[1]:
            ending = self.block[2]
            if ending in text if ending == "-->" else not bullet and text.startswith(ending):
                self.block = None
            self._note(line, margin, literal=True)
            return
        self._leave_items(indent, line.startswith(">"))
        if bullet:
            self._open_item(number, indent, len(bullet), status, text)
        elif opening := _OPENS_BLOCK.match(text):
            within = self.open[-1].indent + 1 if self.open else 0
            self.block = number, within, "-->" if opening[0] == "<!--" else opening[0]
        elif not self.open and (heading := _HEADING.match(text)):
            name = re.sub(r"\s#+$", "", heading[2] or "")
            self.project = obsidian.unescape(name) if len(heading[1]) > 1 else None
        if status is None:
            self._note(line, margin)
        self.blanks = 0

    def _leave_items(self, indent: int, quoted: bool) -> None:
        while self.open and (self.open[-1].indent >= indent or quoted != self.quoted):
            self.open.pop()
        self.quoted, self.block = quoted, None

    def _open_item(self, line: int, indent: int, width: int, status: str | None, text: str) -> None:
        above = self.open[-1] if self.open else _Item(0, 0, None, [])
        if len(self.open) >= values.MAX_DEPTH:
            raise values.TooDeep(line)
        if status is None:
            self.has_lists = True
            self.open.append(above._replace(indent=indent))
            return
        draft = Draft(line, f"{self.project}\n{status}\n{' '.join(text.split())}")
        draft.parent = above.task
        if self.project:
            draft.fields["project"] = self.project
        obsidian.read_text(draft, status, text, self.source)
        self.drafts.append(draft)
        self.open.append(_Item(indent, indent + width + 1, draft, []))

    def _note(self, line: str, margin: str, literal: bool = False) -> None:
        if self.open and (item := self.open[-1]).task:
            text = margin.expandtabs(4)[item.text_at :] + line[len(margin) :]
            if not literal and (found := _NOTE_SYNTAX.match(text)):
                text = found[1] + text[found.end() :].removeprefix("\\")
            if not item.notes:
                self.notes.append((item.task, item.notes))
            item.notes.extend([*[""] * self.blanks, text])
        self.blanks = 0


def read(lines: Iterable[str], source: Source) -> list[Draft]:
    """A heading below the top level names the project of the tasks under it."""
    outline = _Outline(source)
    for number, line in enumerate(lines, 1):
        outline.take(number, line.rstrip())
    if outline.block and not outline.block[1]:
        source.skip(outline.block[0], "opens code or a comment that never ends, hiding the rest")
    elif outline.has_lists and not outline.drafts:
        raise FairweatherError(
            "That Markdown has no tasks, which look like '- [ ] milk'. To make a task of each"
            " line, add --format todotxt."
        )
    for draft, notes in outline.notes:
        draft.fields["notes"] = dedent("\n".join(notes))
    ids = ((each.kept(obsidian.NAME).get("fields", {}).get("id"), each) for each in outline.drafts)
    find_linked(outline.drafts, {name: draft for name, draft in ids if name})
    return outline.drafts


def write(export: Export) -> Iterator[str]:
    heading = None
    yield "# Tasks\n\n"
    for top, _, parent, project, removed in export.store.outlines(by_project=True):
        if removed or parent in export.uids:
            continue
        if project != heading:
            heading = project
            yield f"\n## {export.plain(obsidian.escape(heading or ''))}\n\n"
        pending = [(top, "")]
        while pending:
            number, margin = pending.pop()
            task = export.store[number]
            lines = [margin + obsidian.write_text(task, heading, export)]
            lines += [_note_line(text, margin) for text in task.notes.split("\n") if task.notes]
            yield export.plain("\n".join(lines)) + "\n"
            pending += [(child, margin + INDENT) for child in export.children.get(number, [])[::-1]]


def _note_line(text: str, margin: str) -> str:
    if found := _NOTE_SYNTAX.match(text):
        text = f"{found[1]}\\{text[found.end() :]}"
    return f"{margin}  {text}".rstrip()
