"""Sentences as people type them, and what each must be read as."""

import json
from pathlib import Path

import pytest

from fairweather.agent.perceive import situation_of
from fairweather.agent.understanding import understand
from fairweather.core.shapes import check
from fairweather.interfaces.commands.parse import preview
from fairweather.language.engine.matching import Matcher
from fairweather.language.engine.ranking import candidates, guesses
from fairweather.language.engine.request import Request
from tests.support.clock import TurnedClock
from tests.support.sentences import flattened, sentences, situation_after, speaker
from tests.support.users import User, environment

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def ctx(tmp_path_factory):
    with speaker(tmp_path_factory.mktemp("language")).context() as ctx:
        yield ctx


@pytest.fixture(scope="module")
def stranger(tmp_path_factory):
    environ = environment(tmp_path_factory.mktemp("stranger") / "data") | {"LANG": "en_US.UTF-8"}
    with User(environ, TurnedClock()).context() as ctx:
        yield situation_of(ctx)


@pytest.mark.parametrize("sentence", list(sentences()), ids=lambda each: each.text)
def test_sentence(ctx, sentence):
    reading = understand(sentence.text, situation_after(ctx, sentence.before))
    actions = " ".join(call.action for call in reading.calls)
    if sentence.expected == "ask":
        assert (actions, bool(reading.question)) == ("", True), reading
    else:
        assert (actions or "nothing") == sentence.expected, reading
    for action, given, _ in reading.calls:
        check(ctx.registry.action(action).args, given, action)
    found = dict(flattened(reading.calls[0].args)) if reading.calls else {}
    found["unread"] = " ".join(reading.unread_words)
    wanted = {"unread": ""} | sentence.args if reading.calls else sentence.args
    assert {name: str(found.get(name, "")) for name in wanted} == wanted, reading


def rules_used(sentence, ctx):
    request = Request.of(sentence.text, situation_after(ctx, sentence.before))
    best = next((each for each in candidates(request) if each.is_borne), None)
    for each in [best] if best else guesses(request)[:1]:
        yield from each.parse.rules
    if sentence.expected == "tasks.add":
        for at in range(request.size):
            yield from (r for _, p in Matcher(request).clauses("detail", at)[:1] for r in p.rules)


@pytest.mark.slow
def test_every_rule_gives_the_best_reading_of_some_sentence(ctx):
    book = situation_of(ctx).book
    reached = {rule for sentence in sentences() for rule in rules_used(sentence, ctx)}
    sections = (*book.requests, *book.parts.values())
    assert [rule for section in sections for rule in section.rules if rule not in reached] == []


def test_every_example_in_help_gives_its_own_action(ctx):
    pairs = [(text, action.name) for action in ctx.registry.actions() for text in action.examples]
    readings = [understand(text, situation_after(ctx)) for text, _ in pairs]
    read = [[call.action for call in each.calls] + each.unread_words for each in readings]
    assert [pair for pair, found in zip(pairs, read, strict=True) if found != [pair[1]]] == []


@pytest.mark.parametrize(
    "case",
    [json.loads(line) for line in (HERE / "everyday.jsonl").read_text("utf-8").splitlines()],
    ids=lambda case: case["text"],
)
def test_everyday(stranger, case):
    read = preview(case["text"], stranger)
    when = read["when"] or {}
    assert read["action"] in (case["actions"] or [None])
    for name in case.keys() & {"title", "place"}:
        assert (read[name] or "") == case[name]
    if "start" in case:
        assert when.get("start") in (case["start"] or [None])
    assert when.get("end") == case.get("end", when.get("end"))
    assert bool(read["repeat"]) == case.get("repeats", bool(read["repeat"]))
