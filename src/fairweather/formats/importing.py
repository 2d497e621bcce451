"""Adds the tasks of a file that are not here already."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from fairweather.core.context import Context
from fairweather.formats import values
from fairweather.formats.drafts import Draft, Source, find_linked, quoted, tidy
from fairweather.formats.exports import kept
from fairweather.formats.identity import uid_from
from fairweather.tasks.store import TABLE, TaskStore

ORIGIN = "import"
UNTITLED = "has no title"
BATCH = 1000  # rows to a statement: the search index is flushed after each statement


def prepare(read: Iterable[Draft], source: Source) -> list[Draft]:
    """The drafts made fit to store, each with a uid of its own and a parent that is no ring."""
    drafts = []
    for draft in read:
        tidy(draft, source)
        if draft.fields["title"]:
            drafts.append(draft)
        else:
            source.skip(draft.line, UNTITLED)
    storable = set(drafts)
    find_linked(drafts, {draft.uid: draft for draft in reversed(drafts) if draft.uid})
    for draft in drafts:
        if isinstance(draft.parent, Draft) and draft.parent not in storable:
            draft.parent = None
    _check_nesting(drafts, source)
    _cut_loops(drafts, source)
    _name(drafts)
    return drafts


def _check_nesting(drafts: list[Draft], source: Source) -> None:
    depths: dict[Draft, int] = {}
    for draft in drafts:
        chain: dict[Draft, None] = {}
        above: Draft | str | None = draft
        while isinstance(above, Draft) and above not in depths:
            chain[above] = None
            if above.parent in chain:
                source.report(above.line, "it would be a subtask of itself, so it stands alone")
                above.parent = None
            above = above.parent
        depth = depths[above] if isinstance(above, Draft) else 0
        for each in reversed(chain):
            depths[each] = depth = depth + 1
            if depth > values.MAX_DEPTH:
                raise values.TooDeep(each.line)


def _cut_loops(drafts: list[Draft], source: Source) -> None:
    """A walk along the blockers, which drops each link that leads back into its own path."""
    seen: set[Draft] = set()
    for first in (draft for draft in drafts if draft.blockers and draft not in seen):
        path = {first: [*first.blockers]}
        while path:
            seen.add(draft := next(reversed(path)))
            if not path[draft]:
                path.popitem()
            elif (blocker := path[draft].pop()) in path:
                source.report(draft.line, "one of its dependencies made a loop, and was left out")
                del draft.blockers[blocker]
            elif isinstance(blocker, Draft) and blocker not in seen:
                path[blocker] = [*blocker.blockers]


def _name(drafts: list[Draft]) -> None:
    """The same text gives the same uid next time, and its second appearance another."""
    seen: Counter[str] = Counter()
    for draft in drafts:
        within = draft.parent.fields["title"] if isinstance(draft.parent, Draft) else ""
        draft.known_by_text = not draft.uid
        uid = draft.uid or uid_from(f"{within}\n{draft.content}")
        draft.uid, draft.content = uid_from(f"{uid} {seen[uid]}") if uid in seen else uid, ""
        seen[uid] += 1


class ImportPlan:
    """Which drafts to add, and under which ids. Make it under the lock that it is applied in."""

    def __init__(
        self, ctx: Context, drafts: list[Draft], id_for: Callable[[str], str], revive: bool
    ) -> None:
        self.store = TaskStore(ctx)
        self.new: list[Draft] = []
        self.returning: list[Draft] = []  # once here, and since undone or deleted
        self.known = self.deleted = 0
        self.ids: dict[str, int] = {}
        self.removed: set[int] = set()
        for task in self.store.outlines():
            self.ids[task.uid] = task.id
            self.ids.setdefault(id_for(task.uid), task.id)
            if task.removed_at:
                self.removed.add(task.id)
        unwanted = set() if revive or not self.removed else ctx.journal.rows_added_by(ORIGIN, TABLE)
        for draft in drafts:
            if (number := self.ids.get(draft.uid)) is None:
                self.new.append(draft)
            elif number not in self.removed:
                self.known += 1
            elif number in unwanted:
                self.deleted += 1
            else:
                self.removed.remove(number)
                self.returning.append(draft)
        self._number()

    def _number(self) -> None:
        """A backup's tasks keep their ids, unless those have ever been used here."""
        last = self.store.last_id()
        wanted = {each.fields.get("id", 0): each for each in reversed(self.new)}
        granted = {draft.uid: number for number, draft in wanted.items() if last < number < 10**12}
        self.ids |= granted
        last = max([last, *granted.values()])
        for draft in self.new:
            if draft.uid not in granted:
                self.ids[draft.uid] = last = last + 1

    def link(self, source: Source) -> None:
        """Give each draft its parent's id, and its blockers' uids."""
        drafts = [*self.new, *self.returning]
        uids = {self.ids[draft.uid]: draft.uid for draft in drafts}
        for draft in drafts:
            if draft.blockers:
                draft.fields["blockers"] = self._blockers(draft, uids, source)
            if not draft.parent:
                continue
            uid = draft.parent if isinstance(draft.parent, str) else draft.parent.uid
            parent = self.ids.get(uid)
            if parent and parent not in self.removed and not self._is_under(parent, draft):
                draft.fields["parent"] = parent
            elif isinstance(draft.parent, str):
                source.report(draft.line, f"its parent {quoted(uid)} is not in the file or here")
                draft.keep("ical", "parent", uid if source.format == "ical" else None)

    def _blockers(self, draft: Draft, uids: dict[int, str], source: Source) -> dict[str, int]:
        """A true UID that is not here yet is kept, since its task may come in another file."""
        found = {}
        for blocker, gap in draft.blockers.items():
            name = blocker if isinstance(blocker, str) else blocker.uid
            if number := self.ids.get(name) or self._obsidian_ids.get(name):
                found[uids.get(number) or self.store[number].uid] = gap
                continue
            source.report(
                draft.line, f"it waits for {quoted(name)}, which is not in the file or here"
            )
            if name and source.format in ("ical", "taskwarrior"):
                found[name] = gap
            elif source.format == "markdown":
                theirs = draft.kept("markdown").get("fields", {})
                names = ",".join(filter(None, [theirs.get("dependson"), name]))
                draft.keep("markdown", "fields", theirs | {"dependson": names})
        return found

    @cached_property
    def _obsidian_ids(self) -> dict[str, int]:
        """A task may wait for one in another note, which was imported before."""
        tasks = self.store.with_extra("id")
        return {kept(task, "markdown").get("fields", {}).get("id"): task.id for task in tasks}

    def _is_under(self, number: int, draft: Draft) -> bool:
        """Only a task that was here before can have subtasks that the file doesn't know of."""
        return bool(self.returning) and self.store.is_within(number, self.ids[draft.uid])

    def apply(self, progress: Callable[[str, float], None]) -> None:
        total = len(self.new) + len(self.returning)
        for start in range(0, len(self.new), BATCH):
            progress("Saving", start / total)
            batch = self.new[start : start + BATCH]
            self.store.insert_many([self._fields(draft) for draft in batch])
            for draft in batch:
                self._add_history(draft)
        for index, draft in enumerate(self.returning, len(self.new)):
            progress("Saving", index / total)
            self.store.replace(self._fields(draft))
            if draft.closed and not self.store.occurrences(self.ids[draft.uid]):
                self._add_history(draft)

    def _fields(self, draft: Draft) -> dict[str, Any]:
        return draft.fields | {"id": self.ids[draft.uid], "uid": draft.uid}

    def _add_history(self, draft: Draft) -> None:
        for closed in draft.closed:
            self.store.add_occurrence(self.ids[draft.uid], closed)
