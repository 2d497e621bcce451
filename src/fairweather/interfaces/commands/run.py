"""`fairweather run`: deliver reminders and run watches, until stopped or once."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from threading import Event

from fairweather.core.context import Wiring
from fairweather.core.notices import Notice
from fairweather.core.pool import attempt
from fairweather.core.replies import Reply, Span, line
from fairweather.interfaces.terminal.output import show, write
from fairweather.notices import heartbeat
from fairweather.runner.passes import Runner

RUNNING = "Delivering reminders and running watches. Ctrl-C stops."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--once", action="store_true", help="do what is due and exit, for cron")
    parser.add_argument("--quiet", action="store_true", help="print only failures")


def run(wiring: Wiring, options: Namespace) -> int:
    return _run_once(wiring, options) if options.once else _keep_running(wiring, options)


def _run_once(wiring: Wiring, options: Namespace) -> int:
    """Prints nothing when nothing was due, since cron mails whatever a job prints."""
    if not (sys.stdin and sys.stdin.isatty()):  # a run by hand promises no other
        attempt(wiring, partial(heartbeat.beat, kind="cron"))
    new: list[Notice] = []
    faults = Runner(wiring, None if options.quiet else new.extend).run_once()
    reply = _notices(new)._replace(status=int(bool(faults)), error=" ".join(faults) or None)
    show(reply, options.json)
    return reply.status


def _keep_running(wiring: Wiring, options: Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    runner = Runner(wiring, None if options.quiet else partial(_show_notices, options.json))
    attempt(wiring, partial(heartbeat.beat, kind="service"))
    if not options.quiet:
        show(Reply(0, "run", {"notices": []}, [line(Span(RUNNING, "faint"))]), options.json)
    try:
        runner.run_until(Event(), "service", _show_fault)
    except KeyboardInterrupt:
        return 0
    return 1


def _notices(new: list[Notice]) -> Reply:
    texts = [notice.text for notice in new]
    lines = [line(each) for text in texts for each in text.split("\n")]
    return Reply(0, "run", {"notices": [{"text": text} for text in texts]}, lines)


def _show_notices(as_json: bool, new: list[Notice]) -> None:
    show(_notices(new), as_json)


def _show_fault(fault: str) -> None:
    if sys.stderr:  # Windows runs the service with no console
        write([line(Span(fault, "bad"))], sys.stderr)
