"""Whether anything is running to deliver. This is on the path of every write, so it stays light."""

import os
from typing import Literal

from fairweather.core.calls import Call
from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.replies import Result, Span, line

# "service": `run`. "cron": `run --once` on a timer. "session": an open conversation or page.
Kind = Literal["service", "cron", "session"]
KINDS: tuple[Kind, ...] = ("service", "cron", "session")

ALIVE_FOR = 300  # seconds; a pass comes each minute, but may be slow
SLOWEST_CRON = 65 * 60
FIX = "`fairweather service install`"
NOTHING_RUNS = f"Nothing is running to deliver this. Fix: {FIX}"
ONLY_A_SESSION = f"This arrives only while Fairweather is open. Fix: {FIX}"
TIMING = {"when", "due", "shift", "remind", "weather", "paused"}
TOLD = "told of the runner"


def beat(ctx: Context, kind: Kind) -> None:
    if kind != "cron":
        ctx.cache.put(_key(kind), os.getpid(), ALIVE_FOR)
        return
    now = ctx.clock.timestamp()
    last, until = ctx.cache.get("last once") or (now, now)
    # The gap between two runs tells when to expect the next. One run alone promises little.
    until = max(until, now + 2 * (now - last) + 90)
    ctx.cache.put("last once", (now, until), SLOWEST_CRON)
    ctx.cache.put("runner:cron:", 0, until - now)


def stop(ctx: Context, kind: Kind) -> None:
    ctx.cache.delete(_key(kind))


def status(ctx: Context) -> Kind | None:
    """The most dependable kind of runner that is alive."""
    beats = ctx.cache.starting_with("runner:")
    alive = {key.split(":")[1] for key, process in beats.items() if _exists(process)}
    return next((kind for kind in KINDS if kind in alive), None)


def after_write(ctx: Context, call: Call, result: Result) -> Result:
    """Said once a day at most. The page, which is itself running, says it under Watches."""
    if ctx.demo or ctx.origin == "web" or not _awaits_a_notice(call, result):
        return result
    if ctx.cache.get(TOLD) or (running := status(ctx)) in ("service", "cron"):
        return result
    ctx.cache.put(TOLD, True, DAY)
    remark = Span(ONLY_A_SESSION, "faint") if running else Span(NOTHING_RUNS, "warn")
    return result._replace(lines=[*result.lines, line(remark)])


def _awaits_a_notice(call: Call, result: Result) -> bool:
    skill, _, verb = call.action.partition(".")
    if verb not in ("add", "snooze") and not (verb == "edit" and TIMING & call.args.keys()):
        return False
    if skill == "watches":
        return any(watch["next_run"] for watch in result.data["watches"])
    if skill != "tasks":
        return False
    coming = [task for task in result.data["tasks"] if not task["overdue"] and not task["done"]]
    return verb == "snooze" or any(task["due"] or task["weather"] for task in coming)


def _key(kind: Kind) -> str:
    return f"runner:{kind}:{os.getpid()}"


def _exists(process: int) -> bool:
    """A runner that was killed leaves its beat behind. On Windows, signal 0 is not harmless."""
    if not process or os.name != "posix":
        return True
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
