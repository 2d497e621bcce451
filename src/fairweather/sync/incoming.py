"""Takes one resource from the server into the database, within the caller's transaction.

The task is read under that lock, so an edit made while the request was out is merged too.
"""

from collections.abc import Set
from hashlib import sha256

from fairweather.core.clock import to_stamp
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.formats.exports import kept
from fairweather.sync import conflicts, history, parents, repeats
from fairweather.sync.copies import (
    Copy,
    Snapshot,
    differ,
    echo_of,
    read_copy,
    snapshot_of,
    value_of,
    with_others,
)
from fairweather.sync.deletions import remove_here
from fairweather.sync.lineage import Lineage, trace
from fairweather.sync.links import Base, Link, Links
from fairweather.sync.merge import Merged, Sides, merge
from fairweather.sync.outcome import SyncReport
from fairweather.sync.remote import Resource
from fairweather.tasks.fields import to_columns
from fairweather.tasks.repeats.closing import fresh_start
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted


class Receiver:
    def __init__(self, ctx: Context, outcome: SyncReport, gone: Set[str], doubtful: bool) -> None:
        """`gone` names the resources that the server no longer has."""
        self._ctx = ctx
        self._outcome = outcome
        self._gone = gone
        self._doubtful = doubtful
        self._store = TaskStore(ctx)
        self._links = Links(ctx.db)
        self.rewound = False

    def receive(self, name: str, resource: Resource) -> None:
        known = self._links.named(name) or Link(name)
        try:
            copy = read_copy(self._ctx, resource.text)
        except FairweatherError as error:
            self._outcome.remark(f"{name} on the server can't be read. {error}")
            self._links.save(known._replace(etag=resource.etag))
            return
        uid = copy and (copy.todo.uid or sha256(name.encode()).hexdigest()[:32])
        task = self._store.with_uid(uid) if uid else None
        if known.task and not (task and task.id == known.task):
            remove_here(self._ctx, [known], self._outcome)  # something else has taken its name
        link = (task and self._links.of(task.id)) or Link(name)
        is_second_copy = link.name != name and link.name not in self._gone
        if not copy or not uid or (is_second_copy and link.etag and not link.held):
            self._links.save(Link(name, etag=resource.etag))
            return
        link = link._replace(name=name, etag=resource.etag)
        task, base = self._update(task, link, copy) if task else self._add(uid, copy)
        base = base._replace(changed_at=to_stamp(copy.changed_at))
        self._links.save(Link(name, task.id, resource.etag, base))
        self._links.enqueue(task.id)
        for problem in copy.todo.problems if link.base is None else ():
            self._outcome.remark(f"In {quoted(task)} on the server, {problem.reason}.")

    def _add(self, uid: str, copy: Copy) -> tuple[Task, Base]:
        others = {name: value for name, value in copy.others.items() if value}
        extras = {"ical": others} if others else None
        task = self._store.add(**copy.todo.fields | {"uid": uid, "extras": extras})
        if copy.todo.parent_uid:
            parents.await_parent(self._ctx, task, copy.todo.parent_uid)
        writes = copy.stamp.writes if copy.stamp else []
        shared = self._take_history(task, Lineage(Base({}, {}, []), copy.fields, writes), copy)
        self._outcome.here["added"] += 1
        return task, Base(copy.fields, copy.fields, writes, history=shared)

    def _update(self, task: Task, link: Link, copy: Copy) -> tuple[Task, Base]:
        ctx = self._ctx
        local, lineage = snapshot_of(ctx, task), trace(link, copy, self._doubtful)
        self.rewound |= lineage.rewound
        if task.removed_at:
            if not (link.base or link.sent):  # it was deleted everywhere, and is now back
                past = local | {"notes": ""}  # the copy may be older than a note written here
                lineage = lineage._replace(base=Base(past, past, []))
            elif differ(lineage.remote, lineage.base.theirs) or _closes_more(lineage, copy):
                what = "was removed here but changed on the server, so it is back."
                self._outcome.conflict(task, link.etag, what)
            else:
                return task, lineage.base._replace(writes=lineage.writes)
        lineage, decided = self._allow_for_repeat(task, local, lineage, copy)
        base, remote = lineage.base, lineage.remote
        echo = local if local == base.ours else echo_of(ctx, task, local["parent"])
        merged = merge(
            Sides(base, local, echo, remote, copy.changed_at >= task.changed_at), decided
        )
        if merged.losers:
            merged.fields["notes"] = conflicts.notes_with_losers(ctx, merged, base.ours)
        task = self._apply(task, local, merged, copy)
        shared = self._take_history(task, lineage, copy)
        # Only a Fairweather that lists the history in full says what it took back.
        is_explained = _in_full(lineage) and not copy.edited_elsewhere("due")
        if task.repeat and merged.fields["due"] != local["due"] and not is_explained:
            history.reopen(ctx, task, merged.fields["due"])
        if merged.losers:
            self._outcome.conflict(task, link.etag, conflicts.summary(merged))
        return task, Base(merged.agreed, remote, lineage.writes, lineage.resend, shared)

    def _take_history(self, task: Task, lineage: Lineage, copy: Copy) -> history.History:
        """Returns the history as the server's copy is to be remembered."""
        shared = lineage.base.history or {}
        if copy.stamp and not lineage.is_stale:
            before, shared = shared, history.from_closed(copy.stamp.closed)
            if _in_full(lineage):
                history.merge(self._ctx, task, before, shared)
            else:
                history.record(self._ctx, task, copy.stamp.closed)
        history.record(self._ctx, task, copy.todo.closed)
        return shared

    def _allow_for_repeat(
        self, task: Task, local: Snapshot, lineage: Lineage, copy: Copy
    ) -> tuple[Lineage, dict[str, Snapshot]]:
        """An occurrence that was finished on both sides counts once, and is no conflict."""
        ctx, before, remote = self._ctx, lineage.base.theirs, lineage.remote
        if repeats.was_ticked(copy, before):
            if history.is_closed(ctx, task, remote["due"]):
                return lineage._replace(remote=remote | {"done_at": None}, resend=True), {}
            repeats.note_finished(ctx, task, remote["due"], copy.changed_at)
        listed = value_of(before, "due") in [each.due for each in repeats.closed_in(copy)]
        moved = not listed and repeats.was_moved_on(ctx, task, copy._replace(fields=remote), before)
        if (listed or moved) and history.is_closed(ctx, task, before["due"]):
            further = remote if repeats.is_later(ctx, remote, local) else local
            return lineage, dict.fromkeys(("due", "start"), further)
        return lineage, {}

    def _apply(self, task: Task, local: Snapshot, merged: Merged, copy: Copy) -> Task:
        ctx = self._ctx
        changes = {name: value for name, value in merged.fields.items() if value != local[name]}
        if task.removed_at or differ(merged.fields, local):
            self._outcome.here["added" if task.removed_at else "changed"] += 1
        if "due" in changes and task.repeat:
            changes = to_columns(fresh_start(task)) | changes
        changes.pop("parent", None)
        ctx.journal.update("tasks", task.id, changes | {"removed_at": None})
        awaited = {"parent": kept(task, "ical").get("parent")}
        self._store.update(task, extras=with_others(task, copy.others | awaited))
        was_removed, task = task.removed_at, self._store[task.id]
        if was_removed or merged.fields["parent"] != local["parent"]:
            parents.await_parent(ctx, task, merged.fields["parent"])
        return task


def _in_full(lineage: Lineage) -> bool:
    return history.is_in_full(lineage.writes, lineage.base.writes)


def _closes_more(lineage: Lineage, copy: Copy) -> bool:
    """A repeat can be finished again with no change to its date."""
    shared = lineage.base.history
    if shared is None or not copy.stamp or lineage.is_stale:
        return False
    return not {*copy.stamp.closed} <= {*history.to_closed(shared)}
