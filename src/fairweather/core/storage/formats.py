"""Tells whether a database is ours, and in a format that this release reads."""

import sqlite3
from pathlib import Path

from fairweather.core.errors import DamagedDatabase, StorageError

APPLICATION_ID = 0x46616972  # "Fair"
FORMAT_VERSION = 2  # schema/<n>/ takes a database from version n - 1 to n; released ones are fixed
RESTORE_HINT = "It was left untouched; `fairweather restore` brings back a backup."


def format_version(db: sqlite3.Connection, path: Path) -> int:
    """The file's version, after making sure that it is ours to read."""
    owner, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise DamagedDatabase(f"{path} is not a Fairweather database. {RESTORE_HINT}")
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{path} was written by a newer Fairweather (format {version}; this one reads up to"
            f" {FORMAT_VERSION}). It was left untouched; upgrade Fairweather to open it."
        )
    return int(version)
