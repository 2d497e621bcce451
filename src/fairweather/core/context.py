"""Everything that an action may use, handed to it and opened only when it is used."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, Self, TypeVar

from fairweather.core.calls import Call
from fairweather.core.clock import Clock
from fairweather.core.folders import Folders
from fairweather.core.memory import Memory
from fairweather.core.registry import Registry
from fairweather.core.replies import Result
from fairweather.core.settings import Settings
from fairweather.core.storage.cache import Cache
from fairweather.core.storage.database import open_database
from fairweather.core.storage.journal import Journal
from fairweather.core.storage.learned import Learned

if TYPE_CHECKING:
    from fairweather.core.http import Http

T = TypeVar("T")


class Advisor(Protocol):
    """The user's language model, as the skills see it."""

    def advise(self, instructions: str, facts: Mapping[str, object], shape: type[T]) -> T:
        """An answer that fits the TypedDict `shape`, or a ServiceError after one retry."""


class Wiring(NamedTuple):
    """The parts that last as long as the process. Threads may share it."""

    folders: Folders
    environ: Mapping[str, str]
    clock: Clock
    registry: Registry
    after_write: tuple[Callable[["Context", Call, Result], Result], ...]
    chores: tuple[Callable[["Context"], None], ...]  # called by the runner
    # A format, and what rewrites older rows to fit it.
    conversions: tuple[tuple[int, Callable[["Context"], None]], ...]
    advisor: Callable[["Context"], Advisor | None]
    demo: bool = False
    on_slow: Callable[[str], None] | None = None  # told before a wait that may be long
    # Makes, for one job, what is told its stage and how much of that is done.
    progress: Callable[[], Callable[[str, float], None]] | None = None


class Context:
    """For one request on one thread. `origin` says who is asking, for the journal."""

    def __init__(
        self, wiring: Wiring, origin: str, memory: Memory | None = None, *, read_only: bool = False
    ) -> None:
        self.wiring = wiring
        self.origin = origin
        self.memory = memory or Memory()
        self.read_only = read_only
        self.confirmed = False  # of the call being handled
        self.clock = wiring.clock
        self.folders = wiring.folders
        self.registry = wiring.registry
        self.demo = wiring.demo
        self.settings = Settings(wiring.folders.settings_file, wiring.environ)
        self.cache = Cache(wiring.folders.cache_file, wiring.clock)

    @cached_property
    def db(self) -> sqlite3.Connection:
        return open_database(self.folders.database_file, self.convert)

    def convert(self, db: sqlite3.Connection, old_format: int) -> None:
        """Bring the rows of a database that is being migrated up to today's format."""
        with Context(self.wiring, "migration") as ctx:
            ctx.db = db
            try:
                for version, conversion in self.wiring.conversions:
                    if version > old_format:
                        conversion(ctx)
            finally:
                del ctx.db  # it is the caller's to close

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.db, self.clock, self.origin)

    @cached_property
    def learned(self) -> Learned:
        return Learned(self.db, self.journal)

    @cached_property
    def http(self) -> "Http":
        from fairweather.core.http import Http

        return Http(self.cache, self.clock, offline=self.demo, unattended=self.origin == "runner")

    @cached_property
    def advisor(self) -> Advisor | None:
        """None unless the user has set a model. Unattended work never spends tokens."""
        return None if self.origin == "runner" else self.wiring.advisor(self)

    def working_through(self, stage: str, items: Sequence[T]) -> Iterator[T]:
        """The items, with progress shown if they take long."""
        show = self.wiring.progress and self.wiring.progress()
        for index, item in enumerate(items):
            if show and not index % 100:
                show(stage, index / len(items))
            yield item
        if show:
            show(stage, 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for name in ("http", "db", "cache"):
            if name in vars(self):
                getattr(self, name).close()
