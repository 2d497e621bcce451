"""The changes that a model proposes: tried, taken back, and kept for the user to confirm."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.dispatch import look_up, run_handler
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import Choice, Question
from fairweather.core.replies import Line, Result, Span, counted, line, plain
from fairweather.core.settings import Settings

MOST_CHANGES = 40
NOT_YET = "Nothing has changed yet. If you agree, this is what will happen:"
UNQUOTED = ("notes", "add_note")  # confirmations don't repeat these, but the user must see them


class _TakeBack(Exception):
    """Ends a rehearsal's transaction without committing it."""


class _FixedSettings(Settings):
    """Their file is no part of the transaction, so a change to it could not be taken back."""

    def store(self, name: str, text: str | None) -> None:
        raise FairweatherError("That would change a setting, which only the user may do.")


class Stage:
    def __init__(self, ctx: Context, is_plugin: Callable[[Call], bool]) -> None:
        self._ctx = ctx
        self._is_plugin = is_plugin
        self.calls: list[Call] = []
        self._previews: list[list[Line]] = []

    def add(self, call: Call) -> str:
        """What the call would do. Raises what it would raise."""
        call = call._replace(confirmed=True)  # the one question at the end covers it
        call = call if self._is_plugin(call) else look_up(self._ctx, call)
        if call in self.calls:
            raise FairweatherError("That is staged already.")
        if len(self.calls) == MOST_CHANGES:
            raise FairweatherError(f"One request can make {MOST_CHANGES} changes at most.")
        # Alone first: an id that only a staged change creates may be another task's by the yes.
        self._rehearse([call])
        self._previews = self._rehearse([*self.calls, call])
        self.calls.append(call)
        return plain(self._previews[-1])

    def lines(self) -> list[Line]:
        shown = (each for preview in self._previews for each in preview)
        return [line(Span(NOT_YET, "warn")), *(line("  - ", *each) for each in shown if each)]

    def question(self) -> Question:
        these = "this change" if len(self.calls) == 1 else counted(len(self.calls), "change")
        return Question(f"Make {these}?", (Choice("Yes", tuple(self.calls)),))

    def _rehearse(self, calls: Sequence[Call]) -> list[list[Line]]:
        ctx, memory, settings = self._ctx, self._ctx.memory, self._ctx.settings
        ctx.memory, ctx.settings = copy(memory), _FixedSettings(settings.path, settings.environ)
        try:
            with suppress(_TakeBack), ctx.journal.writing():
                previews = [self._preview(call) for call in calls]
                raise _TakeBack
        except OverflowError:
            raise FairweatherError("That date or number is too large.") from None
        finally:
            ctx.memory, ctx.settings = memory, settings
        return previews

    def _preview(self, call: Call) -> list[Line]:
        action = self._ctx.registry.action(call.action)
        if self._is_plugin(call):  # it may write to more than our database, so it is not tried
            details = "".join(f", {name}: {value!r}" for name, value in call.args.items())
            return [line(f"{action.summary} ({action.name}{details})")]
        changes = self._ctx.db.total_changes
        result = run_handler(self._ctx, call).result
        if self._ctx.db.total_changes == changes:
            raise FairweatherError(f"That would change nothing. {result.text}")
        return [*result.lines, *_left_unsaid(call, result)]


def _left_unsaid(call: Call, result: Result) -> Iterator[Line]:
    said = result.text
    for task in result.data.get("tasks", ()):
        if f"'{task['title']}'" not in said:
            yield line(f"That includes '{task['title']}'.")
    for name in UNQUOTED:
        if name in call.args:
            yield line(f"The note will {'say' if name == 'notes' else 'gain'}: {call.args[name]}")
    if cleared := call.args.get("clear"):
        yield line(f"That clears: {', '.join(cleared)}.")
