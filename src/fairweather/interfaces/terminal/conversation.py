"""The conversation at a prompt, with history and completion."""

import sys
from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

from fairweather.agent.loop import Agent
from fairweather.agent.secrecy import is_private
from fairweather.core.calls import Call
from fairweather.core.context import Context, Wiring
from fairweather.core.folders import touch_private
from fairweather.core.replies import Span, line
from fairweather.interfaces.terminal.completion import next_words
from fairweather.interfaces.terminal.output import show, write
from fairweather.interfaces.terminal.requests import is_farewell
from fairweather.interfaces.terminal.turns import take_turn
from fairweather.runner.passes import running_in_background

HINT = "Tell me what you need. 'help' shows examples, and 'quit' leaves."
DEMO_HINT = "This is the demo: the weather is simulated, and nothing is kept."


class WordCompleter(Completer):
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *before, partial = document.text_before_cursor.split(" ")
        for word in next_words(self._wiring, before, partial):
            yield Completion(word, -len(partial))


class DiscreetHistory(FileHistory):
    """Leaves out whatever may hold a secret."""

    def __init__(self, wiring: Wiring, path: Path) -> None:
        super().__init__(path)
        self._wiring = wiring

    def append_string(self, string: str) -> None:
        with Context(self._wiring, "terminal") as ctx:
            if not any(is_private(ctx, text) for text in string.splitlines()):
                super().append_string(string)


def converse(wiring: Wiring, as_json: bool) -> int:
    agent = Agent(wiring)
    prompt: PromptSession[str] = PromptSession(
        [("bold", "> ")],
        history=_history(wiring),
        completer=WordCompleter(wiring),
        complete_while_typing=False,
        auto_suggest=AutoSuggestFromHistory(),
        reserve_space_for_menu=4,
    )
    show(agent.run(Call("help.chat", {"kind": "hello"})), as_json)
    if not as_json:
        hints = [DEMO_HINT, HINT] if wiring.demo else [HINT]
        write([*(line(Span(hint, "faint")) for hint in hints), line()], sys.stdout)
    with running_in_background(wiring, _show_notice, agent.memory):
        while _exchange(agent, prompt, as_json):
            pass
    return 0


def _exchange(agent: Agent, prompt: PromptSession[str], as_json: bool) -> bool:
    """Ctrl-C drops the line or the request in hand. False when the user leaves."""
    try:
        with patch_stdout(raw=True):
            typed = prompt.prompt()
        for text in filter(str.strip, typed.splitlines()):  # a paste may hold several
            if is_farewell(text):
                return False
            take_turn(agent, text, as_json)
            print()
    except KeyboardInterrupt:
        agent.memory.pending = None
    except EOFError:
        return False
    return True


def _history(wiring: Wiring) -> History:
    try:
        path = touch_private(wiring.folders.data / "history.txt")
        path.open("a").close()
    except OSError:
        return InMemoryHistory()
    return DiscreetHistory(wiring, path)


def _show_notice(text: str) -> None:
    write([line(Span(each, "accent")) for each in text.splitlines()], sys.stdout)
