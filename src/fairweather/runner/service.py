"""Starts `fairweather run` at login, under systemd, launchd or Task Scheduler."""

import os
import plistlib
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.folders import write_private

NAME = "fairweather"
ARGUMENTS = ("-P", "-m", "fairweather", "run", "--quiet")
INHERITED = (
    "TZ",
    "LANG",
    "LC_ALL",
    "LC_TIME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
)
CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE")  # the last is Apprise's
PROXIES = tuple(
    name
    for kind in ("http", "https", "all", "no")
    for name in (f"{kind}_proxy", f"{kind.upper()}_PROXY")
)
START_AGAIN_AFTER = 1.0  # seconds
USE_CRON = "Instead, have cron run `fairweather run --once --quiet` each minute."
REMEDIES = {"FAIRWEATHER_CALDAV_PASSWORD": "Save the password with `fairweather sync --login`."}
SET_FOR_IT = {
    "systemd": "Run `systemctl --user import-environment {name}` at each login, and install again.",
    "launchd": 'Run `launchctl setenv {name} "${name}"` at each login, and install again.',
    "Task Scheduler": "Set it for your account with `setx`, unless it already is.",
}

Command = tuple[str, ...]

UNIT = """\
[Unit]
Description=Fairweather reminders and watches

[ServiceManager]
ExecStart={command}
{variables}Restart=always
RestartSec=10

[Install]
WantedBy=default.target
"""

# A logon trigger for one's own account needs no administrator, but can be given only in XML.
TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Author">
      <UserId>{user}</UserId><LogonType>InteractiveToken</LogonType>
    </Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>255</Count></RestartOnFailure>
  </Settings>
  <Actions Context="Author">
    <Exec><Command>{program}</Command><Arguments>{arguments}</Arguments></Exec>
  </Actions>
</Task>
"""


class ServiceManager(NamedTuple):
    """How one system is told. Those in `halt` fail harmlessly if it is not running."""

    manager: str
    file: Path
    definition: str
    halt: tuple[Command, ...]
    start: tuple[Command, ...]
    forget: tuple[Command, ...] = ()
    encoding: str = "utf-8"
    variables: Mapping[str, str] | None = None  # None where it sees those of the account
    tries: int = 1  # at starting, after a halt


def service_for(ctx: Context, platform: str = sys.platform) -> ServiceManager:
    environ = ctx.wiring.environ
    if platform == "win32":
        return _task_scheduler(environ, ctx.folders.data)
    home = Path(environ.get("HOME") or Path.home())
    if platform == "darwin":
        return _launchd(home, _variables(ctx))
    return _systemd(Path(environ.get("XDG_CONFIG_HOME") or home / ".config"), _variables(ctx))


def install(ctx: Context, service: ServiceManager) -> None:
    """Installing again restarts it, as after an upgrade."""
    was_there = service.file.exists()
    write_private(service.file, service.definition)
    if service.encoding != "utf-8":
        service.file.write_text(service.definition, service.encoding)
    try:
        _run_all(ctx, service.halt if was_there else (), may_fail=True)
        for _ in range(service.tries - 1 if was_there else 0):
            with suppress(FairweatherError):
                return _run_all(ctx, service.start)
            time.sleep(START_AGAIN_AFTER)
        _run_all(ctx, service.start)
    except FairweatherError:
        if not was_there:
            service.file.unlink()
        raise


def uninstall(ctx: Context, service: ServiceManager) -> bool:
    """False if it was not installed."""
    if not service.file.exists():
        return False
    _run_all(ctx, service.halt + service.forget, may_fail=True)
    service.file.unlink()
    return True


def left_out(ctx: Context, service: ServiceManager) -> list[str]:
    """A sentence, with its remedy, for each variable of this shell that the service won't have."""
    environ, settings = ctx.wiring.environ, ctx.settings
    sentences, carried = [], service.variables or {}
    others = [
        name for name in environ if name.startswith("FAIRWEATHER_") and name != "FAIRWEATHER_DEBUG"
    ]
    for setting in ctx.registry.settings():
        others = [name for name in others if name != setting.variable]
        if setting.variable not in carried and settings.text(setting) != settings.stored(
            setting.name
        ):
            sentences.append(
                f"The service can't see {setting.name}, which is set only in this shell."
                f" Save it with `fairweather config set {setting.name}`."
            )
    for name in (*others, *CERTIFICATES, *PROXIES):
        if environ.get(name) and name not in carried:
            remedy = REMEDIES.get(name) or SET_FOR_IT[service.manager].format(name=name)
            sentences.append(f"The service is not given this shell's {name}. {remedy}")
    return sentences


def _variables(ctx: Context) -> dict[str, str]:
    """No secret, such as a proxy's password: anyone who can list the services can read these."""
    environ = ctx.wiring.environ
    plain = [setting.variable for setting in ctx.registry.settings() if not setting.secret]
    plain += [name for name in PROXIES if "@" not in environ.get(name, "")]
    variables = {name: environ[name] for name in (*INHERITED, *plain) if environ.get(name)}
    variables |= {
        name: os.path.abspath(environ[name]) for name in CERTIFICATES if environ.get(name)
    }
    if environ.get("FAIRWEATHER_DIR"):
        variables["FAIRWEATHER_DIR"] = str(ctx.folders.data)
    return variables


def _systemd(config: Path, variables: Mapping[str, str]) -> ServiceManager:
    def quoted(text: str) -> str:
        escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n"}
        return '"' + text.translate(str.maketrans(escapes)) + '"'

    unit = UNIT.format(
        command=" ".join([quoted(sys.executable), *ARGUMENTS]),
        variables="".join(f"Environment={quoted(f'{n}={v}')}\n" for n, v in variables.items()),
    )
    systemctl, name = ("systemctl", "--user"), f"{NAME}.service"
    return ServiceManager(
        "systemd",
        config / "systemd" / "user" / name,
        unit,
        halt=((*systemctl, "stop", name),),
        start=((*systemctl, "daemon-reload"), (*systemctl, "enable", "--now", name)),
        forget=((*systemctl, "disable", name),),
        variables=variables,
    )


def _launchd(home: Path, variables: Mapping[str, str]) -> ServiceManager:
    job = {
        "Label": NAME,
        "ProgramArguments": [sys.executable, *ARGUMENTS],
        "EnvironmentVariables": dict(variables),
        "RunAtLoad": True,
        "KeepAlive": True,
    }
    file, domain = home / "Library" / "LaunchAgents" / f"{NAME}.plist", f"gui/{os.getuid()}"
    return ServiceManager(
        "launchd",
        file,
        plistlib.dumps(job).decode(),
        halt=(("launchctl", "bootout", f"{domain}/{NAME}"),),
        start=(("launchctl", "bootstrap", domain, str(file)),),
        variables=variables,
        tries=15,  # bootstrap fails with error 5 until the old job has gone
    )


def _task_scheduler(environ: Mapping[str, str], folder: Path) -> ServiceManager:
    windowless = Path(sys.executable).with_name("pythonw.exe")
    user = "\\".join(filter(None, (environ.get("USERDOMAIN"), environ.get("USERNAME"))))
    task = TASK.format(
        user=escape(user),
        program=escape(str(windowless) if windowless.exists() else sys.executable),
        arguments=" ".join(ARGUMENTS),
    )
    file, named = folder / "service.xml", ("/TN", NAME)
    return ServiceManager(
        "Task Scheduler",
        file,
        task,
        halt=(("schtasks", "/End", *named),),
        start=(
            ("schtasks", "/Create", *named, "/XML", str(file), "/F"),
            ("schtasks", "/Run", *named),
        ),
        forget=(("schtasks", "/Delete", *named, "/F"),),
        encoding="utf-16",
    )


def _run_all(ctx: Context, commands: tuple[Command, ...], *, may_fail: bool = False) -> None:
    for command in commands:
        if (fault := _run(ctx, command)) and not may_fail:
            raise FairweatherError(f"{fault} {USE_CRON}")


def _run(ctx: Context, command: Command) -> str | None:
    try:
        done = subprocess.run(
            command,
            env=ctx.wiring.environ,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=30,
        )
    except FileNotFoundError:
        return f"This system has no {command[0]}."
    except subprocess.TimeoutExpired:
        return f"{command[0]} did not answer."
    said = " ".join((done.stderr or done.stdout).split()).rstrip(".")
    return (
        f"`{' '.join(command)}` failed: {said or 'it gave no reason'}." if done.returncode else None
    )
