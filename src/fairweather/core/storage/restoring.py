"""Puts a backup in the database's place, keeping what was there."""

import sqlite3
from contextlib import closing
from pathlib import Path

from fairweather.core.errors import StorageError
from fairweather.core.storage.backups import back_up, backup_folder, count_tasks, open_backup
from fairweather.core.storage.database import Convert, open_database


def restore(copy: Path, database: Path, now: str, convert: Convert) -> Path | None:
    """Returns where the replaced data went. Programs that have the database open see the change."""
    with closing(open_backup(copy)) as source:
        if count_tasks(copy) is None or source.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise StorageError(f"{copy} is damaged or not a Fairweather backup. Try an older one.")
        kept = _set_aside(database, _unused(database, now), convert) if database.exists() else None
        with closing(open_database(database, convert, afresh=True)) as db:
            issued = db.execute("SELECT seq, name FROM sqlite_sequence").fetchall()
            source.backup(db)
            # An id that was given out since the backup must not come to mean something else.
            for highest, table in issued:
                raised = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
                if not db.execute(raised, (highest, table)).rowcount:
                    db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, highest))
    return kept


def _unused(database: Path, now: str) -> str:
    """Two restores in one second must not keep their copies under one name."""
    taken = [*backup_folder(database).glob(f"*-{now}*.db"), *database.parent.glob(f"*-{now}*")]
    return f"{now}-{len(taken) + 1}" if taken else now


def _set_aside(database: Path, now: str, convert: Convert) -> Path:
    try:
        with closing(open_database(database, convert)) as db:
            return back_up(db, database, f"before-restore-{now}")
    except sqlite3.OperationalError:
        raise  # the disk or a lock is at fault, not the file
    except (sqlite3.DatabaseError, StorageError):
        unreadable = database.with_name(f"{database.name}.unreadable-{now}")
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{database}{suffix}")).exists():
                part.replace(f"{unreadable}{suffix}")
        return unreadable
