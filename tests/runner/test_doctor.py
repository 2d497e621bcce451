import shutil
import sys

import pytest

from fairweather.app import BUILT_IN
from fairweather.core.registry import Registry
from fairweather.notices import heartbeat
from fairweather.runner.checkup import examine
from fairweather.runner.passes import Runner
from tests.watches import probe


@pytest.fixture
def life(life, phone):
    life.user.environ["FAIRWEATHER_NOTIFY"] = phone.url
    known = {setting.variable for setting in life.user.wiring.registry.settings()}
    for name in [name for name in life.user.environ if name.endswith("_URL") and name not in known]:
        del life.user.environ[name]
    life.user.do("tasks.add", title="something")
    return life


def shortcomings(life, **options):
    with life.user.context() as ctx:
        heartbeat.beat(ctx, "service")
        found = [check for check in examine(ctx, **options) if check.level != "ok"]
    assert all(check.remedy for check in found)
    assert "s3cret" not in str(found)
    return "\n".join(f"{check.area}: {check.text} {check.remedy}" for check in found)


def test_a_sound_setup_has_none(life, phone):
    assert shortcomings(life, send_test=True) == ""
    assert len(phone.texts) == 1


def test_settings(life):
    settings = life.user.wiring.folders.settings_file
    settings.write_text('unit = "metric"\nmorning = "whenever"')
    life.user.environ.update(FAIRWEATHER_PROVIDR="met", FAIRWEATHER_PLACE="")
    found = shortcomings(life)
    for words in ("mean units?", "not 'whenever'", "unset FAIRWEATHER_PROVIDR", "where you live"):
        assert words in found
    assert f"chmod 600 {settings}" in found or sys.platform == "win32"
    settings.write_text("units = metric")
    assert shortcomings(life).count("not valid TOML") == 1


def test_a_damaged_database(life):
    life.user.wiring.folders.database_file.write_bytes(b"not a database" * 100)
    assert shortcomings(life).count("is damaged") == 1


def test_missing_backups(life):
    life.clock.advance(days=5)
    life.user.do("tasks.add", title="more")
    assert shortcomings(life) == ""
    shutil.rmtree(life.user.wiring.folders.data / "backups")
    assert "There is no backup" in shortcomings(life)


def test_providers_watches_and_delivery(life, standin, phone):
    standin.scenario(faults={"open-meteo": "429", "met": "500"})
    phone.refuses = lambda message: True
    life.user.environ["FAIRWEATHER_NOTIFY"] += " nosuch://s3cret"
    life.watch("weather.get", when="every hour")
    life.through(3, hours=1)
    found = shortcomings(life)
    for words in (
        "quota is used up",
        "MET Norway",
        "w1 (the weather) is failing",
        "1 (json)",
        "2 (nosuch)",
    ):
        assert words in found


def test_a_failing_chore(life):
    Runner(life.user.wiring._replace(chores=(probe.broken_chore,))).run_once()
    assert "broken_chore" in shortcomings(life)
    life.at()
    assert shortcomings(life) == ""


def test_plugins_and_a_model_without_its_extra(life, monkeypatch):
    class Broken:
        def skills(self):
            return []

        def faults(self):
            return ["The plugin tides could not be loaded."]

    life.user.wiring = life.user.wiring._replace(registry=Registry(BUILT_IN, Broken()))
    life.user.environ["FAIRWEATHER_MODEL"] = "ollama:small"
    monkeypatch.setitem(sys.modules, "pydantic_ai", None)
    found = shortcomings(life)
    assert "plugin tides" in found
    assert "llm extra" in found


def test_the_command_fails_only_for_a_problem(fw):
    reply = fw.json("doctor")
    runner = next(check for check in reply["data"]["checks"] if check["area"] == "Runner")
    assert reply["ok"]
    assert "fairweather service install" in runner["remedy"]
    done = fw("doctor", FAIRWEATHER_UNITS="furlongs")
    assert (done.returncode, "furlongs" in done.stdout) == (1, True)
