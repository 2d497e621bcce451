"""`fairweather parse`, through the installed command."""

import json
from pathlib import Path


def test_a_sentence_as_arguments(fw):
    read = json.loads(fw("parse", "add", "mow the lawn when it's dry", "#garden").stdout)
    assert (read["action"], read["condition"]) == ("tasks.add", "when it's dry")
    assert read["calls"][0]["args"]["project"] == "garden"


def test_each_line_is_read_alone_and_a_bad_one_stops_nothing(fw, standin):
    lines = [
        json.dumps({"text": "add call Mom tomorrow at 5pm", "now": "2027-01-13T09:00"}),
        "{not json",
        json.dumps({"text": "view", "now": "soon"}),
        json.dumps({"text": "x" * 10_001}),
        json.dumps({"text": "weather in Paris next week", "now": "2027-01-13T09:00"}),
        json.dumps({"text": "and tomorrow?"}),
        json.dumps({"text": "buy milk tomorrow"}),
    ]
    done = fw("parse", input="\n".join(lines))
    added, *bad, weather, follow_up, unsure = map(json.loads, done.stdout.splitlines())
    assert {name: added[name] for name in ("action", "title", "place", "when", "repeat")} == {
        "action": "tasks.add",
        "title": "call Mom",
        "place": None,
        "when": {"start": "2027-01-14T17:00", "end": None},
        "repeat": None,
    }
    assert [(each["action"], bool(each["error"])) for each in bad] == [(None, True)] * 3
    assert (weather["place"], weather["when"]["end"]) == ("Paris", "2027-01-24")
    assert follow_up["place"] is None
    assert (unsure["action"], unsure["question"]["text"]) == (None, "Add that as a task?")
    assert (done.returncode, "Line 2" in done.stderr) == (1, True)
    assert standin.log == []
    assert not list(Path(fw.environ["FAIRWEATHER_DIR"]).rglob("*.db"))
