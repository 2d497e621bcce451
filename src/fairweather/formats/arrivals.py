"""Decides whether a line with no id is a task that is here already, or one that reads the same.

It is the same task only if a file of the same name brought it. Even then, a finished task that a
changed file lists as open is wanted again, as milk is on each week's list.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import count

from fairweather.core.context import Context
from fairweather.formats.drafts import Draft
from fairweather.formats.identity import uid_from
from fairweather.tasks.store import TaskStore


class FileImport:
    """One import of a file. Making it settles the drafts' uids, so make it under the lock."""

    def __init__(self, ctx: Context, name: str, drafts: list[Draft]) -> None:
        unnamed = [draft for draft in drafts if draft.known_by_text]
        self._ctx, self._name = ctx, re.sub(r" ?\(\d+\)$", "", name)  # as browsers number downloads
        self._digest = uid_from(" ".join(draft.uid for draft in unnamed)) if unnamed else ""
        self._files = ctx.db.execute("SELECT * FROM imported_files ORDER BY first_task").fetchall()
        self._firsts = [file["first_task"] for file in self._files]
        if unnamed:
            self._rename(unnamed)

    def record(self, added: Iterable[int]) -> None:
        if self._digest:
            ids = [*added] or [0]
            row = self._name, self._digest, min(ids), max(ids)
            self._ctx.db.execute("INSERT INTO imported_files VALUES (?, ?, ?, ?)", row)

    def _rename(self, drafts: list[Draft]) -> None:
        store = TaskStore(self._ctx)
        here = {task.uid: task.id for task in store.outlines()}
        met = [here[draft.uid] for draft in drafts if draft.uid in here]
        if not met:
            return
        # A task that came by sync or in format 1 has no file. Most of a file is no coincidence.
        unfiled = sum(self._file_of(task) is None for task in met) * 2 > len(drafts)
        is_changed = (self._name, self._digest) not in [tuple(file)[:2] for file in self._files]
        finished = store.finished_among(here.values()) if is_changed else set()
        for draft in drafts:
            same = None
            for uid in _namesakes(draft.uid):
                if uid not in here:
                    break
                file = self._file_of(here[uid])
                same = uid if file == self._name or (file is None and unfiled) else same
            is_filed = same and self._file_of(here[same])
            again = same and is_filed and here[same] in finished and "done_at" not in draft.fields
            draft.uid = same if same and not again else uid

    def _file_of(self, task: int) -> str | None:
        before = bisect_right(self._firsts, task)
        file = self._files[before - 1] if before else None
        return str(file["name"]) if file and task <= file["last_task"] else None


def _namesakes(uid: str) -> Iterator[str]:
    """The uids that tasks of one text get, in turn."""
    yield uid
    yield from (uid_from(f"{uid} again {number}") for number in count())
