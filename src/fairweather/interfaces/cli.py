"""The `fairweather` command: a conversation, one request, or a subcommand."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fairweather import __version__, app
from fairweather.agent.replies import failure
from fairweather.core.context import Wiring
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.core.storage.database import storage_errors
from fairweather.interfaces.commands.table import COMMANDS
from fairweather.interfaces.terminal.output import discard, prepare_streams, show
from fairweather.interfaces.terminal.progress import Progress, say_waiting
from fairweather.interfaces.terminal.requests import crash_reply
from fairweather.interfaces.terminal.turns import answer_once, answer_piped

SWITCHES = ("--json", "--demo")
INTERRUPTED = 130


def main() -> int:
    prepare_streams()
    switches, words = _take_switches(sys.argv[1:])
    as_json = "--json" in switches
    try:
        with _wired("--demo" in switches) as wiring, storage_errors(wiring.folders.database_file):
            status = _run(wiring, words, as_json)
            sys.stdout.flush()  # now, while a failure can still be told
            return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `fw view all | head`: the reader has all that it wants
        discard(sys.stdout)
        return 0
    except Exception as error:
        reply = failure(error) if isinstance(error, FairweatherError) else crash_reply(error)
        show(reply, as_json)
        return reply.status


def _take_switches(arguments: Sequence[str]) -> tuple[set[str], list[str]]:
    """They may stand first or last. In the middle of a sentence they are its words."""
    words, switches = list(arguments), set()
    for end in (0, -1):
        while words and words[end] in SWITCHES and (end == 0 or "--" not in words):
            switches.add(words.pop(end))
    return switches, words


@contextmanager
def _wired(demo: bool) -> Iterator[Wiring]:
    if demo:
        with app.wire_demo(os.environ) as wiring:
            yield wiring
    else:
        yield app.wire(os.environ)._replace(on_slow=say_waiting, progress=Progress)


def _run(wiring: Wiring, words: list[str], as_json: bool) -> int:
    if not words:
        return _converse(wiring, as_json)
    if words[0] in COMMANDS:
        from fairweather.interfaces.commands.launch import launch

        return launch(wiring, words, as_json)
    if words[0] == "--":
        words = words[1:]
    elif words[0].startswith("-") and words[0].lstrip("-")[:1].isalpha():
        return _answer_option(words[0])
    return answer_once(wiring, " ".join(words), as_json)


def _converse(wiring: Wiring, as_json: bool) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return answer_piped(wiring, as_json)
    from fairweather.interfaces.terminal.conversation import converse

    return converse(wiring, as_json)


def _answer_option(option: str) -> int:
    if option in ("-h", "--help"):
        from fairweather.interfaces.commands.table import usage

        print(usage())
    elif option in ("-V", "--version"):
        print(f"fairweather {__version__}")
    else:
        raise NotUnderstood(f"There is no option {option}. `fairweather --help` lists them.")
    return 0
