"""Opening a file to import, and telling its format."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple, TextIO

from fairweather.core.errors import FairweatherError
from fairweather.core.replies import listed
from fairweather.formats import archives, google_tasks, own_json, taskwarrior, todotxt
from fairweather.formats.drafts import Draft, Source
from fairweather.formats.exports import Export
from fairweather.formats.ical import reader, writer
from fairweather.formats.identity import as_uuid, short_id
from fairweather.formats.markdown import checklists
from fairweather.formats.sheets import rows, spreadsheet
from fairweather.formats.values import MAX_BYTES, MAX_MEGABYTES

STANDARD_INPUT = Path("-")
HEAD = 1 << 16  # characters that the format is told from
Progress = Callable[[str, float], None]  # what is being done, and how much of it is


class Format(NamedTuple):
    name: str
    label: str
    read: Callable[[TextIO, Source], Iterable[Draft]]
    write: Callable[[Export], Iterator[str]] | None = None
    id_for: Callable[[str], str] = str  # how a task's uid is written in it


FORMATS = {
    each.name: each
    for each in (
        Format("json", "Fairweather JSON", own_json.read, own_json.write),
        Format("todotxt", "todo.txt", todotxt.read, todotxt.write, short_id),
        Format("taskwarrior", "Taskwarrior", taskwarrior.read, taskwarrior.write, as_uuid),
        Format("csv", "CSV", spreadsheet.read, spreadsheet.write),
        Format("ical", "iCalendar", reader.read, writer.write),
        Format("markdown", "Markdown", checklists.read, checklists.write, short_id),
    )
}
GOOGLE = Format("google", "Google Tasks", google_tasks.read)
ZIP = Format("zip", "ZIP", archives.read)
_GOOGLE_TASKS = re.compile(r'\s*+\{(?!\s*"format").*?"kind"\s*:\s*"tasks#task', re.DOTALL)
_ORG_MODE = re.compile(
    r"^(?:#\+[A-Za-z_]+:|\*\*+ (?:TODO|DONE|NEXT) |[ \t]*(?:SCHEDULED|DEADLINE): <\d)", re.MULTILINE
)
ALIASES = {"todoist": "csv", "tsv": "csv", "ics": "ical", "md": "markdown", "todo.txt": "todotxt"}


class _Watched(io.RawIOBase):
    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        self._file, self._progress = file, progress
        self.size = file.seek(0, io.SEEK_END)
        file.seek(0)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._progress("Reading", self._file.tell() / (self.size or 1))
        return len(data)


def _open(path: Path) -> AbstractContextManager[IO[bytes]]:
    try:
        return nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb")
    except FileNotFoundError:
        raise FairweatherError(f"There is no file called '{path}'.") from None
    except IsADirectoryError:
        raise FairweatherError(f"'{path}' is a folder. Import its files one by one.") from None


@contextmanager
def opened(path: Path, encoding: str | None, progress: Progress) -> Iterator[TextIO]:
    with ExitStack() as stack:
        file = stack.enter_context(_open(path))
        if path == STANDARD_INPUT or not path.is_file():  # a pipe can be read only once
            pipe, file = file, stack.enter_context(TemporaryFile())
            while file.tell() <= MAX_BYTES and (data := pipe.read(1 << 20)):
                file.write(data)
        if (watched := _Watched(file, progress)).size > MAX_BYTES:
            raise FairweatherError(f"'{path}' is over {MAX_MEGABYTES} MB, which is my limit.")
        try:
            yield io.TextIOWrapper(io.BufferedReader(watched), encoding or "utf-8-sig")
        except UnicodeError:
            raise not_text(path, encoding) from None


def not_text(path: Path, encoding: str | None = None) -> FairweatherError:
    return FairweatherError(
        f"The encoding of '{path}' is not {encoding or 'UTF-8'}. Name it with --encoding: Excel's"
        " is usually cp1252, and its 'Unicode text' utf-16. Or save the file as UTF-8."
    )


def not_ours(what: str, *, may_be_misnamed: bool = False) -> FairweatherError:
    labels = [each.label for each in (*FORMATS.values(), GOOGLE)]
    advice = "Only if it is one of those, name it with --format." * may_be_misnamed
    advice = advice or "Export it as one of those, such as CSV."
    return FairweatherError(f"{what} I read {listed(labels)}. {advice}")


def format_of(path: Path, file: TextIO, wanted: str | None) -> Format:
    signature = file.buffer.read(4)
    file.seek(0)
    if signature in archives.SIGNATURES:
        return ZIP
    head, suffix = file.read(HEAD), path.suffix.lower().removeprefix(".")
    file.seek(0)
    if head.count("\0") > max(1, len(head) // 8):  # no text has so many
        raise not_text(path)
    if wanted in (None, "json") and _GOOGLE_TASKS.match(head):
        return GOOGLE
    is_named = ALIASES.get(suffix, suffix) in FORMATS
    if not wanted and (suffix == "org" or (not is_named and _ORG_MODE.search(head))):
        raise not_ours(f"'{path}' is an org-mode file, which I don't read.")
    if not (name := wanted or _recognise(head, suffix)):
        raise not_ours(f"I can't tell what kind of file '{path}' is.", may_be_misnamed=True)
    if not head and name not in ("todotxt", "markdown"):
        raise FairweatherError(f"'{path}' is empty.")
    if name == "ical" and "BEGIN:" not in head.upper():
        raise FairweatherError(f"'{path}' is not iCalendar, which starts with BEGIN:VCALENDAR.")
    return FORMATS[name]


def _recognise(head: str, suffix: str) -> str | None:
    suffix = ALIASES.get(suffix, suffix)
    if re.match(r"\s*+BEGIN:V(CALENDAR|TODO)", head, re.IGNORECASE):
        return "ical"
    if re.match(r'\s*+(\{\s*+["}]|\[\s*+(\{|\[\s*+\[|\]\s*$))', head) or suffix == "json":
        telling = re.search(r'"(tasks|title|uuid|entry)"\s*:', head)
        is_theirs = telling[1] in ("uuid", "entry") if telling else '"description"' in head
        return "taskwarrior" if is_theirs else "json"
    if suffix in FORMATS:
        return suffix
    header = rows.find_header(head.splitlines())
    is_table = header and len(header.columns()) > 1
    is_on_top = header and header.line == 1
    if checklists.CHECKBOX.search(head) and not (is_table and is_on_top):
        return "markdown"
    if is_table or re.match(r'"?title"?\n', head, re.IGNORECASE):
        return "csv"
    return "todotxt" if suffix in ("", "txt", "text", "todo", "bak") else None
