"""`fairweather restore`: list the backups, or go back to one."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import datetime
from pathlib import Path

from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Reply, Span, counted, line
from fairweather.core.storage.backups import backup_folder, backups_of, count_tasks
from fairweather.core.storage.locks import lock
from fairweather.core.storage.restoring import restore
from fairweather.interfaces.terminal.output import show

WAIT_FOR_SYNC = 30  # seconds; the runner's turn is shorter


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "backup", nargs="?", type=_backup_name, help="a name from the list, 'latest' or a .db file"
    )


def run(wiring: Wiring, options: Namespace) -> int:
    with Context(wiring, "terminal") as ctx:
        show(_restore(ctx, options.backup) if options.backup else _listing(ctx), options.json)
    return 0


def _backup_name(word: str) -> str:
    """Any other word makes a sentence, as "restore t4" and "restore wi-fi" are."""
    if not (word == "latest" or word.endswith(".db") or re.search(r"-\d", word)):
        raise ArgumentTypeError(
            f"'{word}' is not a backup's name. For a removed task, say 'bring back {word}'"
        )
    return word


def _listing(ctx: Context) -> Reply:
    copies = backups_of(ctx.folders.database_file)
    lines = []
    for copy in copies:
        made = datetime.fromtimestamp(copy.stat().st_mtime, ctx.clock.zone)
        tasks = count_tasks(copy)
        holds = "damaged" if tasks is None else counted(tasks, "task")
        lines.append(line(f"{copy.stem:<36}{holds:<16}", Span(f"{made:%d %b %Y %H:%M}", "faint")))
    if copies:
        lines.append(
            line("`fairweather restore NAME` goes back to one, and keeps today's data too.")
        )
    else:
        lines.append(line("There are no backups yet. One is made before each day's first change."))
    return Reply(0, "restore", {"backups": [copy.stem for copy in copies]}, lines)


def _restore(ctx: Context, name: str) -> Reply:
    from fairweather.sync.restored import carry_over

    database = ctx.folders.database_file
    sound = (copy for copy in backups_of(database) if count_tasks(copy) is not None)
    named = (backup_folder(database) / f"{name.removesuffix('.db')}.db", Path(name))
    copy = next(sound if name == "latest" else filter(Path.is_file, named), None)
    if not copy:
        raise FairweatherError(f"There is no backup '{name}'. `fairweather restore` lists them.")
    with lock(ctx.folders, "sync", WAIT_FOR_SYNC) as ours:
        if not ours:
            raise FairweatherError("A sync is running. Try again when it has finished.")
        kept = restore(copy, database, f"{ctx.clock.now():%Y-%m-%d-%H%M%S}", ctx.convert)
        carry_over(ctx, kept)
    for conversation in ctx.cache.starting_with("conversation:"):
        ctx.cache.delete(conversation)  # its rows may no longer exist
    lines = [line(f"Restored {copy.stem}: {counted(count_tasks(copy) or 0, 'task')}.")]
    lines += [line(f"What was there before is kept as {kept}")] if kept else []
    return Reply(0, "restore", {"restored": copy.stem, "kept": kept and str(kept)}, lines)
