"""One request to the page, and the few things that every view reads."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.dispatch import perform
from fairweather.core.replies import Result
from fairweather.interfaces.web.conversation import Conversation
from fairweather.notices.inbox import count_unread

Shown = dict[str, Any]  # the variables of a template


class Visit(NamedTuple):
    ctx: Context
    conversation: Conversation
    query: QueryParams

    def read(self, action: str, /, **args: Any) -> Mapping[str, Any]:
        """The data of a read-only action."""
        return self.result(action, **args).data

    def result(self, action: str, /, **args: Any) -> Result:
        return perform(self.ctx, Call(action, args))

    def text(self, name: str) -> str | None:
        return self.query.get(name, "").strip() or None

    def number(self, name: str) -> int:
        digits = self.query.get(name, "")
        return int(digits) if digits.isdecimal() and len(digits) < 10 else 0

    def link(self, path: str, /, **changes: object) -> str:
        """That path with the present query, some of it changed. None takes a part away."""
        kept = [(name, text) for name, text in self.query.multi_items() if name not in changes]
        query = urlencode([(name, value) for name, value in [*kept, *changes.items()] if value])
        return f"{path}?{query}" if query else path

    def version(self) -> str:
        """Differs once anything on the page may: cheap enough to ask for every second."""
        newest = self.ctx.db.execute(
            "SELECT (SELECT max(id) FROM changes), (SELECT max(id) FROM notices),"
            " (SELECT total(runs + failures) FROM watch_runs),"
            " (SELECT max(tried_at) FROM watch_runs), (SELECT total(failures) FROM channels)"
        ).fetchone()
        settings = self.ctx.folders.settings_file
        saved = settings.stat().st_mtime_ns if settings.exists() else 0
        said = max((each.number for each in tuple(self.conversation.typed)), default=0)
        minute = int(self.ctx.clock.timestamp() // 60)
        return "-".join(map(str, (*newest, count_unread(self.ctx), saved, said, minute)))

    def last_request(self) -> int | None:
        """The request that undo would reverse."""
        return self.ctx.journal.next_to_undo()
