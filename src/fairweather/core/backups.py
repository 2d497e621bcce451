"""Copies of the database: one a day, and one before each migration or restore."""

import os
import sqlite3
from pathlib import Path

from fairweather.core.context import Context
from fairweather.core.folders import touch_private

DAILY_COPIES = 14


def backup_folder(database: Path) -> Path:
    return database.with_name("backups")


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
    for old in [*sorted(folder.glob("????-??-??.db"))[:-DAILY_COPIES], *abandoned]:
        old.unlink(missing_ok=True)
