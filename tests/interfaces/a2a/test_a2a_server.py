import asyncio
import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

import httpx2
import pytest
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_message_text, new_text_message
from a2a.types import Role, SendMessageRequest

from fairweather.interfaces.a2a.server import build_app
from fairweather.interfaces.loopback import listen, quiet_server
from tests.support.peers import said, scripted_peer
from tests.support.services import serving
from tests.support.users import Shell, environment

TOKEN = "a-token-for-these-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def serve(user):
    """Serve the user's agent in this process, and give its address."""
    with ExitStack() as stack:

        def start(read_only=True):
            listener = stack.enter_context(listen(0, "a2a"))
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            server = quiet_server(build_app(user.wiring, url, TOKEN.encode(), read_only=read_only))
            (thread := Thread(target=server.run, args=[[listener]])).start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return url

        yield start


def tell(url, text, context=None):
    async def send():
        async with httpx2.AsyncClient(headers=BEARER, trust_env=False, timeout=60) as http:
            client = await create_client(url, ClientConfig(httpx_client=http))
            message = new_text_message(text, context_id=context, role=Role.ROLE_USER)
            [reply] = [
                each async for each in client.send_message(SendMessageRequest(message=message))
            ]
            return get_message_text(reply.message)

    return asyncio.run(send())


@pytest.mark.slow
def test_two_real_instances(fw, tmp_path):
    work = Shell(environment(tmp_path / "work"))
    work("add send the invoice today")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with work.start("--json", "a2a", "--port", "0", **pipes) as server:
        try:
            announcement = server.stdout.readline()
            started = json.loads(announcement)["data"]
            token = Path(started["token_file"]).read_text().strip()
            fw.environ["FAIRWEATHER_PEERS"] = f"work={started['address']}"
            fw.environ["FAIRWEATHER_PEER_TOKENS"] = f"work={token}"
            asked = fw(input="ask work what's due today\nask work to remove 1\nview\n")
        finally:
            server.terminate()
        output = announcement + server.communicate(timeout=60)[0]
    assert asked.stdout.count("send the invoice") == 1
    assert "read-only" in asked.stderr
    assert started["address"].startswith("http://127.0.0.1:")
    assert token not in output + asked.stdout + asked.stderr
    assert sys.platform == "win32" or Path(started["token_file"]).stat().st_mode & 0o077 == 0


def test_each_context_is_a_conversation(user, serve):
    url = serve(read_only=False)
    user.do("tasks.add", title="apples")
    user.do("tasks.add", title="pears")
    tell(url, "search pears", "one")
    tell(url, "search apples", "two")
    assert "pears" in tell(url, "complete 1", "one")
    assert "apples" in tell(url, "complete 1", "two")


def test_a_read_only_peer_can_settle_a_namesake(serve):
    url = serve()
    assert "Which Springfield?" in tell(url, "weather in Springfield", "one")
    assert "°" in tell(url, "1", "one")


def test_guards(user, serve):
    url = serve(read_only=False)
    parts = [{"kind": "text", "text": "add milk"}]
    message = {"kind": "message", "messageId": "m", "role": "user", "parts": parts}
    body = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
    with httpx2.Client(base_url=url, trust_env=False, timeout=60) as http:
        card = http.get("/.well-known/agent-card.json")
        assert "bearer" in card.json()["securitySchemes"]
        assert {"tasks", "jokes"} <= {skill["id"] for skill in card.json()["skills"]}
        assert TOKEN not in card.text
        for wrong in ("", "Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é".encode()):
            assert http.post("/", json=body, headers={"Authorization": wrong}).status_code == 401
        assert http.post("/", json=body, headers=BEARER | {"Host": "a.test"}).status_code == 400
        large = json.dumps(body).encode() + b" " * 200_000
        assert http.post("/", content=large, headers=BEARER).status_code == 413
        assert http.post("/", content=iter([large]), headers=BEARER).json()["error"]
        assert http.post("/", content=b"{", headers=BEARER).json()["error"]["code"] == -32700
        assert user.say("view").data["total"] == 0
        assert "milk" in http.post("/", json=body, headers=BEARER).text  # in version 0.3's form


def test_a_peer_s_request_goes_no_further(user, serve):
    url = serve(read_only=False)
    with scripted_peer(lambda _: said("Hello.")) as third:
        user.environ["FAIRWEATHER_PEERS"] = f"home={third.url}"
        assert "don't pass" in tell(url, "ask home what's due today")
        assert "don't pass" in tell(url, "every hour ask home what is overdue")
    assert third.log == []
    assert user.say("watches").data["watches"] == []


def test_a_peer_spends_no_model_tokens(user, serve):
    url = serve(read_only=False)
    requests = ["best weather in the Balkans", "frobnicate the wibble and then plan a picnic"]
    with serving(lambda _: (500, {})) as model:
        user.environ["FAIRWEATHER_MODEL"] = "openai:any"
        user.environ["FAIRWEATHER_MODEL_URL"] = model.url
        for text in requests:
            tell(url, text)
        assert model.log == []
        user.ask(requests[0])
        assert model.log, "the user's own request does reach the model"


def test_a_wrong_token_says_what_to_do(user, serve):
    user.environ |= {
        "FAIRWEATHER_PEERS": f"work={serve()}",
        "FAIRWEATHER_PEER_TOKENS": "work=wrong",
    }
    assert "config set peer_tokens" in user.ask("ask work what's due").error
