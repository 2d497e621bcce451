"""`fairweather parse`: shows how sentences are understood, without acting."""

import json
import sys
from argparse import ArgumentParser, Namespace
from datetime import datetime
from typing import Any

from fairweather.agent.loop import LONGEST_REQUEST
from fairweather.agent.perceive import situation_of
from fairweather.agent.secrecy import SecretRefused, holds_our_secret
from fairweather.agent.summary import summarise
from fairweather.agent.understanding import understand
from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.shapes import check
from fairweather.interfaces.terminal.lines import read_lines
from fairweather.language.engine.reading import Reading
from fairweather.language.engine.situation import Situation


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        help='a sentence; else JSON lines are read: {"text": "...", "now": "2027-01-13T09:00"}',
    )


def run(wiring: Wiring, options: Namespace) -> int:
    status = 0
    with Context(wiring, "terminal", read_only=True) as ctx:
        situation = situation_of(ctx)
        if options.words:
            _answer(ctx, " ".join(options.words), situation)
            return 0
        for number, line in enumerate(read_lines(sys.stdin), 1):
            try:
                if line.strip():
                    _answer(ctx, *_case(line, situation))
            except FairweatherError as error:
                status = 1
                print(f"Line {number}: {error}", file=sys.stderr)
                _print(summarise(Reading(), situation.calendar) | {"error": str(error)})
    return status


def _answer(ctx: Context, text: str, situation: Situation) -> None:
    check(str, text, "That request")
    summary = preview(text, situation)
    if holds_our_secret(ctx, text):
        raise SecretRefused
    _print(summary)


def preview(text: str, situation: Situation) -> dict[str, Any]:
    """How a sentence is understood, as plain data."""
    if len(text) > LONGEST_REQUEST:
        raise FairweatherError(f"A request can be {LONGEST_REQUEST:,} characters long at most.")
    return summarise(understand(text, situation), situation.calendar)


def _case(line: str, situation: Situation) -> tuple[str, Situation]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise FairweatherError('This is not JSON. A line is like {"text": "view"}.') from error
    if not isinstance(case, dict) or not isinstance(case.get("text"), str):
        raise FairweatherError('A line needs the sentence as "text", as in {"text": "view"}.')
    if case.get("now") is None:
        return case["text"], situation
    zone = situation.calendar.now.tzinfo
    try:
        now = datetime.fromisoformat(case["now"])
        now = now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)
    except (ValueError, TypeError, OverflowError) as error:
        raise FairweatherError('"now" must be a time such as "2027-01-13T09:00".') from error
    return case["text"], situation.at(situation.calendar._replace(now=now))


def _print(data: dict[str, Any]) -> None:
    print(json.dumps(data), flush=True)
