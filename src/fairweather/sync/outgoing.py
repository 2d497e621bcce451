"""Sends local changes. Each write is noted first, so one that gets no answer is known later."""

from typing import NamedTuple

from fairweather.core.clock import to_stamp
from fairweather.core.context import Context
from fairweather.core.storage.database import transaction
from fairweather.sync import history
from fairweather.sync.copies import (
    WRITES_KEPT,
    Snapshot,
    Stamp,
    differ,
    echo_of,
    snapshot_of,
    sums_of,
    write_copy,
)
from fairweather.sync.dav import DavResponse
from fairweather.sync.deletions import DELETING
from fairweather.sync.links import Base, Link, Links
from fairweather.sync.outcome import SyncReport
from fairweather.sync.remote import NOT_THERE, RemoteList
from fairweather.tasks.store import TaskStore, new_uid
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted

BATCH = 50
OVERTAKEN = 412
REFUSED = (400, 403, 409, 413, 415, 422, 423, 500)  # perhaps for this task alone
MOST_REFUSALS = 10  # in a row; then the list itself is at fault


class Write(NamedTuple):
    task: Task
    link: Link
    text: str | None  # None deletes


class Sender:
    def __init__(self, ctx: Context, remote: RemoteList, outcome: SyncReport) -> None:
        self._ctx = ctx
        self._remote = remote
        self._outcome = outcome
        self._links = Links(ctx.db)
        self._refusals = 0
        self.wrote = False
        self.overtaken: list[Task] = []  # changed on the server since it was read

    def send_all(self) -> None:
        queue = self._links.queue(self._ctx)
        for first in range(0, len(queue), BATCH):
            with transaction(self._ctx.db):
                tasks = TaskStore(self._ctx).get_many(queue[first : first + BATCH])
                writes = [write for task in tasks if (write := self._prepare(task))]
                if writes:
                    self._links.get_ahead_of_token()
            answers: list[DavResponse] = []
            try:
                for write in writes:
                    answers.append(self._send(write))
                    self._check(answers[-1])
                    self._outcome.progress("Sending", (first + len(answers)) / len(queue))
            finally:
                with transaction(self._ctx.db):
                    for write, answer in zip(writes, answers, strict=False):
                        self._record(write, answer)

    def _prepare(self, task: Task) -> Write | None:
        link, local = self._links.of(task.id), snapshot_of(self._ctx, task)
        base = link and link.base
        if link and link.held:  # an edit or a removal here decides the matter for this task
            if not task.removed_at and base and not differ(local, base.ours):
                self._links.dequeue(task.id)
                return None
            self._links.drop(link)
            link = base = None
        if link and not link.etag:
            self._outcome.failed(f"The server gave no current version of {quoted(task)}.")
            return None
        if task.removed_at and link:
            write = Write(task, link._replace(sent=DELETING), None)
        elif task.removed_at or (base and self._is_in_step(task, local, base)):
            if link and link.sent:
                self._links.save(link._replace(sent=None))
            self._links.dequeue(task.id)
            return None
        else:
            # Never a name that was used before, which Nextcloud's bin would refuse.
            write = self._version(task, local, link or Link(f"{new_uid()}.ics", task.id))
        self._links.save(write.link)
        return write

    def _is_in_step(self, task: Task, local: Snapshot, base: Base) -> bool:
        if local != base.ours or base.resend:
            return False
        return base.history in (None, history.of_task(self._ctx, task))

    def _version(self, task: Task, local: Snapshot, link: Link) -> Write:
        ctx = self._ctx
        writes = [*(link.base.writes if link.base else ()), history.new_write_id()][-WRITES_KEPT:]
        echo, closed = echo_of(ctx, task, local["parent"]), history.of_task(ctx, task)
        stamp = Stamp(writes, sums_of(echo), history.to_closed(closed))
        sent = Base(local, echo, writes, history=closed, changed_at=to_stamp(task.changed_at))
        return Write(task, link._replace(sent=sent), write_copy(ctx, task, local["parent"], stamp))

    def _send(self, write: Write) -> DavResponse:
        if write.text is None:
            return self._remote.delete(write.link.name, write.link.etag)
        return self._remote.put(write.link.name, write.text, write.link.etag)

    def _check(self, answer: DavResponse) -> None:
        self._refusals = self._refusals + 1 if answer.status in REFUSED else 0
        expected = _accepted(answer) or answer.status in (OVERTAKEN, *NOT_THERE, *REFUSED)
        if not expected or self._refusals >= MOST_REFUSALS:
            raise answer.failure()

    def _record(self, write: Write, answer: DavResponse) -> None:
        task, link, text = write
        self.wrote |= _accepted(answer)
        if text is None and (_accepted(answer) or answer.status in NOT_THERE):
            self._links.drop(link)
            self._outcome.there["removed"] += 1
            if (now := TaskStore(self._ctx).get(task.id)) and now.removed_at:
                self._links.dequeue(task.id)
        elif _accepted(answer):
            # With no ETag, or a weak one, the server changed what it stored: it is fetched again.
            etag = answer.headers.get("etag", "")
            self._links.save(Link(link.name, task.id, "" if etag[:2] == "W/" else etag, link.sent))
            self._links.dequeue(task.id)
            self._outcome.there["changed" if link.base else "added"] += 1
        elif answer.status in (OVERTAKEN, *NOT_THERE):
            self._links.save(link._replace(etag=""))
            self.overtaken.append(task)
        elif answer.status in REFUSED:
            self._links.postpone(task.id)
            self._outcome.failed(
                f"The server refused {quoted(task)} with HTTP status {answer.status}."
            )


def _accepted(answer: DavResponse) -> bool:
    """A login page comes with status 200 too."""
    is_page = answer.status == 200 and b"<html" in answer.body[:1000].lower()
    return answer.status in (200, 201, 204) and not is_page
