"""Expiring values shared by every process. The file may be deleted at any time."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import RLock
from typing import Any

from fairweather.core.clock import HOUR, Clock
from fairweather.core.folders import touch_private
from fairweather.core.storage.database import transaction, use_write_ahead_log

# What was written in the future, by a clock that was wrong, would otherwise outlast its time.
LIVE = f"expires > ?1 AND written < ?1 + {HOUR}"


class Cache:
    """Values are JSON. Threads may share one. A cache that can't be used is an empty one."""

    def __init__(self, path: Path, clock: Clock) -> None:
        self._path = path
        self._clock = clock
        self._lock = RLock()
        self._db: sqlite3.Connection | None = None

    def get(self, key: str) -> Any:
        """The value, or None if it is absent or has expired."""
        query = f"SELECT value FROM kept WHERE {LIVE} AND key = ?2"
        row = self._use(lambda db: db.execute(query, (self._clock.timestamp(), key)).fetchone())
        return json.loads(row[0]) if row else None

    def starting_with(self, prefix: str) -> dict[str, Any]:
        query = f"SELECT key, value FROM kept WHERE {LIVE} AND key >= ?2 AND key < ?3"
        bounds = (self._clock.timestamp(), prefix, prefix + "\U0010ffff")
        rows = self._use(lambda db: db.execute(query, bounds).fetchall())
        return {key: json.loads(value) for key, value in rows or ()}

    def put(self, key: str, value: Any, seconds: float) -> bool:
        """Keep the value for that long. False if it could not be kept."""
        return self.put_many([(key, value)], seconds)

    def put_many(self, entries: Iterable[tuple[str, Any]], seconds: float) -> bool:
        now = self._clock.timestamp()
        rows = [(k, json.dumps(v, separators=(",", ":")), now + seconds, now) for k, v in entries]

        def write(db: sqlite3.Connection) -> bool:
            with transaction(db):
                db.execute("DELETE FROM kept WHERE expires <= ?", (now,))
                db.executemany("REPLACE INTO kept VALUES (?, ?, ?, ?)", rows)
            return True

        return bool(self._use(write))

    def change(self, key: str, update: Callable[[Any], Any], seconds: float) -> Any:
        """Replace the value with `update(value)` while no other process can, and return it."""

        def write(db: sqlite3.Connection) -> list[Any]:
            with transaction(db):
                self.put(key, value := update(self.get(key)), seconds)
            return [value]

        return (self._use(write) or [update(None)])[0]

    def delete(self, key: str) -> None:
        self._use(lambda db: db.execute("DELETE FROM kept WHERE key = ?", (key,)))

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
            self._db = None

    def _use(self, work: Callable[[sqlite3.Connection], Any]) -> Any:
        with self._lock:
            try:
                return work(self._db or self._open())
            except (sqlite3.OperationalError, OSError):
                return None
            except sqlite3.DatabaseError:  # damaged: start a new one
                self.close()
                self._path.unlink(missing_ok=True)
                return None

    def _open(self) -> sqlite3.Connection:
        self._db = db = sqlite3.connect(
            touch_private(self._path), timeout=2, isolation_level=None, check_same_thread=False
        )
        db.execute("PRAGMA synchronous = OFF")
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'by_end'").fetchone():
            use_write_ahead_log(db)
            db.executescript(
                "DROP TABLE IF EXISTS entries;"  # an earlier release's
                "CREATE TABLE IF NOT EXISTS kept"
                " (key TEXT PRIMARY KEY, value TEXT, expires, written);"
                "CREATE INDEX IF NOT EXISTS by_end ON kept (expires);"
            )
        return db
