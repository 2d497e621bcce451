"""todo.txt: one task a line. Only the keys that we know are lifted; the rest stay in the title."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from fairweather.formats import repeats, values
from fairweather.formats.drafts import Draft, Source
from fairweather.formats.exports import Export, kept
from fairweather.formats.identity import SHORT_ID, short_id
from fairweather.formats.values import ISO_DAY
from fairweather.recurrence.rules import working_days
from fairweather.tasks.task import NO_PRIORITY, Recurrence, Task

NAME = "todotxt"
LETTERS = "ABC"
UNITS = {"d": "DAILY", "w": "WEEKLY", "m": "MONTHLY", "y": "YEARLY", "b": "WEEKDAYS"}
_UNIT_LETTERS = {frequency: letter for letter, frequency in UNITS.items()}
_PRIORITY = r"(?:\(([A-Z])\) )?"
_HEAD = re.compile(rf"(x {_PRIORITY}(?:({ISO_DAY}) )?)?{_PRIORITY}(?:({ISO_DAY}) )?")
# A plain list, as people type it or paste it from a notes app.
_MARKER = re.compile(r"(?:[-*•◦] )?(?:(?:(\[[xX]\]|[☑☒✓✔✅]\ufe0f?)|\[ ?\]|☐) )?")
# A word of a title that would be read as a field is written with a backslash before it.
_FIELD = re.compile(r"(\\*)(?:([+@])(?![\d\W]*$)|(?i:(due|t|rec|pri|id|p|fw|dep|h)):)(.+)")
_REPEAT = re.compile(r"(\+?)([1-9][0-9]{0,3})?([dwmyb])")


def read(lines: Iterable[str], source: Source) -> list[Draft]:
    drafts = []
    for number, text in enumerate(lines, 1):
        text = " ".join(text.split())
        if re.match("#+( |$)", text):
            source.skip(number, "is a comment")
        elif text:
            if "h:1" in text.split():
                source.skip(number, "is hidden by h:1, so it is no task")
            else:
                drafts.append(_read_line(Draft(number, _unmarked(text)), source))
    _link(drafts)
    return drafts


def _unmarked(text: str) -> str:
    marker = _MARKER.match(text)
    assert marker
    return "x " * bool(marker[1]) + text[marker.end() :]


def _read_line(draft: Draft, source: Source) -> Draft:
    head, fields = _HEAD.match(draft.content), draft.fields
    assert head
    done, early_letter, finished, letter, created = head.groups()
    title = []
    if done and not source.fill(draft, "done_at", source.instant, finished):
        fields["done_at"] = source.now
    if created and not source.fill(draft, "created_at", source.instant, created):
        title.append(created)
    _set_priority(draft, letter or early_letter or "")
    for word in draft.content[head.end() :].split(" "):
        found = _FIELD.fullmatch(word)
        if found and found[1]:
            title.append(word[1:])
        elif not found or not _lift(draft, (found[2] or found[3]).lower(), found[4], source):
            title.append(word)
    fields["title"] = " ".join(title) or draft.content[head.end() :]
    if "start" in fields:
        fields["deferred"] = True
    if repeat := fields.pop("repeat", None):
        _set_repeat(draft, repeat, source.now.date())
    return draft


def _lift(draft: Draft, key: str, value: str, source: Source) -> bool:
    """Take one word as a field, and say whether it was one."""
    fields = draft.fields
    if key in "+@":
        if key == "@" or fields.setdefault("project", value).casefold() != value.casefold():
            fields.setdefault("tags", []).append(value)
            if key == "+":
                draft.keep_item(NAME, "projects", value)
        return True
    if key in ("due", "t", "rec"):
        field = {"due": "due", "t": "start", "rec": "repeat"}[key]
        reader = _repeat if key == "rec" else values.iso_moment
        return field not in fields and source.fill(draft, field, reader, value)
    if key == "pri":
        return "priority" not in fields and _set_priority(draft, value)
    if key == "h":
        return False
    if key == "dep":
        if re.fullmatch(rf"{SHORT_ID}(,{SHORT_ID})*", value):
            draft.blockers |= dict.fromkeys(value.split(","), 0)
            return True
        return False
    if key == "fw":
        draft.uid = key + value if re.fullmatch(SHORT_ID, key + value) else draft.uid
        return draft.uid == key + value
    draft.keep_item(NAME, "links", f"{key}:{value}")
    return True


def _set_priority(draft: Draft, letter: str) -> bool:
    if not (len(letter) == 1 and "A" <= letter <= "Z"):
        return False
    draft.fields["priority"] = LETTERS.index(min(letter, LETTERS[-1])) + 1
    draft.keep(NAME, "priority", letter not in LETTERS and letter)
    return True


def _repeat(value: str) -> re.Match[str]:
    found = _REPEAT.fullmatch(value.lower())
    if not found or (found[3] == "b" and not working_days(int(found[2] or 1))):
        raise ValueError("is not a repeat that I can follow")
    return found


def _set_repeat(draft: Draft, found: re.Match[str], today: date) -> None:
    """A finished line is history: the program that finished it wrote the next one."""
    fields = draft.fields
    if "done_at" in fields:
        draft.keep(NAME, "rec", found[0])
    else:
        due = fields.setdefault("due", fields.get("start", today))
        rule = repeats.every(int(found[2] or 1), UNITS[found[3]])
        fields["repeat"] = Recurrence(rule, due, from_completion=not found[1])


def _link(drafts: list[Draft]) -> None:
    """As topydo does it: `p:1` makes a subtask of the line with `id:1`."""
    linked = [(draft, links) for draft in drafts if (links := draft.kept(NAME).get("links"))]
    owners = {link[3:]: draft for draft, links in linked for link in links if link[0] == "i"}
    used = set()
    for draft, links in linked:
        wanted = (link[2:] for link in links if link[0] == "p")
        if name := next((name for name in wanted if owners.get(name, draft) is not draft), None):
            draft.parent = owners[name]
            links.remove(f"p:{name}")
            used.add(f"id:{name}")
    for draft, links in linked:
        draft.forget(NAME, "links")
        draft.keep(NAME, "links", [link for link in links if link not in used])


def write(export: Export) -> Iterator[str]:
    for task in export.tasks():
        export.lose_fields(task, NAME)
        yield export.plain(" ".join(_words(task, export))) + "\n"


def _words(task: Task, export: Export) -> Iterator[str]:
    theirs, letter = kept(task, NAME), ""
    if task.priority != NO_PRIORITY:
        letter = LETTERS[task.priority - 1]
        if letter == LETTERS[-1] and re.fullmatch("[D-Z]", theirs.get("priority", "")):
            letter = theirs["priority"]
    if task.done or letter:
        yield f"x {export.day(task.done_at)}" if task.done else f"({letter})"
    yield str(export.day(task.created_at))
    yield from (f"\\{word}" if _FIELD.fullmatch(word) else word for word in task.title.split())
    labels = [("+", task.project)] if task.project else []
    projects = set(theirs.get("projects", ()) if task.project else ())
    labels += [("+" if tag in projects else "@", tag) for tag in task.tags]
    for sign, name in labels:
        yield sign + export.word(name, r"\s+|^(?=[\d\W]*$)")
    start, due = export.days(task)
    keys = {"due": due, "t": start, "rec": _rec(task, export), "pri": task.done and letter}
    parent = export.parent_uid(task)
    keys |= {"id": task.id in export.children and short_id(task.uid)}
    keys |= {"p": parent and short_id(parent)}
    keys |= {"dep": ",".join(short_id(blocker.uid) for blocker in export.blockers(task))}
    if start and not task.deferred:
        export.lose("starts that don't hide a task, which became thresholds")
    yield from (f"{key}:{value}" for key, value in keys.items() if value)
    yield from theirs.get("links", [])
    yield f"fw:{short_id(task.uid).removeprefix('fw')}"


def _rec(task: Task, export: Export) -> str | None:
    if not task.repeat:
        return kept(task, NAME).get("rec") if task.done else None
    if not (step := export.step(task, _UNIT_LETTERS)):
        return None
    return f"{'' if task.repeat.from_completion else '+'}{step[0]}{_UNIT_LETTERS[step[1]]}"
