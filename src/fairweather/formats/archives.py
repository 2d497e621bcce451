"""A ZIP of files to import: Todoist's backup, with a CSV for each project, or a Google Takeout."""

import io
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TextIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from fairweather.core.errors import FairweatherError
from fairweather.formats import google_tasks
from fairweather.formats.drafts import Draft, Source, quoted
from fairweather.formats.sheets import spreadsheet
from fairweather.formats.values import MAX_BYTES, MAX_MEGABYTES

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")


def read(file: TextIO, source: Source) -> Iterator[Draft]:
    try:
        with ZipFile(file.buffer) as archive:
            for member in _members(archive, source):
                with io.TextIOWrapper(archive.open(member), file.encoding) as text:
                    yield from _read_member(PurePosixPath(member.filename), text, source)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError):
        raise FairweatherError(
            "That ZIP is damaged or cut short, or packed in a rare way."
        ) from None


def _members(archive: ZipFile, source: Source) -> list[ZipInfo]:
    """No member is read past the size that it declares, so the limit holds for a false one too."""
    files = [
        each for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename
    ]
    wanted = [each for each in files if each.filename.lower().endswith((".csv", "tasks.json"))]
    if not wanted:
        raise FairweatherError(
            "That ZIP holds no CSV files and no Tasks.json. If it is a workbook, save it as CSV."
        )
    if sum(each.file_size for each in wanted) > MAX_BYTES:
        raise FairweatherError(f"That ZIP unpacks to over {MAX_MEGABYTES} MB, which is my limit.")
    if any(each.flag_bits & 1 for each in wanted):
        raise FairweatherError("That ZIP needs a password. Unpack it, and import its files.")
    for each in set(files) - set(wanted):
        source.skip(0, f"{quoted(each.filename)} is not a file of tasks")
    return wanted


def _read_member(path: PurePosixPath, text: TextIO, whole: Source) -> list[Draft]:
    source = Source(whole.calendar, whole.zone, path.stem, whole.day_first, whole.zone_is_given)
    reader = spreadsheet.read if path.suffix.lower() == ".csv" else google_tasks.read
    try:
        drafts = list(reader(text, source))
    except FairweatherError as error:
        raise FairweatherError(f"In {quoted(path.name)}: {error}") from None
    for draft in drafts:
        draft.fields.setdefault("project", path.stem)
    for problem in source.problems:
        whole.problems.append(problem._replace(reason=f"in {quoted(path.name)}, {problem.reason}"))
    for sentence in source.assumptions:
        whole.assume(sentence)
    whole.pass_over(source.unread)
    return drafts
