"""Takes one resource from the server into the database, within the caller's transaction.

The task is read under that lock, so an edit made while the request was out is merged too.
"""

from collections.abc import Set
from hashlib import sha256

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.tasks.formats.exports import kept
from fairweather.tasks.repeating import FRESH_START
from fairweather.tasks.store import TaskStore
from fairweather.tasks.sync import conflicts, parents, repeats
from fairweather.tasks.sync.copies import (
    Copy,
    Snapshot,
    differ,
    echo_of,
    read_copy,
    snapshot_of,
    value_of,
    with_others,
)
from fairweather.tasks.sync.deletions import follow_deletion
from fairweather.tasks.sync.lineage import Lineage, trace
from fairweather.tasks.sync.links import Base, Link, Links
from fairweather.tasks.sync.merge import Merged, Sides, merge
from fairweather.tasks.sync.outcome import Outcome
from fairweather.tasks.sync.remote import Resource
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted


class Receiver:
    def __init__(self, ctx: Context, outcome: Outcome, gone: Set[str]) -> None:
        """`gone` names the resources that the server no longer has."""
        self._ctx = ctx
        self._outcome = outcome
        self._gone = gone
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
        task = next(iter(self._store.where("uid = ?", uid)), None)
        if known.task and not (task and task.id == known.task):
            follow_deletion(self._ctx, known, self._outcome)  # something else has taken its name
        link = (task and self._links.of(task.id)) or Link(name)
        is_second_copy = link.name != name and link.name not in self._gone
        if not copy or not uid or (is_second_copy and link.etag and not link.held):
            self._links.save(Link(name, etag=resource.etag))
            return
        link = link._replace(name=name, etag=resource.etag)
        task, base = self._update(task, link, copy) if task else self._add(uid, copy)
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
        repeats.record(self._ctx, task, repeats.closed_in(copy))
        self._outcome.here["added"] += 1
        return task, Base(copy.fields, copy.fields, copy.stamp.writes if copy.stamp else [])

    def _update(self, task: Task, link: Link, copy: Copy) -> tuple[Task, Base]:
        ctx = self._ctx
        local, lineage = snapshot_of(ctx, task), trace(link, copy)
        self.rewound |= lineage.rewound
        if task.removed_at:
            if not (link.base or link.sent):  # it was deleted everywhere, and is now back
                lineage = lineage._replace(base=Base(local, local, []))
            elif differ(lineage.remote, lineage.base.theirs):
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
        if merged.losers:
            self._outcome.conflict(task, link.etag, conflicts.summary(merged))
        return task, Base(merged.agreed, remote, lineage.writes, lineage.resend)

    def _allow_for_repeat(
        self, task: Task, local: Snapshot, lineage: Lineage, copy: Copy
    ) -> tuple[Lineage, dict[str, Snapshot]]:
        """An occurrence that was finished on both sides counts once, and is no conflict."""
        ctx, before, remote = self._ctx, lineage.base.theirs, lineage.remote
        if repeats.was_ticked(copy, before):
            if repeats.is_closed(ctx, task, remote["due"]):
                return lineage._replace(remote=remote | {"done_at": None}, resend=True), {}
            repeats.note_finished(ctx, task, remote["due"], copy.changed_at)
        listed = value_of(before, "due") in [each.due for each in repeats.closed_in(copy)]
        moved = not listed and repeats.was_moved_on(ctx, task, copy._replace(fields=remote), before)
        if moved:
            repeats.note_finished(ctx, task, before["due"], copy.changed_at)
        if (listed or moved) and repeats.is_closed(ctx, task, before["due"]):
            further = remote if repeats.is_later(ctx, remote, local) else local
            return lineage, dict.fromkeys(("due", "start"), further)
        return lineage, {}

    def _apply(self, task: Task, local: Snapshot, merged: Merged, copy: Copy) -> Task:
        ctx = self._ctx
        changes = {name: value for name, value in merged.fields.items() if value != local[name]}
        if task.removed_at or differ(merged.fields, local):
            self._outcome.here["added" if task.removed_at else "changed"] += 1
        if "due" in changes and task.repeat:
            repeats.reopen(ctx, task, changes["due"])
            changes = FRESH_START | changes
        changes.pop("parent", None)
        ctx.journal.update("tasks", task.id, changes | {"removed_at": None})
        awaited = {"parent": kept(task, "ical").get("parent")}
        self._store.update(task, extras=with_others(task, copy.others | awaited))
        was_removed, task = task.removed_at, self._store[task.id]
        if was_removed or merged.fields["parent"] != local["parent"]:
            parents.await_parent(ctx, task, merged.fields["parent"])
        repeats.record(ctx, task, repeats.closed_in(copy))
        return task
