import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from fairweather.agent.llm.exchange import ToolUse
from fairweather.agent.llm.tools import Toolbox as ModelTools
from fairweather.core.errors import FairweatherError
from fairweather.interfaces.mcp.toolbox import Toolbox
from fairweather.runner.passes import Runner
from tests.support.needs import ROOT, program
from tests.support.plugins import install
from tests.support.services import serving
from tests.support.users import User


@pytest.fixture
def site(tmp_path, monkeypatch):
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield folder
    forget_modules(folder)


def forget_modules(site):
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(site)):
            del sys.modules[name]


def restarted(user, site):
    forget_modules(site)
    return User(user.environ, user.clock)


@pytest.mark.slow
def test_the_example_in_the_docs_installs_and_runs(user, fw, site, tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/plugins.md").read_text(), re.S))
    package = tmp_path / "fairweather-dice/src/fairweather_dice"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text(blocks["python"])
    (package.parents[1] / "pyproject.toml").write_text(blocks["toml"])
    options = ["--offline", "--no-cache", "--python", sys.executable, "--target", site]
    subprocess.run([program("uv"), "pip", "install", *options, package.parents[1]], check=True)

    faces = fw.json("roll 3 dice", PYTHONPATH=str(site))["data"]["faces"]
    assert len(faces) == 3
    assert fw("config", "set", "dice_sides", "2", PYTHONPATH=str(site)).returncode == 0
    assert set(user.say("roll 20 dice").data["faces"]) <= {1, 2}
    assert "roll 2 dice" in user.say("help").text
    assert Toolbox(user.wiring, read_only=True).call("dice_roll", {}).structured_content["faces"]
    assert user.say("every morning roll a die").action == "watches.add"
    user.clock.advance(days=1)
    Runner(user.wiring).run_once()
    assert "You rolled" in user.say("inbox").text


def test_a_plugin_is_among_the_model_s_tools(user, site):
    install(site, "echo_plugin")
    with serving(lambda _: (400, {})) as model:
        user.environ |= {"FAIRWEATHER_MODEL": "openai:any", "FAIRWEATHER_MODEL_URL": model.url}
        user.ask("frobnicate the wibble?")
    assert "echo_say" in [tool["function"]["name"] for tool in model.log[0].body["tools"]]


def test_a_number_that_the_model_read_does_not_reach_a_plugin(user, site):
    counting = with_action("args=TypedDict('A', {'n': int}), phrases=()")
    install(site, "echo_plugin", more=counting)
    with user.context() as ctx:
        tools = ModelTools(ctx, "count to 500")
        for n in (3, 500):
            assert tools.call_for(ToolUse("echo_say", {"n": n}), has_read=True).args == {"n": n}
        with pytest.raises(FairweatherError, match="did not write"):
            tools.call_for(ToolUse("echo_say", {"n": 4417}), has_read=True)


def test_a_damaged_package_hides_no_plugin(user, site):
    install(site, "echo_plugin")
    install(site, "damaged", name="other")
    (site / "damaged-1.0.dist-info/entry_points.txt").write_bytes(b"[a]\n\xff no value\n")
    assert user.say("parrot hello").text == "hello"


def test_a_plain_request_imports_no_plugin(fw, site):
    install(site, "echo_plugin")
    script = "import sys; from fairweather.interfaces.cli import main; main(); print(*sys.modules)"

    def imported(*words):
        environ = fw.environ | {"PYTHONPATH": str(site)}
        output = subprocess.check_output([sys.executable, "-c", script, *words], env=environ)
        return {"echo_plugin", "fairweather.extras", "importlib.metadata"} & set(
            output.decode().split()
        )

    assert imported("add call Mom tomorrow") == set()
    assert "importlib.metadata" in imported("parse", "weather in Paris")  # builds the index
    imported("parse", "weather in Paris")  # again, if the plugin's bytecode changed its folder
    assert imported("parse", "parrot hello") == set()
    assert imported("parrot hello") == {"echo_plugin"}


def test_installing_editing_and_removing_are_noticed(user, site):
    user.say("view")
    assert user.ask("parrot hello").action != "echo.say"
    install(site, "echo_plugin")
    assert user.say("parrot hello").text == "hello"
    install(site, "echo_plugin", phrase="mimic")
    user = restarted(user, site)
    assert user.say("mimic hello").text == "hello"
    shutil.rmtree(site / "echo_plugin-1.0.dist-info")
    os.utime(site, (0, 0))  # a folder's time is coarser than these steps
    assert user.ask("mimic hello").action != "echo.say"


def test_an_upgrade_under_a_running_process_does_not_spoil_the_index(user, site):
    install(site, "echo_plugin")
    user.say("view")
    user.say("parrot hello")
    install(site, "echo_plugin", phrase="mimic")
    (site / "echo_plugin-1.0.dist-info").rename(site / "echo_plugin-2.0.dist-info")
    user.say("parrot hello")
    assert restarted(user, site).say("mimic hello").text == "hello"


@pytest.mark.parametrize("damage", ["", "[1]", '{"a": 1}', "\0{"])
def test_a_damaged_index_is_rebuilt(user, site, damage):
    install(site, "echo_plugin")
    user.say("view")
    (index := user.wiring.folders.cache / "plugins.json").write_text(damage)
    user.say("parrot hello")
    assert "echo.say" in str(json.loads(index.read_text()))


def with_action(change):
    return f"SKILL = SKILL._replace(actions=(SAY._replace({change}),))"


def with_setting(name):
    return f"SKILL = SKILL._replace(settings=(Setting('{name}', '', str, ''),))"


@pytest.mark.parametrize(
    ("plugin", "cause"),
    [
        ({"more": "import absent_library"}, "No module named 'absent_library'"),
        ({"more": "def ("}, "SyntaxError"),
        ({"more": "raise SystemExit(3)"}, "SystemExit"),
        ({"more": "SKILL = 7"}, "not a Skill"),
        ({"more": "SKILL = SKILL._replace(actions=SAY)"}, "not a tuple of Action"),
        ({"name": "tasks"}, "Fairweather has the skill 'tasks'"),
        ({"name": "inbox"}, "Fairweather has the skill 'inbox'"),
        ({"name": "jokes"}, "the plugin 'jokes' has the skill 'jokes'"),
        ({"more": with_setting("notify")}, "Fairweather has the setting 'notify'"),
        ({"more": with_setting("omdb_api_key")}, "the plugin 'films' has the setting"),
        ({"more": with_action("name='tasks.add'")}, "not named like echo.verb"),
        ({"more": with_action("effect='peek'")}, "effect"),
        ({"more": with_action("handler=say")}, "module:function"),
        ({"more": with_action("phrases='parrot'")}, "phrases"),
        ({"more": with_action("phrases=('parrot {it}',)")}, "{it}"),
        ({"more": with_action("phrases=('parrot',)")}, "no slot for 'words'"),
        ({"more": with_action("args=TypedDict('A', {'words': bytes})")}, "JSON values"),
    ],
)
def test_a_broken_plugin_is_reported_and_skipped(user, site, plugin, cause):
    install(site, "a_broken", **plugin)
    install(site, "sound", name="sound", phrase="mimic")
    assert user.say("mimic hello").text == "hello"
    assert not user.ask("parrot hello").ok
    fault = user.say("help").text.splitlines()[-1]
    assert fault.startswith("The plugin 'a_broken' was skipped: ")
    assert cause in fault


def test_a_broken_plugin_is_not_tried_again_until_it_is_mended(user, site, capsys):
    install(site, "echo_plugin", more="print('loading'); 1 / 0")
    user.say("view")
    user.ask("parrot hello")
    restarted(user, site).ask("parrot hello")
    assert capsys.readouterr() == ("", "loading\n")
    install(site, "echo_plugin")
    assert restarted(user, site).say("parrot hello").text == "hello"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise ValueError('the key is hunter2')", "failed with ValueError"),
        ("raise SystemExit", "failed with SystemExit"),
        ("return 'hello'", "did not return a Result"),
        ("return Result({'words': 3}, [])", "'words' must be text"),
        ("return Result({'words': {1}}, [])", "did not declare"),
        ("return Result(args, [3])", "failed with TypeError"),
    ],
)
def test_a_failing_handler_fails_one_request(user, site, body, cause):
    install(site, "echo_plugin", body=body)
    error = user.ask("parrot hello").error
    assert "echo.say" in error
    assert cause in error
    assert "hunter2" not in error
    user.say("add carry on")


def test_a_plugin_s_lines_cannot_redraw_the_terminal(user, site):
    install(site, "echo_plugin", body="return Result(args, [(Span('a\\x1b[2Jb'),)])")
    assert user.say("parrot hello").text == "a[2Jb"
