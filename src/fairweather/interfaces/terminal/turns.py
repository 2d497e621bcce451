"""One turn of a conversation, typed or piped: a subcommand if its words fit one, or a sentence."""

import sys
from typing import NamedTuple

from fairweather.agent.loop import LONGEST_REQUEST, Agent
from fairweather.agent.replies import failure
from fairweather.core.context import Wiring
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.core.memory import Memory
from fairweather.core.replies import Reply
from fairweather.core.storage.database import storage_errors
from fairweather.interfaces.commands.table import COMMANDS
from fairweather.interfaces.terminal.lines import read_lines
from fairweather.interfaces.terminal.output import show
from fairweather.interfaces.terminal.requests import ask, crash_reply, is_farewell, one_shot_agent
from fairweather.tasks.memory import ROWS, TOUCHED

PROGRAM = ("fw", "fairweather")
# The rest take over standard input, or go on until they are stopped.
RUN_HERE = ("config", "doctor", "export", "import", "restore", "service", "sync")


class Turn(NamedTuple):
    status: int
    failed: bool  # a question has a status too, but is no failure


def answer_once(wiring: Wiring, text: str, as_json: bool) -> int:
    return 0 if is_farewell(text) else take_turn(one_shot_agent(wiring), text, as_json).status


def answer_piped(wiring: Wiring, as_json: bool) -> int:
    """The status is that of the last request that failed, or of a question left open."""
    agent = Agent(wiring)
    failed = last = 0
    for text in read_lines(sys.stdin):
        if is_farewell(text):
            break
        if text.strip():
            turn = take_turn(agent, text, as_json)
            last, failed = turn.status, turn.status if turn.failed else failed
    return failed or last


def take_turn(agent: Agent, text: str, as_json: bool) -> Turn:
    if words := _command_in(text, agent.memory):
        try:
            with storage_errors(agent.wiring.folders.database_file):
                if turn := _run(agent, words, as_json):
                    return turn
        except BrokenPipeError:
            raise
        except Exception as error:
            reply = failure(error) if isinstance(error, FairweatherError) else crash_reply(error)
            return _shown(reply, as_json)
    return _shown(ask(agent, text), as_json)


def _shown(reply: Reply, as_json: bool) -> Turn:
    show(reply, as_json)
    return Turn(reply.status, bool(reply.error))


def _command_in(text: str, memory: Memory) -> list[str]:
    """Its words, if it begins as a subcommand does. "Doctor" may answer "What is the task?"."""
    words = text.split()
    skipped = int(len(words) > 1 and words[0] in PROGRAM)
    name = words[skipped] if words else ""
    is_answer = memory.pending and memory.pending.question.blank and name != "config"
    if name not in COMMANDS or (is_answer and not skipped) or len(text) > LONGEST_REQUEST:
        return []
    import shlex

    lexer = shlex.shlex(text, posix=True)
    # A backslash may be part of a Windows path, and # part of a key.
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        return list(lexer)[skipped:]
    except ValueError:  # an apostrophe
        return words[skipped:]


def _run(agent: Agent, words: list[str], as_json: bool) -> Turn | None:
    """None if the words don't fit the subcommand."""
    from fairweather.interfaces.commands.launch import fits, launch

    try:
        if not fits(words):
            return None
    except SystemExit:  # --help has been shown
        return Turn(0, False)
    agent.memory.pending = None
    if words[0] not in RUN_HERE or "-" in words:
        raise NotUnderstood(f"Run that from a shell, as `fairweather {words[0]} ...`.")
    status = launch(agent.wiring, words, as_json)
    if words[0] == "restore" and words[1:]:
        agent.memory[ROWS], agent.memory[TOUCHED] = None, []  # those tasks may no longer exist
    return Turn(status, bool(status))
