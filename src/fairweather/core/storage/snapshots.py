"""Reads a database where SQLite can't make its lock files: a read-only folder, or a full disk."""

import sqlite3
from contextlib import closing
from pathlib import Path


def snapshot_of(path: Path) -> sqlite3.Connection | None:
    """A copy in memory, or None if it might not be the whole truth.

    A file with no log of recent writes is read without locks, which is sound unless it changes
    meanwhile. One with a log is read under an exclusive lock, since SQLite then keeps the log's
    index in memory.
    """
    before = _state(path)
    has_log = bool(before[0])
    copy = sqlite3.connect(":memory:", isolation_level=None)
    address = f"{path.as_uri()}?{'mode=rw' if has_log else 'immutable=1'}"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=0)) as source:
            source.execute("PRAGMA locking_mode = EXCLUSIVE")
            source.execute("SELECT 1 FROM sqlite_master")  # `backup` would wait for ever
            source.backup(copy)
        if has_log or _state(path) == before:
            return copy
    except sqlite3.OperationalError:
        pass  # another program has it open, and so has made the lock files
    except BaseException:
        copy.close()
        raise
    copy.close()
    return None


def _state(path: Path) -> tuple[int, int, int]:
    log, status = Path(f"{path}-wal"), path.stat()
    return log.stat().st_size if log.exists() else 0, status.st_size, status.st_mtime_ns
