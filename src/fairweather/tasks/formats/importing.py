"""Adds the tasks of a file that are not here already."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from fairweather.core.context import Context
from fairweather.tasks.formats import values
from fairweather.tasks.formats.drafts import Draft, Source, find_parents, quoted, tidy
from fairweather.tasks.formats.identity import uid_from
from fairweather.tasks.store import to_columns
from fairweather.tasks.task import NO_PRIORITY, Task

ORIGIN = "import"
BATCH = 1000  # rows to a statement: the search index is flushed after each statement
BLANK_ROW = dict.fromkeys(Task._fields) | {"notes": "", "priority": NO_PRIORITY}


def prepare(read: Iterable[Draft], source: Source) -> list[Draft]:
    """The drafts made fit to store, each with a uid of its own and a parent that is no ring."""
    drafts = []
    for draft in read:
        tidy(draft, source)
        if draft.fields["title"]:
            drafts.append(draft)
        else:
            source.skip(draft.line, "has no title")
    storable = set(drafts)
    find_parents(drafts, {draft.uid: draft for draft in reversed(drafts) if draft.uid})
    for draft in drafts:
        if isinstance(draft.parent, Draft) and draft.parent not in storable:
            draft.parent = None
    _check_nesting(drafts, source)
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


def _name(drafts: list[Draft]) -> None:
    """The same text gives the same uid next time, and its second appearance another."""
    seen: Counter[str] = Counter()
    for draft in drafts:
        within = draft.parent.fields["title"] if isinstance(draft.parent, Draft) else ""
        uid = draft.uid or uid_from(f"{within}\n{draft.content}")
        draft.uid, draft.content = uid_from(f"{uid} {seen[uid]}") if uid in seen else uid, ""
        seen[uid] += 1


def is_within(ctx: Context, task_id: int, ancestor: int) -> bool:
    """Whether it is that task or under it, so that making it the parent would close a ring."""
    query = (
        "WITH RECURSIVE above (id) AS (SELECT ? UNION SELECT parent FROM tasks JOIN above"
        " USING (id) WHERE removed_at IS NULL) SELECT 1 FROM above WHERE id = ?"
    )
    return ctx.db.execute(query, (task_id, ancestor)).fetchone() is not None


class Plan:
    """Which drafts to add, and under which ids. Make it under the lock that it is applied in."""

    def __init__(
        self, ctx: Context, drafts: list[Draft], id_for: Callable[[str], str], revive: bool
    ) -> None:
        self.ctx = ctx
        self.new: list[Draft] = []
        self.returning: list[Draft] = []  # once here, and since undone or deleted
        self.known = self.deleted = 0
        self.ids: dict[str, int] = {}
        self.removed: set[int] = set()
        for number, uid, removed_at in ctx.db.execute("SELECT id, uid, removed_at FROM tasks"):
            self.ids[uid] = number
            self.ids.setdefault(id_for(uid), number)
            if removed_at:
                self.removed.add(number)
        unwanted = set() if revive or not self.removed else self._imported()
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

    def _imported(self) -> set[int]:
        """The tasks that were added by an import which has not been undone."""
        query = (
            "SELECT row FROM requests JOIN changes ON request = requests.id WHERE state = 'done'"
            " AND origin = ? AND entity = 'tasks' AND field = 'removed_at'"
        )
        return {row for (row,) in self.ctx.db.execute(query, (ORIGIN,))}

    def _number(self) -> None:
        """A backup's tasks keep their ids, unless those have ever been used here."""
        used = self.ctx.db.execute(
            "SELECT seq FROM sqlite_sequence WHERE name = 'tasks'"
        ).fetchone()
        last = used[0] if used else 0
        wanted = {each.fields.get("id", 0): each for each in reversed(self.new)}
        granted = {draft.uid: number for number, draft in wanted.items() if last < number < 10**12}
        self.ids |= granted
        last = max([last, *granted.values()])
        for draft in self.new:
            if draft.uid not in granted:
                self.ids[draft.uid] = last = last + 1

    def link(self, source: Source) -> None:
        """Give each draft its parent's id."""
        for draft in (*self.new, *self.returning):
            if not draft.parent:
                continue
            uid = draft.parent if isinstance(draft.parent, str) else draft.parent.uid
            parent = self.ids.get(uid)
            if parent and parent not in self.removed and not self._is_under(parent, draft):
                draft.fields["parent"] = parent
            elif isinstance(draft.parent, str):
                source.report(draft.line, f"its parent {quoted(uid)} is not in the file or here")
                draft.keep("ical", "parent", uid if source.format == "ical" else None)

    def _is_under(self, number: int, draft: Draft) -> bool:
        """Only a task that was here before can have subtasks that the file doesn't know of."""
        return bool(self.returning) and is_within(self.ctx, number, self.ids[draft.uid])

    def apply(self, progress: Callable[[str, float], None]) -> None:
        now, total = self.ctx.clock.stamp(), len(self.new) + len(self.returning)
        for start in range(0, len(self.new), BATCH):
            progress("Saving", start / total)
            self._insert(self.new[start : start + BATCH], now)
        for index, draft in enumerate(self.returning, len(self.new)):
            progress("Saving", index / total)
            row = self._row(draft, now)
            number = row.pop("id")
            del row["uid"], row["changed_at"]
            self.ctx.journal.update("tasks", number, row)
            self._add_history(draft, number, returning=True)

    def _row(self, draft: Draft, now: str) -> dict[str, Any]:
        own = {"id": self.ids[draft.uid], "uid": draft.uid, "changed_at": now}
        return BLANK_ROW | {"created_at": now} | to_columns(draft.fields) | own

    def _insert(self, drafts: list[Draft], now: str) -> None:
        """As `journal.insert` does, but many at once."""
        places = f"({', '.join('?' * len(BLANK_ROW))})"
        rows = ", ".join([places] * len(drafts))
        self.ctx.db.execute(
            f"INSERT INTO tasks ({', '.join(BLANK_ROW)}) VALUES {rows}",
            [value for draft in drafts for value in self._row(draft, now).values()],
        )
        for draft in drafts:
            self.ctx.journal.record("tasks", self.ids[draft.uid], "removed_at", now, None)
            self._add_history(draft, self.ids[draft.uid])

    def _add_history(self, draft: Draft, number: int, returning: bool = False) -> None:
        query = "SELECT 1 FROM occurrences WHERE task = ? AND removed_at IS NULL"
        if draft.closed and not (returning and self.ctx.db.execute(query, (number,)).fetchone()):
            for closed in draft.closed:
                self.ctx.journal.insert("occurrences", closed.to_columns(number))
