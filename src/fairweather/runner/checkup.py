"""What `doctor` looks at. It reads what was recorded, and calls no weather service."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from importlib.util import find_spec
from typing import Literal, NamedTuple

from fairweather.core.clock import to_stamp
from fairweather.core.context import Context
from fairweather.core.errors import DamagedDatabase, FairweatherError
from fairweather.core.pool import outcome_of
from fairweather.core.replies import counted, listed
from fairweather.core.settings import PLACE
from fairweather.core.storage.backups import backup_folder
from fairweather.core.storage.database import is_writable, lacks_room
from fairweather.language.time.wording import describe_moment
from fairweather.notices import channels, delivery, heartbeat, push
from fairweather.notices.manifest import NOTIFY
from fairweather.places.resolve import home
from fairweather.runner.passes import FAULTS_KEY
from fairweather.watches import store
from fairweather.watches.subjects import describe

Level = Literal["ok", "warning", "problem"]
Remark = tuple[Level, str, str]  # how bad, what, and the remedy

RESTORE = "`fairweather restore` lists the backups and brings one back."
MEND = "Mend that, and run `fairweather doctor`."
SET_NOTIFY = "`fairweather config set notify`"
INSTALL = f"{heartbeat.FIX} starts it now and at each login."
ALLOW_ON_MACOS = (
    "macOS does not tell me whether it shows them. If `fairweather doctor --notify` shows nothing,"
    ' run `display notification "hello"` in Script Editor, and allow Script Editor in System'
    " Settings > Notifications."
)
HOW_IT_RUNS = {"service": "It is running.", "cron": "`run --once` is being run regularly."}


class Check(NamedTuple):
    area: str
    level: Level
    text: str
    remedy: str


def examine(ctx: Context, *, send_test: bool = False) -> list[Check]:
    """One area that can't be examined hides no other. A cause is named once."""
    areas: dict[str, Callable[[Context], Iterator[Remark]]] = {
        "Settings": _settings,
        "Database": _database,
        "Privacy": _privacy,
        "Backups": _backups,
        "Home": _home,
        "Runner": _runner,
        "Services": _services,
        "Delivery": partial(_delivery, send_test=send_test),
        "Watches": _watches,
        "Plugins": _plugins,
        "Model": _model,
    }
    checks: dict[str, Check] = {}
    for area, look in areas.items():
        remarks = outcome_of(ctx, partial(_all_of, look))
        if isinstance(remarks, FairweatherError):
            remedy = RESTORE if isinstance(remarks, DamagedDatabase) else MEND
            remarks = [("problem", str(remarks), remedy)]
        for level, text, remedy in remarks:
            checks.setdefault(text, Check(area, level, text, remedy))
    return list(checks.values())


def _all_of(look: Callable[[Context], Iterator[Remark]], ctx: Context) -> list[Remark]:
    return list(look(ctx))


def _settings(ctx: Context) -> Iterator[Remark]:
    remarks: list[Remark] = []
    variables = [name for name in ctx.wiring.environ if name.startswith("FAIRWEATHER_")]
    sources = dict.fromkeys(ctx.settings.file, f"Correct or delete it in {ctx.settings.path}")
    for variable in sorted(set(variables) - {"FAIRWEATHER_DIR", "FAIRWEATHER_DEBUG"}):
        sources[variable.removeprefix("FAIRWEATHER_").lower()] = f"Correct or unset {variable}."
    for name, remedy in sources.items():
        level: Level = "warning"
        try:
            setting, level = ctx.registry.setting(name), "problem"
            ctx.settings.get(setting)
        except FairweatherError as error:
            remarks.append((level, str(error), remedy))
    yield from remarks or [("ok", f"They are valid. The time zone is {ctx.clock.zone}.", "")]


def _database(ctx: Context) -> Iterator[Remark]:
    file = ctx.folders.database_file
    if (verdict := ctx.db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        yield "problem", f"{file} is damaged: {verdict}.", RESTORE
    elif not is_writable(file):
        yield "problem", f"{file} can't be written.", "Make it and its folder yours and writable."
    elif lacks_room(file):
        text = f"The disk that holds {file} is full. Your tasks are sound and can be read."
        yield "problem", text, "Free some space on it, so that changes and backups can be saved."
    else:
        yield "ok", f"{file} is sound.", ""


def _privacy(ctx: Context) -> Iterator[Remark]:
    if os.name != "posix":
        return
    folders = ctx.folders
    files = [folders.settings_file, folders.database_file, folders.cache_file]
    files += backup_folder(folders.database_file).glob("*.db")
    if exposed := [str(file) for file in files if file.exists() and file.stat().st_mode & 0o077]:
        text = f"{counted(len(exposed), 'file')} may be open to other users."
        yield "warning", text, f"Run `chmod 600 {shlex.join(exposed)}`."
    else:
        yield "ok", "Only you can read your files.", ""


def _backups(ctx: Context) -> Iterator[Remark]:
    """A day's copy is made before its first change, so the last day of changes must have one."""
    folder = backup_folder(ctx.folders.database_file)
    latest = max((file.stem for file in folder.glob("????-??-??.db")), default=None)
    first, last = ctx.db.execute("SELECT min(at), max(at) FROM requests").fetchone()
    day_before = last and to_stamp(datetime.fromisoformat(last) - timedelta(days=1))[:10]
    if last and (latest or first[:10]) < day_before:
        text = f"The last backup is from {latest}." if latest else "There is no backup."
        yield "warning", text, f"Check that {folder} can be written and that its disk has room."
    else:
        yield "ok", f"The last is from {latest}." if latest else "None is needed yet.", ""


def _home(ctx: Context) -> Iterator[Remark]:
    remedy = "Say where, as in `fairweather I live in Leeds`."
    if not ctx.settings.get(PLACE):
        yield "warning", "I don't know where you live.", remedy
        return
    try:
        yield "ok", f"{home(ctx).full_name}.", ""
    except FairweatherError as error:
        yield "problem", str(error), remedy


def _runner(ctx: Context) -> Iterator[Remark]:
    kind = heartbeat.status(ctx)
    if kind in HOW_IT_RUNS:
        yield "ok", HOW_IT_RUNS[kind], ""
    elif kind:
        yield "warning", "It runs only while a conversation or the page is open.", INSTALL
    else:
        yield "warning", "Nothing is running, so no reminder or watch will reach you.", INSTALL
    for fault in ctx.cache.get(FAULTS_KEY) or ():
        yield "problem", fault, "Mend that; `fairweather run --once` then tries again."


def _services(ctx: Context) -> Iterator[Remark]:
    failing, now = ctx.http.all_failing(), ctx.clock.now()
    for service, reason, status, failures, retry_at, _ in failing:
        retry = datetime.fromtimestamp(retry_at, ctx.clock.zone)
        then = f"from {describe_moment(retry, now)}" if retry > now else "when next needed"
        remedy = {
            401: "Check its key with `fairweather config`. A new key can take two hours to work.",
            403: "Check its key and address in `fairweather config`.",
            429: "Make watches less frequent, or choose another with the setting provider.",
        }.get(status or 0, "Check your connection, and its address in `fairweather config`.")
        if "contact" in reason:
            remedy = "`fairweather config set contact` takes effect at once."
        text = f"{service} {reason} ({counted(failures, 'time')} in a row)."
        yield "warning", f"{text} The runner will try it again {then}.", remedy
    if not failing:
        yield "ok", "No outside service is failing.", ""


def _delivery(ctx: Context, send_test: bool) -> Iterator[Remark]:
    faults = {}
    for channel in (found := channels.channels(ctx)):
        if (record := delivery.record_of(ctx, channel)) and record.failures:
            faults[channel.name] = f"{record.error} ({counted(record.failures, 'try', 'tries')})"
    for number, url in enumerate(ctx.settings.get(NOTIFY), 1):
        if not push.is_accepted(url):
            faults[channels.name_of(number, url)] = push.NOT_AN_ADDRESS
    if send_test:
        faults = {name: error for name, error in delivery.send_test(ctx) if error}
    for name, fault in faults.items():
        remedy = f"Correct it with {SET_NOTIFY}; `fairweather doctor --notify` tests it."
        if name == channels.DESKTOP_NAME:
            remedy = "Start a notification service, or `fairweather config set desktop off`."
        yield "problem", f"Notices don't reach {name}. {fault}", remedy
    if working := [channel.name for channel in found if channel.name not in faults]:
        yield "ok", f"{'A test went' if send_test else 'Notices go'} to {listed(working)}.", ""
    if sys.platform == "darwin" and channels.DESKTOP_NAME in working:
        yield "ok", ALLOW_ON_MACOS, ""
    if not found:
        yield "warning", "Notices go only to the inbox.", f"{SET_NOTIFY} takes an Apprise URL."


def _watches(ctx: Context) -> Iterator[Remark]:
    watches = [watch for watch in store.current(ctx) if not watch.paused]
    failing = [watch for watch in watches if watch.run.failures]
    for watch in failing:
        level: Level = "problem" if watch.run.failures >= store.KEPT_FAILING else "warning"
        text = f"{watch.name} ({describe(ctx, watch)}) is failing. {watch.run.error}"
        yield level, text, f"It retries by itself. `fairweather stop watch {watch.name}` ends it."
    if not failing:
        yield "ok", f"{counted(len(watches), 'watch', 'watches')} set, and none failing.", ""


def _plugins(ctx: Context) -> Iterator[Remark]:
    if plugins := ctx.registry.plugins:
        plugins.skills()
        for fault in plugins.faults():
            yield "problem", fault, "Upgrade or uninstall the package that holds it."


def _model(ctx: Context) -> Iterator[Remark]:
    model = ctx.wiring.environ.get("FAIRWEATHER_MODEL") or ctx.settings.stored("model")
    if model and not find_spec("pydantic_ai"):
        remedy = "Install Fairweather with its llm extra, or `fairweather config unset model`."
        yield "problem", "A model is set, but the llm extra is not installed.", remedy
