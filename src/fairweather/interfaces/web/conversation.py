"""What has been said on the page, and the questions that still wait for an answer."""

from collections import deque
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from threading import Lock
from typing import NamedTuple

from fairweather.agent.loop import QUESTION_LAPSES, Agent
from fairweather.agent.secrecy import REFUSAL
from fairweather.core.calls import Call
from fairweather.core.context import Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.memory import Memory
from fairweather.core.questions import Pending
from fairweather.core.replies import Reply
from fairweather.tasks.memory import LISTING, ROWS, ROWS_SHOWN, TOUCHED

ORIGIN = "web"
KEPT = 20
NOT_SHOWN = "(not shown)"


class Screen(NamedTuple):
    """The list as the user sees it, and what has happened since they last changed it."""

    rows: list[int] | None = None
    is_newer_than_reply: bool = False
    is_newer_than_touch: bool = False


class Speaker(NamedTuple):
    agent: Agent
    lock: Lock


@dataclass
class Exchange:
    number: int
    at: datetime
    said: str | None  # None for a button
    reply: Reply
    speaker: Speaker
    pending: Pending | None
    undoes: int | None = None  # the change that it made, as the journal numbers it

    @property
    def is_open(self) -> bool:
        """Whether an answer would go to this very question."""
        agent = self.speaker.agent
        if self.pending is None or agent.memory.pending is not self.pending:
            return False
        return agent.wiring.clock.timestamp() - self.pending.asked_at <= QUESTION_LAPSES


class Conversation:
    """Typed requests share one memory. Each button has its own, so none waits for the weather."""

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.typed: deque[Exchange] = deque(maxlen=KEPT)
        self._pressed: deque[Exchange] = deque(maxlen=KEPT)
        self._numbers = count(1)
        self._speaker = self._new_speaker()
        self._reply_has_rows = False
        self._touched: list[int] = []  # by a button, since the last typed request

    @property
    def question(self) -> Pending | None:
        """The one that typed words would answer."""
        return next((each.pending for each in tuple(self.typed) if each.is_open), None)

    def is_asking(self, text: str) -> bool:
        """So that a card need not ask what a reply already does."""
        asked = self.question
        return bool(asked and asked.question.text == text)

    def counts_the_list(self, screen: Screen) -> bool:
        """Positions count the last reply's rows if it has some, unless the list is newer."""
        return screen.rows is not None and (screen.is_newer_than_reply or not self._reply_has_rows)

    def memory(self, screen: Screen) -> Memory:
        """A copy of what the next typed request would go by."""
        return self._looking_at(screen, deepcopy(self._speaker.agent.memory))

    def ask(self, text: str, screen: Screen, calls: Sequence[Call] = ()) -> Exchange:
        """With `calls`, the words have been understood already."""
        speaker = self._speaker
        with speaker.lock:
            self._looking_at(screen, speaker.agent.memory)
            self._touched, rows = [], speaker.agent.memory[ROWS]
            reply = speaker.agent.run(*calls) if calls else speaker.agent.ask(text)
            self._note_rows(rows)
            return self._record(text, reply, speaker)

    def press(self, calls: Sequence[Call]) -> Exchange:
        speaker = self._new_speaker()
        return self._record(None, speaker.agent.run(*calls), speaker)

    def tell(self, reply: Reply) -> Exchange:
        """For a button's reply that no action gave."""
        return self._record(None, reply, self._new_speaker())

    def answer(self, number: int, text: str, label: str) -> Exchange:
        """A button left over from an earlier question must not answer a later one."""
        for asked in (*self.typed, *self._pressed):
            if asked.number != number:
                continue
            with asked.speaker.lock:
                if asked.is_open:
                    rows = asked.speaker.agent.memory[ROWS]
                    reply = asked.speaker.agent.ask(text)
                    if asked.said:
                        self._note_rows(rows)
                    return self._record(asked.said and label, reply, asked.speaker)
        raise FairweatherError("That question has lapsed. Make the request again.")

    def clear(self) -> None:
        self.typed.clear()
        self._reply_has_rows = False
        self._speaker = self._new_speaker()

    def _looking_at(self, screen: Screen, memory: Memory) -> Memory:
        memory[TOUCHED] = self._touched or memory[TOUCHED]
        if self.counts_the_list(screen):
            memory[ROWS], memory[ROWS_SHOWN], memory[LISTING] = screen.rows, True, None
            if screen.is_newer_than_touch:
                memory[TOUCHED] = screen.rows or []
        return memory

    def _note_rows(self, before: list[int] | None) -> None:
        """A reply that numbers tasks replaces the rows, even with the same ones."""
        rows = self._speaker.agent.memory[ROWS]
        self._reply_has_rows = bool(rows) and rows is not before

    def _new_speaker(self) -> Speaker:
        return Speaker(Agent(self.wiring, ORIGIN), Lock())

    def _record(self, said: str | None, reply: Reply, speaker: Speaker) -> Exchange:
        if said and reply.error == REFUSAL:
            said = NOT_SHOWN
        if said is None:
            self._touched = speaker.agent.memory[TOUCHED] or self._touched
        pending = speaker.agent.memory.pending
        exchange = Exchange(
            next(self._numbers), self.wiring.clock.now(), said, reply, speaker, pending
        )
        (self._pressed if said is None else self.typed).append(exchange)
        return exchange
