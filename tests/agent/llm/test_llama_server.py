"""The wire, against a real llama-server. It proves the protocol, not the model's quality."""

import os
import socket
import subprocess
import time
from pathlib import Path
from typing import Literal, TypedDict

import httpx2
import pytest

from fairweather.agent.llm.exchange import Prompt, Tool
from fairweather.agent.llm.model import Model
from fairweather.core.shapes import json_schema
from tests.agent.llm.test_errands import UNREAD
from tests.support.needs import need, program
from tests.support.users import stored_titles

pytestmark = pytest.mark.model

KEY = "llama-key"


class Verdict(TypedDict):
    feels: Literal["hot", "cold"]


@pytest.fixture(scope="module")
def llama_url():
    weights = os.environ.get("LLAMA_GGUF", "")
    need(Path(weights).is_file(), "needs LLAMA_GGUF to name a model file (see docs/llm.md)")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} -c 8192 -np 1 -t 1 -n 120 --temp 0"
    command = [program("llama-server"), "-m", weights, *options.split(), "--jinja", "--no-webui"]
    if template := os.environ.get("LLAMA_TEMPLATE"):
        command += ["--chat-template-file", template]
    with subprocess.Popen([*command, "--offline"]) as server:
        try:
            wait_until_ready(url := f"http://127.0.0.1:{port}", server)
            yield f"{url}/v1"
        finally:
            server.kill()


def wait_until_ready(url, server):
    for _ in range(600):
        assert server.poll() is None, "llama-server stopped"
        try:
            if httpx2.get(f"{url}/health").is_success:
                return
        except httpx2.TransportError:
            pass
        time.sleep(0.2)
    pytest.fail("llama-server did not start")


@pytest.fixture
def owner(user, llama_url):
    settings = {"": "openai:smol", "_URL": llama_url, "_KEY": KEY, "_SECONDS": "900"}
    user.environ |= {f"FAIRWEATHER_MODEL{name}": value for name, value in settings.items()}
    return user


def test_advice_fits_its_schema_and_is_counted(owner):
    with owner.context() as ctx:
        answer = ctx.advisor.advise("Say how it feels.", {"weather": "snow"}, Verdict)
        assert answer["feels"] in ("hot", "cold")
        assert 50 < ctx.db.execute("SELECT tokens FROM model_tokens").fetchone()[0] < 2000


def test_a_tool_call_and_its_result_make_the_round_trip(owner):
    tools = [Tool("report", "Report how it feels", json_schema(Verdict, closed=True))]
    prompt = Prompt("Use the tool.", "It is snowing.", tools)
    with owner.context() as ctx:
        model = Model(ctx)
        first = model.take_turn(prompt._replace(must_use_tool=True))
        assert first.uses[0].tool == "report"
        second = model.take_turn(prompt._replace(history=[(first, ["Noted."] * len(first.uses))]))
    assert second.tokens > first.tokens


def test_it_takes_every_tool_and_changes_nothing_unasked(owner):
    reply = owner.ask(UNREAD)
    assert "model" in reply.data or "model_steps" in reply.error, reply.text
    assert stored_titles(owner) == []


def test_a_wrong_key_is_named(owner):
    owner.environ["FAIRWEATHER_MODEL_KEY"] = "wrong"
    assert "refused the key" in owner.ask(UNREAD).error
