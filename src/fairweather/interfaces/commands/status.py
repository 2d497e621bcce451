"""`fairweather status`: one line for a status bar, from the cache and never from the network."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import Any

from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Reply, line
from fairweather.interfaces.terminal.output import show
from fairweather.weather.glance import glance, where_now

REFRESH_KEY, REFRESH_EVERY = "status:refreshing", 5 * 60


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--refresh", action="store_true", help="wait for a fresh forecast, if one is needed"
    )


def run(wiring: Wiring, options: Namespace) -> int:
    with Context(wiring, "terminal") as ctx:
        if options.refresh:
            _fetch(ctx)
        seen, (overdue, due) = glance(ctx), _counts(ctx)
        if seen.is_old and not options.refresh:
            _refresh_in_the_background(ctx)
    tasks = [f"{n} {word}" for n, word in ((due, "due"), (overdue, "overdue")) if n]
    text = " · ".join(filter(None, (seen.text, ", ".join(tasks) or "nothing due")))
    data: dict[str, Any] = {"weather": seen.text or None, "due": due, "overdue": overdue}
    show(Reply(0, "status", data, [line(text)]), options.json)
    return 0


def _counts(ctx: Context) -> tuple[int, int]:
    """The open tasks that are overdue, and the others that are due today."""
    if not ctx.folders.database_file.exists():
        return 0, 0
    from fairweather.tasks.finding.due_counts import due_counts

    return due_counts(ctx)


def _fetch(ctx: Context) -> None:
    from fairweather.places.resolve import default_place
    from fairweather.weather.sources.forecasts import forecast_for

    with suppress(FairweatherError):  # the line says how old its weather is
        forecast_for(ctx, where_now(ctx) or default_place(ctx))


def _refresh_in_the_background(ctx: Context) -> None:
    """For the next call. However often the bar asks, one process starts every few minutes."""
    if ctx.cache.get(REFRESH_KEY) or not ctx.cache.put(REFRESH_KEY, True, REFRESH_EVERY):
        return
    from subprocess import DEVNULL, Popen

    command = [sys.executable, "-P", "-m", "fairweather", "status", "--refresh"]
    with suppress(OSError):
        Popen(
            command,
            stdin=DEVNULL,
            stdout=DEVNULL,
            stderr=DEVNULL,
            env=ctx.wiring.environ,
            start_new_session=True,
        )
