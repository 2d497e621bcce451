"""Wires the parts together. Names are strings so that a request imports only what it uses."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from fairweather.core.clock import Clock
from fairweather.core.context import Advisor, Context, Wiring
from fairweather.core.folders import Folders
from fairweather.core.plugins import InstalledPlugins
from fairweather.core.registry import Registry
from fairweather.core.settings import PLACE, UNITS, Settings

PERSONAL = "fairweather.personal.manifest:SKILL"
MANIFESTS = {
    "tasks": "fairweather.tasks.manifest:SKILL",
    "weather": "fairweather.weather.manifest:SKILL",
    "travel": "fairweather.travel.manifest:SKILL",
    "planner": "fairweather.planner.manifest:SKILL",
    "watches": "fairweather.watches.manifest:SKILL",
    "inbox": "fairweather.watches.manifest:SKILL",
    "settings": PERSONAL,
    "learned": PERSONAL,
    "history": PERSONAL,
    "help": PERSONAL,
    "sync": "fairweather.tasks.sync.manifest:SKILL",
    "peers": "fairweather.agent.peers.manifest:SKILL",
    "model": "fairweather.agent.llm.manifest:SKILL",
}
AFTER_WRITE: tuple[str, ...] = (
    "fairweather.planner.hook:after_write",
    "fairweather.watches.heartbeat:after_write",
)
CHORES: tuple[str, ...] = (
    "fairweather.tasks.sync.chore:sync_when_due",
    "fairweather.planner.chore:keep_plans_fresh",
)
CONVERSIONS: tuple[tuple[int, str], ...] = ()
DEMO_HOME = "London"


def wire(environ: Mapping[str, str], clock: Clock | None = None, *, demo: bool = False) -> Wiring:
    folders = Folders.find(environ)
    plugins = InstalledPlugins(folders.cache / "plugins.json", Registry(MANIFESTS))
    registry = Registry(MANIFESTS, plugins)
    return Wiring(
        folders,
        environ,
        clock or Clock(),
        registry,
        AFTER_WRITE,
        CHORES,
        CONVERSIONS,
        _advisor,
        demo,
    )


@contextmanager
def wire_demo(environ: Mapping[str, str], clock: Clock | None = None) -> Iterator[Wiring]:
    """A throwaway folder with the user's home and units, but none of their keys or addresses."""
    from tempfile import TemporaryDirectory

    real = Settings(Folders.find(environ).settings_file, environ)
    own = ("FAIRWEATHER_", "OPENWEATHERMAP_")
    bare = {name: value for name, value in environ.items() if not name.startswith(own)}
    with TemporaryDirectory(prefix="fairweather-demo-", ignore_cleanup_errors=True) as folder:
        settings = Settings(Folders.within(Path(folder)).settings_file, bare)
        settings.set(PLACE, real.get(PLACE) or DEMO_HOME)
        settings.set(UNITS, real.get(UNITS))
        yield wire(bare | {"FAIRWEATHER_DIR": folder}, clock, demo=True)


def _advisor(ctx: Context) -> Advisor | None:
    from fairweather.agent.llm.manifest import MODEL

    if ctx.demo or ctx.read_only or not ctx.settings.text(MODEL):
        return None
    from fairweather.agent.llm.model import Model

    return Model(ctx)
