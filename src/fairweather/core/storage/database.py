"""The SQLite database: opening, migrating and transactions."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fairweather.core.errors import DamagedDatabase, StorageError
from fairweather.core.folders import touch_private
from fairweather.core.storage.formats import (
    APPLICATION_ID,
    FORMAT_VERSION,
    RESTORE_HINT,
    format_version,
)

SCHEMA = Path(__file__).with_name("schema")
PATIENCE_SECONDS = 30  # longer than the longest write, a large import
PAGE_BYTES = 4096
WORKING_ROOM = 1 << 16  # bytes that SQLite needs beside the file, even to read


# Rewrites rows that SQL alone can't. It gets the database, in today's schema, and its old version.
Convert = Callable[[sqlite3.Connection, int], None]


def open_database(path: Path, convert: Convert, *, afresh: bool = False) -> sqlite3.Connection:
    """Where nothing can be written, it is a copy that can only be read.

    `afresh` makes a missing database even though the backups show that there was one.
    """
    if not afresh:
        _refuse_if_lost(path)
    if not is_writable(touch_private(path)) and (copy := _readable_copy(path, convert)):
        return copy
    db = sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
    try:
        if format_version(_equip(db), path) < FORMAT_VERSION:
            _upgrade_file(db, path, convert)
    except BaseException as error:
        db.close()
        is_the_disks = isinstance(error, sqlite3.OperationalError | OSError) and lacks_room(path)
        if is_the_disks and path.stat().st_size and (copy := _readable_copy(path, convert)):
            return copy
        raise
    return db


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def lacks_room(path: Path) -> bool:
    """Whether its disk is too full to work on it and keep a copy."""
    import shutil

    try:
        return shutil.disk_usage(path.parent).free < path.stat().st_size + WORKING_ROOM
    except OSError:
        return False


def _equip(db: sqlite3.Connection) -> sqlite3.Connection:
    db.row_factory = sqlite3.Row
    db.create_function("casefold", 1, lambda text: text and text.casefold())  # NOCASE is ASCII
    return db


def _readable_copy(path: Path, convert: Convert) -> sqlite3.Connection | None:
    from fairweather.core.storage.snapshots import snapshot_of

    if copy := snapshot_of(path):
        try:
            _migrate(_equip(copy), path, convert)
            copy.execute("PRAGMA query_only = ON")
        except BaseException:
            copy.close()
            raise
    return copy


def _mark_of(path: Path) -> Path:
    """It tells a database that was emptied from one that is still being made."""
    return path.with_suffix(".made")


def _refuse_if_lost(path: Path) -> None:
    """SQLite takes an empty file for a new database, and deletes the log that lies beside it."""
    was_made = _mark_of(path).exists()  # first, since another process may be making it now
    size = path.stat().st_size if path.exists() else None
    if size:
        log = Path(f"{path}-wal")  # it still holds any page that a full disk cut short
        if size % PAGE_BYTES and (size < PAGE_BYTES or not log.exists()):
            raise DamagedDatabase(f"{path} is damaged: it has been cut short. {RESTORE_HINT}")
        return
    from fairweather.core.storage.backups import backup_folder, backups_of, count_tasks

    if any(map(count_tasks, backups_of(path))):
        raise DamagedDatabase(
            f"{path} is {'missing' if size is None else 'empty'}, but your backups hold tasks."
            " `fairweather restore` lists them and brings one back. To start afresh instead, move"
            f" {backup_folder(path)} away{'' if size is None else ' and delete the empty file'}."
        )
    if size is None:
        _mark_of(path).unlink(missing_ok=True)
    elif was_made:
        raise DamagedDatabase(
            f"{path} has been emptied, and no backup that `fairweather restore` lists holds a task."
            " Put back a copy of your own, or delete the empty file to start afresh."
        )


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction it joins that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    finally:
        db.rollback()


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    """Turn a failure of the disk or the database into a sentence that names its cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise _explain(error, path) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f" {error.filename}" if error.filename else " a file"
        raise StorageError(f"I could not use{where}: {error.strerror or error}.") from error


def _explain(error: sqlite3.DatabaseError, path: Path) -> StorageError:
    kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
    if kind in ("CORRUPT", "NOTADB"):
        return DamagedDatabase(f"{path} is damaged. {RESTORE_HINT}")
    if kind in ("IOERR", "READONLY", "CANTOPEN") and is_writable(path) and lacks_room(path):
        kind = "FULL"
    unwritable = f"{path} can't be written. Check that its folder is yours and not read-only."
    causes = {
        "FULL": f"The disk that holds {path} is full, so nothing was changed.",
        "IOERR": f"The disk failed on {path}, so nothing was changed. Is it full?",
        "BUSY": f"Another program is keeping {path} locked, so nothing was changed. Try again.",
        "READONLY": unwritable,
        "CANTOPEN": unwritable,
    }
    return StorageError(causes.get(kind, f"The database {path} failed: {error}."))


def use_write_ahead_log(db: sqlite3.Connection) -> None:
    """Readers then never wait for a writer. SQLite does not queue for this one lock, so we do."""
    import time

    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _upgrade_file(db: sqlite3.Connection, path: Path, convert: Convert) -> None:
    from fairweather.core.storage.backups import back_up

    if old := format_version(db, path):
        back_up(db, path, f"format-{old}")
    use_write_ahead_log(db)
    _migrate(db, path, convert)
    touch_private(_mark_of(path))


def _migrate(db: sqlite3.Connection, path: Path, convert: Convert) -> None:
    with transaction(db):
        old = format_version(db, path)  # again, under the lock: another process may have done this
        for version in range(old + 1, FORMAT_VERSION + 1):
            for script in sorted((SCHEMA / str(version)).glob("*.sql")):
                for statement in _statements(script.read_text("utf-8")):
                    db.execute(statement)
        if old:
            convert(db, old)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _statements(script: str) -> Iterator[str]:
    """One statement at a time, because `executescript` would commit the open transaction."""
    statement = ""
    for text in script.splitlines(keepends=True):
        statement += text
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
