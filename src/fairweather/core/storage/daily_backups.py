"""The copy made before each day's first write, and which older ones are kept."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

from fairweather.core.context import Context
from fairweather.core.storage.backups import back_up, backup_folder

# The first copy of each period is kept, for this many of the latest periods that have one.
PERIODS = {"%Y-%m-%d": 14, "%G-W%V": 8, "%Y-%m": 12, "%Y": 100}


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
