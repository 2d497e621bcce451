"""What the user has taught the agent. It adapts these values, never its code."""

import json
import sqlite3
from typing import Any, Literal, NamedTuple

from fairweather.core.storage.journal import Journal

# phrase: words -> the calls they mean. place: words -> a place's ref.
# comfort: "warmest" or "coldest" -> the limit in °C.
Kind = Literal["phrase", "place", "comfort"]


class Lesson(NamedTuple):
    id: int
    kind: Kind
    key: str
    value: Any


def lesson_key(words: str) -> str:
    """So that "The Office?" finds what was taught for "office"."""
    return " ".join(words.casefold().split()).strip(" .?!").removeprefix("the ")


class Learned:
    def __init__(self, db: sqlite3.Connection, journal: Journal) -> None:
        self._db = db
        self._journal = journal

    def get(self, kind: Kind, words: str) -> Any:
        row = self._db.execute(
            "SELECT value FROM learned WHERE kind = ? AND key = ? AND removed_at IS NULL",
            (kind, lesson_key(words)),
        ).fetchone()
        return json.loads(row["value"]) if row else None

    def all(self, kind: Kind | None = None) -> list[Lesson]:
        rows = self._db.execute(
            "SELECT id, kind, key, value FROM learned"
            " WHERE removed_at IS NULL AND kind = coalesce(?, kind) ORDER BY id",
            (kind,),
        )
        return [Lesson(id_, kind, key, json.loads(value)) for id_, kind, key, value in rows]

    def put(self, kind: Kind, words: str, value: Any) -> None:
        key, stored = lesson_key(words), json.dumps(value)
        query = "SELECT id FROM learned WHERE kind = ? AND key = ?"
        if row := self._db.execute(query, (kind, key)).fetchone():
            self._journal.update("learned", row["id"], {"value": stored, "removed_at": None})
        else:
            self._journal.insert("learned", {"kind": kind, "key": key, "value": stored})

    def forget(self, lesson: Lesson) -> None:
        self._journal.remove("learned", lesson.id)
