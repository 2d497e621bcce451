"""What every reader produces, and what it is told about the file."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from fairweather.formats import values
from fairweather.language.time.values import Calendar
from fairweather.tasks.task import Closed as Closed

T = TypeVar("T")


class Problem(NamedTuple):
    line: int  # in JSON, the position in the list of tasks; 0 outside it
    reason: str
    skipped: bool = False  # the whole line was left out, and not only one of its fields


class Draft:
    """A task as a file gives it. `fields` are named and typed as in Task.

    A file without ids gives `content`, the text that the task is known by next time.
    `parent` is the parent's draft or, where the file links by id, its uid. So is each of
    `blockers`, with its gap in minutes.
    """

    __slots__ = (
        "blockers",
        "closed",
        "content",
        "fields",
        "known_by_text",
        "line",
        "parent",
        "uid",
    )

    def __init__(self, line: int, content: str = "", uid: str = "") -> None:
        self.line = line
        self.content = content
        self.uid = uid
        self.known_by_text = False
        self.fields: dict[str, Any] = {}
        self.parent: Draft | str | None = None
        self.blockers: dict[Draft | str, int] = {}
        self.closed: tuple[Closed, ...] = ()

    def set_done(self, done: bool | None, now: datetime) -> None:
        """A state that the file gives outranks a date of completion. None says nothing."""
        if done:
            self.fields.setdefault("done_at", now)
        elif done is not None:
            self.fields.pop("done_at", None)

    def keep(self, format_name: str, name: str, value: Any) -> None:
        """Keep something that we don't model, for the way back to that format."""
        if value:
            self.fields.setdefault("extras", {}).setdefault(format_name, {})[name] = value

    def keep_item(self, format_name: str, name: str, item: str) -> None:
        if items := self.kept(format_name).get(name):
            items.append(item)
        else:
            self.keep(format_name, name, [item])

    def kept(self, format_name: str) -> dict[str, Any]:
        found: dict[str, Any] = self.fields.get("extras", {}).get(format_name, {})
        return found

    def forget(self, format_name: str, name: str) -> None:
        if self.kept(format_name).pop(name, None) is not None and not self.kept(format_name):
            del self.fields["extras"][format_name]


class Source:
    """How to read one file, and the problems met on the way."""

    def __init__(
        self,
        calendar: Calendar,
        zone: ZoneInfo,
        name: str = "",
        day_first: bool | None = None,
        zone_is_given: bool = False,
    ) -> None:
        self.calendar = calendar
        self.now = calendar.now.replace(microsecond=0)
        self.zone = zone
        self.zone_is_given = zone_is_given  # or else it is the user's, and may not be the file's
        self.name = name
        self.day_first = day_first  # None unless the user has said
        self.format = self.label = ""
        self.unit = "Line"  # what its problems are numbered by
        self.problems: list[Problem] = []
        self.sections: dict[str, Any] = {}  # a backup's other parts
        self.assumptions: list[str] = []
        self.unread: dict[str, None] = {}  # columns or fields that hold data and mean nothing here

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumptions:
            self.assumptions.append(sentence)

    def pass_over(self, names: Iterable[str]) -> None:
        self.unread.update(dict.fromkeys(names))

    def report(self, line: int, reason: str) -> None:
        self.problems.append(Problem(line, reason))

    def skip(self, line: int, reason: str) -> None:
        self.problems.append(Problem(line, reason, skipped=True))

    def attempt(self, line: int, name: str, read: Callable[[Any], T], value: Any) -> T | None:
        """The value as read. A blank is None, and so is an unreadable one, which is reported."""
        if value is None or value == "":
            return None
        try:
            return read(value)
        except ValueError as error:
            self.report(line, f"{name} {quoted(value)} {error}")
            return None

    def fill(self, draft: Draft, field: str, read: Callable[[Any], Any], value: Any) -> bool:
        """Set one field if the value can be read, and say whether it could."""
        found = self.attempt(draft.line, field.removesuffix("_at"), read, value)
        if found is not None:
            draft.fields[field] = found
        return found is not None

    def fill_weather(self, draft: Draft, words: Any, details: Any) -> bool:
        """From formats that give the condition's words apart from the rest of it."""
        rest = details if isinstance(details, dict) else {}
        return self.fill(
            draft, "weather", lambda said: values.weather(rest | {"words": said}), words
        )

    def instant(self, value: Any) -> datetime:
        return values.instant(value, self.zone)


def quoted(value: Any) -> str:
    words = values.one_line(str(value)[:200])
    return f"'{words[:57]}...'" if len(words) > 60 else f"'{words}'"


def find_linked(drafts: Iterable[Draft], named: Mapping[Any, Draft]) -> None:
    """A parent or a blocker that is not among those named may be a task that is here already."""
    for draft in drafts:
        if isinstance(draft.parent, str):
            draft.parent = named.get(draft.parent, draft.parent)
        if draft.blockers:
            draft.blockers = {named.get(name, name): gap for name, gap in draft.blockers.items()}


def tidy(draft: Draft, source: Source) -> None:
    """Make the text of a draft like text that was typed here."""
    fields = draft.fields
    title = fields.get("title", "")
    fields["title"] = values.one_line(title)
    if not title.isprintable() and fields["title"] != " ".join(title.split()):
        source.report(draft.line, "control characters were taken out of the title")
    if notes := fields.get("notes"):
        fields["notes"] = values.paragraphs(notes)
    if "project" in fields:
        fields["project"] = values.one_line(fields["project"] or "") or None
    if tags := fields.get("tags"):
        fields["tags"] = values.names(tags)
