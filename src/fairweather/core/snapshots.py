"""Reads a database whose folder can't be written, where SQLite can't make its lock files."""

import sqlite3
from contextlib import closing
from pathlib import Path


def snapshot_of(path: Path) -> sqlite3.Connection | None:
    """A copy in memory that refuses writes, or None if the file alone may not be the whole truth.

    The file is read without locks. That is sound if it has no log of recent writes and does not
    change meanwhile, as it could if another user or machine may write to it.
    """
    before = _state(path)
    if before[0]:
        return None
    copy = sqlite3.connect(":memory:", isolation_level=None)
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as source:
            source.backup(copy)
        if _state(path) == before:
            copy.execute("PRAGMA query_only = ON")
            return copy
    except BaseException:
        copy.close()
        raise
    copy.close()
    return None


def _state(path: Path) -> tuple[int, int, int]:
    log, status = Path(f"{path}-wal"), path.stat()
    return log.stat().st_size if log.exists() else 0, status.st_size, status.st_mtime_ns
