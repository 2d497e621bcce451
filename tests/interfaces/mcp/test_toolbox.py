import json
import re

import pytest

from fairweather.interfaces.mcp.toolbox import Toolbox


@pytest.fixture
def tools(user):
    return Toolbox(user.wiring, read_only=False)


def text_of(result):
    return result.content[0].text


def follow(tools, result, choice=0):
    """Make the calls that the result suggests for that choice."""
    step = [row for row in text_of(result).splitlines() if row.startswith("For '")][choice]
    calls = re.findall(r"call (\w+) with (\{.*?\})(?:, then |$)", step)
    return [tools.call(name, json.loads(args)) for name, args in calls][-1]


@pytest.mark.parametrize(
    ("name", "args", "cause"),
    [
        ("tasks_complete", {"which": "1"}, "permanent id"),
        ("tasks_complete", {"ids": ["1"]}, "t42"),
        ("tasks_complete", {"ids": [1]}, "must be text"),
        ("tasks_add", {"title": "more", "under": "1"}, "'under' is not an argument"),
        ("tasks_add", {"title": "more", "parent": "1"}, "t42"),
        ("watches_add", {"action": "tasks_show", "args": {"which": "1"}}, "permanent id"),
        ("learned_phrase", {"words": "x", "calls": []}, "no tool"),
        ("settings_set", {"name": "omdb_url", "value": "http://127.0.0.1:9"}, "config set"),
        ("ask", {}, "'text' is missing"),
    ],
)
def test_what_the_schema_does_not_offer_is_refused(user, tools, name, args, cause):
    before = user.say("add water plants").data["tasks"]
    tools.call("tasks_list", {})
    result = tools.call(name, args)
    assert result.is_error
    assert cause in text_of(result)
    assert user.say("view").data["tasks"] == before


def test_read_only_has_no_way_to_write(user):
    tools = Toolbox(user.wiring, read_only=True)
    assert all(tool.annotations.read_only_hint for tool in tools.tools())
    user.environ["FAIRWEATHER_PEERS"] = "work=http://127.0.0.1:9"
    for name, args in [
        ("tasks_add", {"title": "milk"}),
        ("ask", {"text": "add milk"}),
        ("ask", {"text": "ask work to add milk"}),
    ]:
        assert "read-only" in text_of(tools.call(name, args))
    assert user.say("view").data["total"] == 0


@pytest.mark.parametrize(
    ("name", "args", "argument"),
    [
        ("tasks_add", {}, "title"),
        ("tasks_complete", {}, "ids"),
        ("watches_add", {"action": "tasks_list"}, "when"),
        ("watches_add", {"action": "travel_best", "when": "daily"}, "args.places"),
    ],
)
def test_a_missing_detail_names_the_argument(tools, name, args, argument):
    result = tools.call(name, args)
    assert result.is_error
    assert text_of(result).endswith(f"Call {name} again with '{argument}'.")


def test_a_confirmation_covers_the_tasks_that_were_asked_about(user, tools):
    for title in ("one", "two", "three"):
        user.do("tasks.add", title=title)
    question = tools.call("tasks_remove", {"group": "all"})
    assert question.is_error
    user.do("tasks.add", title="later")
    assert not follow(tools, question).is_error
    assert [task["title"] for task in user.say("view").data["tasks"]] == ["later"]


@pytest.mark.parametrize("read_only", [False, True])
def test_a_namesake_is_settled_without_a_lesson(user, read_only):
    tools = Toolbox(user.wiring, read_only=read_only)
    question = tools.call("ask", {"text": "weather in Springfield"}).structured_content["question"]
    place = tools.call("ask", {"text": "2"}).structured_content["data"]["place"]
    assert place["region"] in question["choices"][1]
    answer = follow(tools, tools.call("weather_get", {"place": "Springfield"}), 1)
    assert answer.structured_content["place"] == place
    assert user.do("learned.list").data["learned"] == []


def test_with_no_home_the_caller_is_told_how_to_go_on(newcomer):
    writer, reader = (Toolbox(newcomer.wiring, read_only=each) for each in (False, True))
    assert 'settings_set with {"name": "place"' in text_of(writer.call("weather_get", {}))
    assert "settings_set" not in text_of(reader.call("weather_get", {}))
    assert "naming the place" in text_of(reader.call("ask", {"text": "weather"}))


def test_rows_that_a_tool_showed_are_the_rows_that_ask_means(user, tools):
    user.do("tasks.add", title="first")
    user.do("tasks.add", title="second", project="work")
    tools.call("tasks_list", {"project": "work"})
    done = tools.call("ask", {"text": "complete 1"}).structured_content["data"]["tasks"]
    assert [task["title"] for task in done] == ["second"]
