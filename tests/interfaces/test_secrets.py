"""A secret reaches no model, file or output but the settings, however it is typed."""

import json
import os
import subprocess

import pytest

from fairweather.agent.secrecy import REFUSAL
from fairweather.interfaces.mcp.toolbox import Toolbox
from fairweather.interfaces.web.conversation import Conversation, Screen
from tests.agent.llm.scripted import ScriptedModel
from tests.interfaces.test_terminal import Terminal
from tests.support.users import COMMAND, titles

KEYS = ["9f3ab12c", "SECRETVALUE", "hunter22"]
WORDINGS = [
    "config set omdb_api_key {}",
    "Config Set OMDB_API_KEY {}",
    "config omdb_api_key {}",
    "confg set omdb_api_key {}",
    "config set notify json://127.0.0.1:9/{}",
    "set omdb_api_key to {}",
    "set my omdb api key to {}",
    "my OpenWeatherMap key is {}",
    "use {} as my newsapi key",
    "remember my api key {}",
    "add my omdb key {}",
    "here's the token for the work peer: {}",
    "export FAIRWEATHER_MODEL_KEY={}",
    "OPENAI_API_KEY={}",
    "my caldav password is {}",
    "my password is {}",
    "the key is {}",
    "sync --password {}",
    "send my notifications to tgram://{}/1234",
    "ntfys://127.0.0.1:9/{}",
    "my calendar is https://127.0.0.1:9/{}/basic.ics",
]


@pytest.fixture
def model(environ):
    with ScriptedModel() as server:
        environ["FAIRWEATHER_MODEL"] = "openai:scripted"
        environ["FAIRWEATHER_MODEL_URL"] = f"{server.url}/v1"
        yield server


def files_holding(secret, tmp_path):
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    return [path.name for path in files if secret.encode() in path.read_bytes()]


@pytest.mark.parametrize("key", KEYS)
def test_the_page_and_mcp_refuse_it_and_keep_nothing(model, user, tmp_path, key):
    page, tools = Conversation(user.wiring), Toolbox(user.wiring, read_only=False)
    for text in (wording.format(key) for wording in WORDINGS):
        exchange, result = page.ask(text, Screen()), tools.call("ask", {"text": text})
        assert (text, exchange.reply.error, result.is_error) == (text, REFUSAL, True)
        assert key not in f"{exchange.said} {result} {exchange.speaker.agent.memory.to_json()}"
    assert (model.requests, files_holding(key, tmp_path)) == ([], [])


def test_a_piped_conversation_saves_it_as_a_setting_and_nowhere_else(model, fw, tmp_path):
    run = fw(input="".join(wording.format(KEYS[0]) + "\n" for wording in WORDINGS))
    assert "The setting omdb_api_key is saved." in run.stdout
    assert KEYS[0] not in run.stdout + run.stderr
    assert (model.requests, files_holding(KEYS[0], tmp_path)) == ([], ["settings.toml"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "wording",
    [
        *WORDINGS,
        "config set {} omdb_api_key",
        "config set omdb_api_key -{}",
        "parse add omdb key {}",
    ],
)
def test_one_shot_commands_neither_repeat_nor_remember_it(model, fw, tmp_path, wording):
    run = fw(*wording.format(KEYS[0]).split())
    assert KEYS[0] not in run.stdout + run.stderr
    assert model.requests == []
    assert files_holding(KEYS[0], tmp_path) in ([], ["settings.toml"])


def test_the_prompt_keeps_it_out_of_its_history(model, fw, tmp_path):
    terminal = Terminal([COMMAND], fw.environ)
    for text in ("config set omdb_api_key SECRETVALUE", "my password is hunter22", "view", "quit"):
        terminal.type(f"{text}\r")
    assert terminal.process.wait(60) == 0
    assert files_holding("SECRETVALUE", tmp_path) == ["settings.toml"]
    assert (model.requests, files_holding("hunter22", tmp_path)) == ([], [])
    assert "history.txt" in files_holding("+view", tmp_path)


def test_a_saved_secret_is_known_without_any_cue(user):
    user.environ["FAIRWEATHER_OMDB_API_KEY"] = "QWERTYUI"
    assert user.ask("add QWERTYUI").error == REFUSAL


@pytest.mark.parametrize(
    "title",
    [
        "get a spare key cut",
        "renew the omdb api key",
        "send the api key to Sam",
        "change the wifi password",
        "gate code is 4a7b9c2d",
        "buy a secret santa gift",
        "read obsidian://open?vault=notes",
        "configure the router",
    ],
)
def test_the_users_own_tasks_are_still_taken(user, title):
    assert titles(user.say(f"add {title} tomorrow at 10:30am")) == [title]


def test_subcommands_run_in_a_conversation_and_sentences_stay_sentences(fw):
    said = "add\ndoctor\nfw config set provider met\nconfig get provider\nweb\nview\n"
    replies = [json.loads(text) for text in fw("--json", input=said).stdout.splitlines()]
    assert [reply["action"] for reply in replies[1:]] == [
        *("tasks.add", "config", "config", None, "tasks.list")
    ]
    assert (replies[3]["text"], "from a shell" in replies[4]["error"]) == ("met", True)


def test_a_value_left_out_in_a_pipe_is_the_next_line(fw, tmp_path):
    run = fw(input="config set omdb_api_key\nplainword\nview\n")
    assert (run.returncode, files_holding("plainword", tmp_path)) == (0, ["settings.toml"])


@pytest.mark.parametrize("words", [[], ["parse"], ["mcp"], ["config", "set", "notify"]])
def test_an_endless_line_is_refused(fw, words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with fw.start(*words, **pipes) as process:
        with pytest.raises(BrokenPipeError):
            for _ in range(100):
                os.write(process.stdin.fileno(), b"x" * 2**20)
        assert (process.wait(60), "over the limit" in process.stderr.read()) == (1, True)
