"""`fairweather config`: show and change settings. A secret is never shown back."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from fairweather.agent.loop import Agent
from fairweather.core.calls import Call
from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.core.replies import Line, Reply, Span, line
from fairweather.core.settings import Setting
from fairweather.interfaces.terminal.lines import read_line
from fairweather.interfaces.terminal.output import show
from fairweather.interfaces.terminal.requests import one_shot_agent
from fairweather.personal.preferences import faults

HIDDEN = "(set, not shown)"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("verb", nargs="?", choices=["list", "get", "set", "unset", "path"])
    parser.add_argument("name", nargs="?", help="the setting")
    parser.add_argument("value", nargs="*", help="left out, it is read from standard input")


def run(wiring: Wiring, options: Namespace) -> int:
    with Context(wiring, "terminal") as ctx:
        reply = _answer(ctx, one_shot_agent(wiring), options)
    if options.verb in ("get", "path") and not options.json:
        print(reply.text, flush=True)  # a script reads this, so it is never wrapped
    else:
        show(reply, options.json)
    return reply.status


def _answer(ctx: Context, agent: Agent, options: Namespace) -> Reply:
    if options.verb in (None, "list"):
        return _reply(ctx, ctx.registry.settings(), _listing(ctx))
    if options.verb == "path":
        path = str(ctx.folders.settings_file)
        return Reply(0, "config", {"path": path}, [line(path)])
    if not options.name:
        raise NotUnderstood(f"Name the setting: `fairweather config {options.verb} units`.")
    name, _, joined = options.name.partition("=")
    setting = _setting(ctx, name)
    if options.verb == "get":
        return _reply(ctx, [setting], [line(_shown(ctx, setting) or "")])
    text = None
    if options.verb == "set":
        given = " ".join(filter(None, [joined, *options.value])).removeprefix("= ")
        setting.refuse_blank(text := given or _read_value(setting))
    if setting.personal:
        return agent.run(Call("settings.set", {"name": setting.name, "value": text or ""}))
    ctx.settings.set(setting, text or None)
    lines = [line(f"The setting {setting.name} is {'saved' if text else 'unset'}.")]
    return _reply(ctx, [setting], lines + ctx.settings.override_warning(setting))


def _setting(ctx: Context, name: str) -> Setting[Any]:
    try:
        return ctx.registry.setting(name)
    except FairweatherError:
        if name.islower() and name.replace("_", "").replace("-", "").isalpha():
            raise
        # It may be a key, typed where the name belongs.
        raise FairweatherError("That is no setting. `fairweather config` lists them.") from None


def _read_value(setting: Setting[Any]) -> str:
    """So that a key need not stand in the shell's history."""
    if sys.stdin.isatty() and setting.secret:
        from getpass import getpass

        text = getpass(f"{setting.name}: ")
    else:
        text = "" if sys.stdin.isatty() else read_line(sys.stdin)
    if not text.strip():
        raise NotUnderstood(f"Give a value: `fairweather config set {setting.name} VALUE`.")
    return text.strip()


def _listing(ctx: Context) -> list[Line]:
    lines = []
    for setting in ctx.registry.settings():
        value = _shown(ctx, setting)
        variable = ctx.settings.overriding_variable(setting)
        source = Span(f"  (from {variable})" if variable else "", "faint")
        lines.append(line(Span(setting.name, "strong"), f" = {value}" if value else "", source))
        lines.append(line("    ", Span(setting.summary, "faint")))
    lines += faults(ctx, ctx.registry.settings())
    known = {setting.name for setting in ctx.registry.settings()}
    for name in sorted(ctx.settings.file.keys() - known):
        lines.append(line(Span(f"The file's '{name}' is not a setting, and is ignored.", "warn")))
    how = (
        f"`fairweather config set NAME VALUE` changes one. The file is {ctx.folders.settings_file}"
    )
    return [*lines, line(), line(how)]


def _shown(ctx: Context, setting: Setting[Any]) -> str | None:
    text = ctx.settings.text(setting)
    if text:
        return HIDDEN if setting.secret else text
    return setting.default if isinstance(setting.default, str) else None


def _reply(ctx: Context, settings: list[Setting[Any]], lines: list[Line]) -> Reply:
    return Reply(
        0, "config", {"settings": {each.name: _shown(ctx, each) for each in settings}}, lines
    )
