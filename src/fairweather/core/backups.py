"""Copies of the database: one a day, and one before each migration or restore."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from fairweather.core.context import Context
from fairweather.core.database import format_version
from fairweather.core.errors import StorageError
from fairweather.core.folders import touch_private

# The first copy of each period is kept, for this many of the latest periods that have one.
PERIODS = {"%Y-%m-%d": 14, "%G-W%V": 8, "%Y-%m": 12, "%Y": 100}


def backup_folder(database: Path) -> Path:
    return database.with_name("backups")


def backups_of(database: Path) -> list[Path]:
    """Newest first."""
    copies = backup_folder(database).glob("*.db")
    return sorted(copies, key=lambda copy: copy.stat().st_mtime, reverse=True)


def open_backup(copy: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{copy.absolute().as_uri()}?mode=ro", uri=True)


def count_tasks(copy: Path) -> int | None:
    """None if the copy can't be used."""
    try:
        with closing(open_backup(copy)) as db:
            format_version(db, copy)
            return int(
                db.execute("SELECT count(*) FROM tasks WHERE removed_at IS NULL").fetchone()[0]
            )
    except (sqlite3.DatabaseError, StorageError):
        return None


def back_up(db: sqlite3.Connection, database: Path, name: str) -> Path:
    """VACUUM INTO reads every row, so a damaged database never displaces a good copy."""
    copy = backup_folder(database) / f"{name}.db"
    draft = touch_private(copy.with_suffix(f".{os.urandom(4).hex()}.draft"))
    try:
        db.execute("VACUUM INTO ?", (str(draft),))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        return draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)


def back_up_daily(ctx: Context) -> None:
    """Called before a write, so that the day's copy holds what the day began with."""
    db, database, today = ctx.db, ctx.folders.database_file, ctx.clock.today()
    folder = backup_folder(database)
    if (folder / f"{today}.db").exists():
        return
    if not db.execute("SELECT 1 FROM requests LIMIT 1").fetchone():
        return
    try:
        back_up(db, database, str(today))
    except (OSError, sqlite3.OperationalError):
        return  # no room for a copy must not stop a write that fits; `doctor` reports it
    abandoned = (draft for draft in folder.glob("*.draft") if not draft.name.startswith(str(today)))
    copies = _daily_copies(folder)
    spare = copies.keys() - _worth_keeping(copies) - {today}
    for old in [*(copies[day] for day in spare), *abandoned]:
        old.unlink(missing_ok=True)


def _daily_copies(folder: Path) -> dict[date, Path]:
    copies = {}
    for copy in folder.glob("????-??-??.db"):
        with suppress(ValueError):
            copies[date.fromisoformat(copy.stem)] = copy
    return copies


def _worth_keeping(days: Iterable[date]) -> set[date]:
    """Periods are counted and not measured from today, so a wrong clock deletes no more."""
    latest_first = sorted(days, reverse=True)
    kept: set[date] = set()
    for period, count in PERIODS.items():
        firsts = {day.strftime(period): day for day in latest_first}
        kept.update([*firsts.values()][:count])
    return kept
