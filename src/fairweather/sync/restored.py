"""Makes a restored database one more edit, which the next sync sends and does not reverse.

The backup remembers the server as it once was, so all that was sent from here since would look
like news. The database that it replaced knows better, and its journal says who changed what.
"""

import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from fairweather.core.context import Context
from fairweather.core.storage.backups import open_backup
from fairweather.core.storage.database import transaction
from fairweather.sync import history
from fairweather.sync.copies import snapshot_of
from fairweather.sync.links import Base, Link, Links, Pairing
from fairweather.sync.remote import RESTORED
from fairweather.tasks import changes
from fairweather.tasks.fields import SYNCED
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task


class Replaced(NamedTuple):
    pairing: Pairing
    links: dict[str, Link]  # by the task's UID
    # These two are by UID and field, and cover the changes that the backup lacks.
    before_sync: dict[tuple[str, str], Any]  # what was there before a sync first changed it
    outdated: dict[tuple[str, str], list[Any]]  # every value that was changed


def carry_over(ctx: Context, replaced_file: Path | None) -> None:
    """Call it after a restore, under the lock named "sync"."""
    links, replaced = Links(ctx.db), None
    if replaced_file and replaced_file.suffix == ".db":  # a damaged one is kept under another
        with suppress(sqlite3.DatabaseError):
            replaced = _read(ctx, replaced_file)
    with transaction(ctx.db):
        if not (pairing := replaced.pairing if replaced else links.pairing()):
            return
        # A removal in the backup is never sent: the task may have been brought back since.
        tasks = TaskStore(ctx).all()
        kept = [_link(ctx, task, replaced) if replaced else links.of(task.id) for task in tasks]
        links.pair(ctx, pairing._replace(token=RESTORED))
        for link in filter(None, kept):
            links.save(link._replace(held=False))


def _read(ctx: Context, file: Path) -> Replaced | None:
    with closing(open_backup(file)) as db:
        if not (pairing := Links(db).pairing()):
            return None
        uids = changes.uids_in(db)
        links = {uids[link.task]: link for link in Links(db).where("1") if link.task}
        replaced = Replaced(pairing, links, {}, defaultdict(list))
        for origin, task_id, field, old in changes.missing_from(db, ctx.folders.database_file):
            replaced.outdated[uids[task_id], field].append(old)
            if origin == "sync":
                replaced.before_sync.setdefault((uids[task_id], field), old)
    return replaced


def _link(ctx: Context, task: Task, replaced: Replaced) -> Link | None:
    """What came from elsewhere is taken out of the base, so that it arrives again."""
    link, local = replaced.links.get(task.uid), snapshot_of(ctx, task)
    if not link:
        return None
    unseen = {}
    for field in SYNCED:
        if (key := (task.uid, field)) in replaced.before_sync:
            is_older = field == "parent" or local[field] in replaced.outdated[key]
            unseen[field] = local[field] if is_older else replaced.before_sync[key]

    def rewound(base: Base | None) -> Base | None:
        if not base or not base.ours:  # a deletion that was on its way is called off
            return None
        if (task.uid, changes.HISTORY) in replaced.before_sync:
            base = base._replace(history=history.of_task(ctx, task))
        return base._replace(ours=base.ours | unseen, theirs=base.theirs | unseen)

    return Link(link.name, task.id, "", rewound(link.base), rewound(link.sent))
