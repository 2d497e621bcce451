"""What sync remembers: the list, each task's resource and base, and what waits to be sent."""

import json
import sqlite3
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.storage.database import transaction
from fairweather.sync.copies import Snapshot
from fairweather.sync.history import History
from fairweather.sync.remote import RESTORED, UNSURE
from fairweather.tasks import changes
from fairweather.tasks.fields import SYNCED
from fairweather.tasks.store import TaskStore


class Pairing(NamedTuple):
    chosen_by: str
    url: str
    name: str
    token: str


class Base(NamedTuple):
    """Each side is compared with its own past, so what iCalendar rounds off is never an edit."""

    ours: Snapshot
    theirs: Snapshot
    writes: list[str]
    resend: bool = False  # the server's copy lacks something that it once had
    # The first release did not store these two.
    history: History | None = None  # as the server's copy lists it
    changed_at: str = ""  # when that copy says that it was changed


class Link(NamedTuple):
    name: str
    task: int | None = None
    etag: str = ""
    base: Base | None = None
    sent: Base | None = None
    held: bool = False


class Links:
    """The caller holds a transaction for each write, unless the method opens its own."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def pairing(self) -> Pairing | None:
        row = self._db.execute("SELECT chosen_by, url, name, token FROM sync_list").fetchone()
        return Pairing(*row) if row else None

    def pair(self, ctx: Context, pairing: Pairing) -> None:
        """Start afresh. With no links, nothing on either side can look deleted."""
        with transaction(self._db):
            for table in ("sync_list", "sync_links", "sync_queue"):
                self._db.execute(f"DELETE FROM {table}")
            row = (*pairing, ctx.journal.last_change())
            self._db.execute("INSERT INTO sync_list VALUES (?, ?, ?, ?, ?)", row)
            self.enqueue(*(task.id for task in TaskStore(ctx).outlines() if not task.removed_at))

    def amend(self, pairing: Pairing) -> None:
        if pairing != self.pairing():
            query = "UPDATE sync_list SET chosen_by = ?, url = ?, name = ?, token = ?"
            self._db.execute(query, pairing)

    def get_ahead_of_token(self) -> None:
        """If the server went back to the token's state now, it would report no change at all."""
        self._db.execute(
            "UPDATE sync_list SET token = ?1 || token WHERE instr(token, ?1) != 1 AND token != ?2",
            (UNSURE, RESTORED),
        )

    def named(self, name: str) -> Link | None:
        return next(iter(self.where("name = ?", name)), None)

    def of(self, task_id: int) -> Link | None:
        return next(iter(self.where("task = ?", task_id)), None)

    def where(self, condition: str, *values: object) -> list[Link]:
        rows = self._db.execute(f"SELECT * FROM sync_links WHERE {condition}", values)
        return [
            Link(name, task, etag, _read_base(base), _read_base(sent), bool(held))
            for name, task, etag, base, sent, held in rows
        ]

    def names(self, condition: str, *values: object) -> set[str]:
        query = f"SELECT name FROM sync_links WHERE {condition}"
        return {name for (name,) in self._db.execute(query, values)}

    def live_tasks(self, condition: str, *values: object) -> dict[str, int]:
        """By name, the tasks that the server is known to have had and that are not held."""
        query = "SELECT name, task FROM sync_links WHERE base IS NOT NULL AND NOT held AND"
        return dict(self._db.execute(f"{query} {condition}", values))

    def has_version(self, name: str, etag: str) -> bool:
        return bool(etag and self.names("name = ? AND etag = ? AND NOT held", name, etag))

    def save(self, link: Link) -> None:
        """It replaces any link with the same name or task."""
        bases = (base and json.dumps(base, ensure_ascii=False) for base in (link.base, link.sent))
        row = (link.name, link.task, link.etag, *bases, link.held)
        self._db.execute("REPLACE INTO sync_links VALUES (?, ?, ?, ?, ?, ?)", row)

    def drop(self, link: Link) -> None:
        """If its task is still kept, it will be sent as a new one."""
        self._db.execute("DELETE FROM sync_links WHERE name = ?", (link.name,))
        if link.task:
            self.enqueue(link.task)

    def enqueue(self, *task_ids: int) -> None:
        self._db.executemany("INSERT OR IGNORE INTO sync_queue (task) VALUES (?)", zip(task_ids))

    def dequeue(self, task_id: int) -> None:
        self._db.execute("DELETE FROM sync_queue WHERE task = ?", (task_id,))

    def postpone(self, task_id: int) -> None:
        self._db.execute("UPDATE sync_queue SET refusals = refusals + 1 WHERE task = ?", (task_id,))

    def queue(self, ctx: Context) -> list[int]:
        """Open tasks first. The journal says what changed, so an idle sync reads no task."""
        (seen,) = self._db.execute("SELECT change FROM sync_list").fetchone()
        if seen < ctx.journal.last_change():
            with transaction(self._db):
                self.enqueue(*changes.ids_changed_since(ctx, seen))
                self._db.execute("UPDATE sync_list SET change = ?", (ctx.journal.last_change(),))
        refusals = dict(self._db.execute("SELECT task, refusals FROM sync_queue"))
        finished = TaskStore(ctx).finished_among(refusals)
        return sorted(refusals, key=lambda task: (refusals[task], task in finished, task))


def _read_base(text: str | None) -> Base | None:
    """The first release synced fewer fields, so those that it lacks were empty."""
    if not text:
        return None
    ours, theirs, *rest = json.loads(text)
    empty = dict.fromkeys(SYNCED)
    return Base(ours and empty | ours, theirs and empty | theirs, *rest)
