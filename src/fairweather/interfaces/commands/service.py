"""`fairweather service`: start the runner at login, or stop doing so."""

from argparse import ArgumentParser, Namespace

from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Line, Reply, Span, line
from fairweather.interfaces.terminal.output import show
from fairweather.notices import heartbeat
from fairweather.runner import service


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("verb", nargs="?", choices=["install", "uninstall", "status"])


def run(wiring: Wiring, options: Namespace) -> int:
    if wiring.demo:
        raise FairweatherError("The demo keeps nothing, so it has no service. Leave out --demo.")
    with Context(wiring, "terminal") as ctx:
        ours = service.service_for(ctx)
        act = {"install": _install, "uninstall": _uninstall}.get(options.verb, _status)
        lines = act(ctx, ours)
    data = {"installed": ours.file.exists(), "manager": ours.manager, "file": str(ours.file)}
    show(Reply(0, "service", data, lines), options.json)
    return 0


def _install(ctx: Context, ours: service.ServiceManager) -> list[Line]:
    service.install(ctx, ours)
    unseen = service.left_out(ctx, ours)
    done = f"{ours.manager} has started Fairweather, and will at each login. See {ours.file}"
    return [line(done), *(line(Span(text, "warn")) for text in unseen)]


def _uninstall(ctx: Context, ours: service.ServiceManager) -> list[Line]:
    if service.uninstall(ctx, ours):
        return [line("The service is stopped and removed. Your tasks and watches are kept.")]
    return [line("The service was not installed.")]


def _status(ctx: Context, ours: service.ServiceManager) -> list[Line]:
    if not ours.file.exists():
        return [line(f"The service is not installed. {heartbeat.FIX} sets it up.")]
    if heartbeat.status(ctx) == "service":
        return [line(f"The service is running under {ours.manager}.")]
    return [line(f"The service is installed but not running. {heartbeat.FIX} restarts it.")]
