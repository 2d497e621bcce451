"""`fairweather doctor`: each shortcoming, with its remedy. It exits 1 if something is broken."""

from argparse import ArgumentParser, Namespace

from fairweather.core.context import Context, Wiring
from fairweather.core.replies import Line, Reply, Span, counted, line
from fairweather.interfaces.terminal.output import show
from fairweather.runner.checkup import Check, examine

MARKS = {
    "ok": Span("ok       ", "good"),
    "warning": Span("warning  ", "warn"),
    "problem": Span("problem  ", "bad"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--notify", action="store_true", help="also send a test notification")


def run(wiring: Wiring, options: Namespace) -> int:
    with Context(wiring, "terminal") as ctx:
        checks = examine(ctx, send_test=options.notify)
    lines = [each for check in checks for each in _lines(check)]
    levels = [check.level for check in checks]
    tally = [counted(levels.count(each), each) for each in ("problem", "warning") if each in levels]
    lines += [line(), line(f"{' and '.join(tally) or 'Everything is in order'}.")]
    data = {"checks": [check._asdict() for check in checks]}
    reply = Reply(int("problem" in levels), "doctor", data, lines)
    show(reply, options.json)
    return reply.status


def _lines(check: Check) -> list[Line]:
    mark = MARKS[check.level]
    remedy = [line(" " * len(mark.text), Span(check.remedy, "accent"))] if check.remedy else []
    return [line(mark, Span(f"{check.area}: ", "strong"), check.text), *remedy]
