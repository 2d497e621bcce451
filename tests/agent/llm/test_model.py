import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypedDict

import pytest

from fairweather.agent.llm.endpoint import endpoint_of
from fairweather.core.errors import FairweatherError, ServiceError
from tests.agent.llm.scripted import Raw, Says, uses
from tests.agent.llm.test_errands import UNREAD
from tests.support.users import NOWHERE, User

KEY = "sk-very-secret-0123"
GOOD = uses("answer", city="Split")


class Pick(TypedDict):
    city: str


def advise(user):
    with user.context() as ctx:
        return ctx.advisor.advise("Pick a city.", {"region": "the Balkans"}, Pick)


@pytest.mark.parametrize(
    ("provider", "suffix", "path"),
    [
        ("openai", "/v1", "/v1/chat/completions"),
        ("openai-responses", "/v1", "/v1/responses"),
        ("ollama", "", "/v1/chat/completions"),
        pytest.param("anthropic", "", "/v1/messages", marks=pytest.mark.slow),
    ],
)
def test_each_provider_takes_tools_and_gives_advice(user, model, provider, suffix, path):
    user.environ["FAIRWEATHER_MODEL"] = f"{provider}:scripted:8b"
    user.environ |= {"FAIRWEATHER_MODEL_URL": model.url + suffix, "FAIRWEATHER_MODEL_KEY": KEY}
    model.will(uses("tasks_add", title="breathe"), "There.", GOOD)
    assert user.ask(UNREAD).data["model"]["says"] == "There."
    assert "Staged, not done" in str(model.requests[1])
    assert advise(user) == {"city": "Split"}
    assert set(model.paths) == {path}
    assert model.requests[0]["model"] == "scripted:8b"
    assert model.requests[0].get("store") is (False if path == "/v1/responses" else None)
    assert KEY in str(model.headers[0])


BAD = [
    uses("answer", city=3),
    uses("answer", town="Split"),
    Says("Split, of course!"),
    Says(""),
    Raw(200, "<html>"),
    Raw(200, '{"choices": []}'),
    Raw(429),
    Raw(503),
]


@pytest.mark.parametrize("bad", BAD)
def test_a_bad_reply_is_retried_once(user, model, bad):
    model.will(bad, GOOD)
    assert advise(user) == {"city": "Split"}
    model.will(bad, bad, GOOD)
    with pytest.raises(ServiceError, match=r"^Your model "):
        advise(user)
    assert len(model.requests) == 2


def test_an_answer_may_come_as_text(user, model):
    model.will('```json\n{"city": "Split"}\n```')
    assert advise(user) == {"city": "Split"}


def test_a_slow_model_is_given_up_on(user, model):
    user.environ["FAIRWEATHER_MODEL_SECONDS"] = "0.3"
    model.will(GOOD._replace(delay=5))
    with pytest.raises(ServiceError, match="did not answer in time"):
        advise(user)


def test_travel_gives_the_built_in_answer_when_the_model_is_absent(user, model):
    user.environ["FAIRWEATHER_MODEL_URL"] = NOWHERE
    reply = user.do("travel.best", places=["Europe"])
    assert reply.data["activities"]
    assert "Your model could not be reached." in reply.text


def test_travel_uses_the_model_at_three_steps(user, model):
    cities = [("Belgrade", "RS"), ("Sarajevo", "BA"), ("Nowhereville Prime", "RS")]
    model.will(
        uses("answer", cities=[{"name": name, "country_code": code} for name, code in cities]),
        uses("answer", city="Sarajevo", reason="For the coffee."),
        uses("answer", activities=[{"name": "Drink coffee in the bazaar", "outdoor": False}]),
    )
    reply = user.do("travel.best", places=["the old Yugoslavia"])
    assert {each["place"]["name"] for each in reply.data["ranking"]} == {"Belgrade", "Sarajevo"}
    assert "For the coffee." in reply.text
    assert "Drink coffee in the bazaar" in reply.text


def test_a_key_reaches_neither_output_nor_logs(user, model, caplog):
    caplog.set_level(logging.DEBUG)
    user.environ["FAIRWEATHER_MODEL_KEY"] = KEY
    model.will(Raw(401, f'{{"error": {{"message": "Incorrect API key: {KEY}"}}}}'))
    reply = user.ask(UNREAD)
    assert "Your model refused the key." in reply.error
    assert len(model.requests) == 1
    assert caplog.text
    assert KEY not in str(reply.to_json()) + caplog.text


def test_a_redirect_is_not_followed(user, model):
    model.will(Raw(307, location=f"{model.url}/v1/responses"))
    user.ask(UNREAD)
    assert set(model.paths) == {"/v1/chat/completions"}


def test_a_providers_own_key_goes_to_no_other_address(user, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    user.environ["OPENAI_API_KEY"] = KEY
    user.ask(UNREAD)
    assert KEY not in str(model.headers[0])

    del user.environ["FAIRWEATHER_MODEL_URL"]
    with user.context() as ctx:
        assert endpoint_of(ctx.settings).key == KEY
        del user.environ["OPENAI_API_KEY"]
        with pytest.raises(FairweatherError, match="Set model_key, or OPENAI_API_KEY"):
            endpoint_of(ctx.settings)


def test_a_mistyped_model_is_named_and_the_rest_works(user, model):
    user.environ["FAIRWEATHER_MODEL"] = "gpt"
    assert "must be provider:name" in user.ask(UNREAD).error
    user.say("add milk")
    user.do("travel.best", places=["Europe"])


def test_without_the_extra_it_says_how_to_install_it(user, model, monkeypatch):
    monkeypatch.delitem(sys.modules, "fairweather.agent.llm.wire", raising=False)
    monkeypatch.setitem(sys.modules, "pydantic_ai", None)
    assert "needs the 'llm' extra" in user.ask(UNREAD).error
    assert "needs the 'llm' extra" in user.do("travel.best", places=["Europe"]).text


def test_the_days_tokens_run_out_and_come_back_tomorrow(user, model):
    user.environ["FAIRWEATHER_MODEL_DAILY_TOKENS"] = "6000"
    model.will(GOOD)  # each answer costs 1,000, and might have cost over 4,000
    advise(user)
    advise(User(user.environ, user.clock))
    with pytest.raises(ServiceError, match="today's limit of 6,000 tokens"):
        advise(user)
    assert len(model.requests) == 2
    user.clock.advance(days=1)
    advise(user)


def test_calls_at_the_same_time_cannot_share_the_last_tokens(user, model):
    user.environ["FAIRWEATHER_MODEL_DAILY_TOKENS"] = "6000"
    asked, may_answer = Event(), Event()
    model.will(lambda request: asked.set() or (may_answer.wait(30) and GOOD))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(advise, user)
        assert asked.wait(60)
        with pytest.raises(ServiceError, match="today's limit"):
            advise(user)
        user.say("add milk")  # no transaction is held while it waits
        may_answer.set()
        assert first.result() == {"city": "Split"}
