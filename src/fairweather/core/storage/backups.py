"""Copies of the database: one a day, and one before each migration or restore."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from fairweather.core.errors import StorageError
from fairweather.core.folders import touch_private
from fairweather.core.storage.formats import format_version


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
