"""Locks between processes that the system frees when their holder dies, on any platform."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from fairweather.core.folders import Folders, touch_private


@contextmanager
def lock(folders: Folders, name: str, wait: float) -> Iterator[bool]:
    """True if it was had within `wait` seconds. It is the write lock of an empty database."""
    path = touch_private(folders.data / "locks" / name)
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as db:
        try:
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
        yield db.in_transaction
