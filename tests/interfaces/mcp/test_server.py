"""The official client, over a real process's standard input and output."""

import asyncio
import json
import re
import subprocess

import pytest
from jsonschema import Draft202012Validator
from mcp import ClientSession, StdioServerParameters, stdio_client

from tests.support.peers import said, scripted_peer
from tests.support.plugins import install
from tests.support.services import KEY, extras_settings, serving
from tests.support.users import COMMAND

TASK, OUTDOORS, WATCH = {"ids": ["t1"]}, {"ids": ["t2"]}, {"ids": ["w1"]}
TOUR = [
    ("ask", {"text": "what's due today"}),
    ("tasks_add", {"title": "water plants", "when": "every day", "tags": ["home"]}),
    ("tasks_add", {"title": "mow the lawn", "weather": "when it's above -40"}),
    ("tasks_list", {}),
    ("tasks_show", TASK),
    ("tasks_edit", TASK | {"priority": 1}),
    ("tasks_skip", TASK),
    ("tasks_snooze", TASK),
    ("planner_explain", OUTDOORS),
    ("planner_reject", OUTDOORS),
    ("planner_keep", OUTDOORS | {"when": "tomorrow at 10am"}),
    ("planner_release", OUTDOORS),
    ("planner_brief", {}),
    ("planner_outside", {}),
    ("planner_when", {"activity": "run"}),
    ("planner_hours", {"words": "I'm free weekdays after 6"}),
    ("planner_trip", {"place": "Lisbon", "when": "next week"}),
    ("planner_trips", {}),
    ("planner_move_trip", {"place": "Lisbon", "longer": "2 days"}),
    ("planner_end_trip", {"place": "Lisbon"}),
    ("planner_busy", {"when": "tomorrow morning"}),
    ("planner_free", {"when": "in 3 days"}),
    ("planner_one_offs", {}),
    ("planner_clear_one_offs", {"when": "tomorrow"}),
    ("planner_agenda", {"when": "tomorrow", "free": True}),
    ("planner_calendars", {}),
    ("planner_find_time", {"details": {"title": "tax return", "duration": "1 hour"}}),
    ("planner_unplan", {"ids": ["t3"]}),
    ("tasks_next", {}),
    ("tasks_review", {}),
    ("tasks_save_view", {"name": "late", "listing": {"view": "overdue"}}),
    ("tasks_views", {}),
    ("tasks_remove_view", {"name": "late"}),
    ("tasks_complete", OUTDOORS),
    ("tasks_reopen", OUTDOORS),
    ("tasks_remove", OUTDOORS),
    ("history_undo", {}),
    ("history_redo", {}),
    ("tasks_add", {"title": "MOT", "project": "car", "tags": ["phone"]}),
    ("tasks_projects", {}),
    ("tasks_tags", {}),
    ("tasks_rename_project", {"name": "car", "to": "van"}),
    ("tasks_rename_tag", {"name": "phone", "to": "calls"}),
    ("tasks_list", {"where": {"any_of": [{"project": "van"}, {"lacks": ["due"]}]}}),
    ("tasks_removed", {}),
    ("tasks_restore", OUTDOORS),
    ("weather_get", {}),
    ("weather_get", {"place": "Paris", "when": "tomorrow", "topic": "rain", "yes_or_no": True}),
    ("weather_get", {"topic": "sunset"}),
    ("travel_best", {"places": ["Rome", "Oslo"]}),
    ("weather_alerts", {}),
    ("travel_season", {"place": "Tokyo"}),
    ("travel_plan", {"place": "Rome", "days": 2}),
    ("travel_sights", {"place": "Kyoto"}),
    ("watches_add", {"action": "weather_get", "args": {"place": "Leeds"}, "when": "every day"}),
    ("watches_list", {}),
    ("watches_run", WATCH),
    ("watches_report", WATCH),
    ("watches_edit", WATCH | {"paused": True}),
    ("watches_remove", WATCH),
    ("inbox_list", {}),
    ("settings_set", {"name": "units", "value": "imperial"}),
    ("settings_show", {}),
    ("learned_place", {"words": "the office", "place": "Reading"}),
    ("learned_comfort", {"feeling": "hot", "degrees": "28C"}),
    ("learned_list", {}),
    ("learned_forget", {"what": "the office"}),
    ("help_show", {}),
    ("peers_ask", {"peer": "work", "text": "hello"}),
    ("films_find", {"title": "Rain Stops Play"}),
    ("news_headlines", {}),
    ("jokes_tell", {}),
]


def converse(environ, log, work, *options):
    async def run():
        server = StdioServerParameters(command=str(COMMAND), args=["mcp", *options], env=environ)
        with log.open("w") as errors:
            async with stdio_client(server, errors) as streams, ClientSession(*streams) as session:
                await session.initialize()
                return await work(session, (await session.list_tools()).tools)

    return asyncio.run(run())


@pytest.mark.slow
def test_every_tool_gives_a_result_that_fits_its_schema(fw, tmp_path):
    async def tour(session, tools):
        return tools, [await session.call_tool(name, args) for name, args in TOUR]

    with serving() as extras, scripted_peer(lambda _: said("Hello.")) as peer:
        environ = fw.environ | extras_settings(extras) | {"FAIRWEATHER_PEERS": f"work={peer.url}"}
        tools, results = converse(environ, tmp_path / "log", tour)
    by_name = {tool.name: tool for tool in tools}
    assert by_name.keys() == {name for name, _ in TOUR}, "each tool needs a stop on the tour"
    for (name, args), result in zip(TOUR, results, strict=True):
        tool = by_name[name]
        assert not result.is_error, (name, result.content)
        assert re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name)
        for schema, value in [
            (tool.input_schema, args),
            (tool.output_schema, result.structured_content),
        ]:
            Draft202012Validator.check_schema(schema)
            Draft202012Validator(schema).validate(value)
    assert by_name["tasks_list"].annotations.read_only_hint
    assert by_name["tasks_remove"].annotations.destructive_hint
    assert by_name["tasks_add"].annotations.destructive_hint is False
    assert KEY not in (tmp_path / "log").read_text() + str(results)
    assert fw.json("view all")["data"]["tasks"][0]["title"] == "water plants"


def test_read_only_with_a_plugin_that_prints_writes_only_protocol(fw, tmp_path):
    body = "print('noise'); return Result(args, [])"
    install(tmp_path / "site", "echo_plugin", body=body, more="print('noise')")
    fw.environ["PYTHONPATH"] = str(tmp_path / "site")
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with fw.start("mcp", "--read-only", **pipes) as server:

        def send(method, params, **more):
            message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
            print(json.dumps(message), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())["result"] if more else None

        send("initialize", hello, id=1)
        send("notifications/initialized", {})
        names = {tool["name"] for tool in send("tools/list", {}, id=2)["tools"]}
        result = send("tools/call", {"name": "echo_say", "arguments": {"words": "é"}}, id=3)
        rest, errors = server.communicate(timeout=60)
    assert "tasks_list" in names
    assert "tasks_add" not in names
    assert result["structuredContent"]["words"] == "é"
    assert (server.returncode, rest, errors) == (0, "", "noise\nnoise\n")
