"""Sentences as people type them, and what each must be read as."""

import json
from pathlib import Path

import pytest

from fairweather.agent.perceive import situation_of
from fairweather.app import wire
from fairweather.core.shapes import check
from fairweather.interfaces.commands.parse import preview
from fairweather.language.understand import understand
from tests.support.clock import TurnedClock
from tests.support.users import User, environment

HERE = Path(__file__).parent
REGISTRY = wire({"FAIRWEATHER_DIR": "unused"}).registry
TASKS = ("Buy groceries", "Dentist", "Write the report", "Bins out", "Mow the lawn")


def sentences():
    for line in (HERE / "sentences.txt").read_text("utf-8").splitlines():
        if line.startswith("= "):
            expected = line[2:]
        elif line and not line.startswith("# "):
            text, _, args = line.partition(" | ")
            pairs = dict(pair.split("=", 1) for pair in args.split("; ") if pair)
            yield pytest.param(text, expected, pairs, id=text)


def shown(value):
    return ", ".join(value) if isinstance(value, list) else str(value)


@pytest.fixture(scope="module")
def situation(tmp_path_factory):
    user = User(environment(tmp_path_factory.mktemp("language") / "data"), TurnedClock())
    for title in TASKS:
        user.do("tasks.add", title=title, project="work")
    user.do("learned.place", words="the office", place="Reading, England")
    user.agent.memory.last_calls = ()
    with user.context() as ctx:
        yield situation_of(ctx)


@pytest.fixture(scope="module")
def stranger(tmp_path_factory):
    environ = environment(tmp_path_factory.mktemp("stranger") / "data") | {"LANG": "en_US.UTF-8"}
    with User(environ, TurnedClock()).context() as ctx:
        yield situation_of(ctx)


@pytest.mark.parametrize(("text", "expected", "args"), list(sentences()))
def test_sentence(situation, text, expected, args):
    reading = understand(text, situation)
    actions = " ".join(call.action for call in reading.calls)
    if expected == "ask":
        assert (actions, bool(reading.question)) == ("", True)
    else:
        assert (actions or "nothing") == expected, reading
        for action, given, _ in reading.calls:
            check(REGISTRY.action(action).args, given, action)
        assert {name: shown(reading.calls[0].args.get(name, "")) for name in args} == args


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("weather in Salem, Peru", ["Salem, Peru"]),
        ("weather in Lisbon, Peru", ["Lisbon", "Peru"]),
        ("in Ohio will it rain in Dover", ["Dover, Ohio"]),
        ("I live in Ohio, what's the weather in Denver", ["Denver"]),
        ("weather in Ohio on Founders Day", ["Ohio"]),
    ],
)
def test_a_region_says_which_town_is_meant(situation, text, places):
    situation = situation._replace(is_region=lambda words: words in ("Ohio", "Peru"))
    assert [call.args["place"] for call in understand(text, situation).calls] == places


def test_every_example_in_help_gives_its_own_action(situation):
    pairs = [(example, action.name) for action in REGISTRY.actions() for example in action.examples]
    situation = situation._replace(is_task=lambda words: "bins" in words, peers=lambda: ["work"])
    situation = situation._replace(plugin_phrases=lambda: phrases_of(REGISTRY))
    read = [
        (text, [call.action for call in understand(text, situation).calls]) for text, _ in pairs
    ]
    assert read == [(text, [action]) for text, action in pairs]


def phrases_of(registry):
    return [(action.name, phrase) for action in registry.actions() for phrase in action.phrases]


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
