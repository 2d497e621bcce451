"""What one conversation has seen, so that "it", "2" and "and tomorrow?" mean something."""

from typing import Any, Generic, NamedTuple, TypeVar, cast

from fairweather.core.calls import Call
from fairweather.core.questions import Pending, calls_from_json

T = TypeVar("T")


class MemoryKey(NamedTuple, Generic[T]):
    """One thing that a skill remembers, as a JSON value. Replace it; never change it in place."""

    name: str
    default: T


class Memory:
    """The conversation's own state, and the keys that each skill declares in its memory.py."""

    def __init__(self) -> None:
        self.acted_at = ""  # the stamp of the last action, to tell which notices are newer
        self.last_text = ""
        self.last_calls: tuple[Call, ...] = ()  # as understood, before places were looked up
        self.pending: Pending | None = None

    def __getitem__(self, key: MemoryKey[T]) -> T:
        return cast(T, vars(self).get(key.name, key.default))

    def __setitem__(self, key: MemoryKey[T], value: T) -> None:
        vars(self)[key.name] = value

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_json(cls, stored: dict[str, Any] | None) -> "Memory":
        memory = cls()
        if stored and stored.keys() >= vars(memory).keys():
            vars(memory).update(stored)
            memory.last_calls = calls_from_json(stored["last_calls"])
            memory.pending = stored["pending"] and Pending.from_json(stored["pending"])
        return memory
