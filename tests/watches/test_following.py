"""A watch follows the user's home, trips and calendar, and so do those stored by format 1."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fairweather.transfer.actions import Choices, export_all, import_file
from tests.support.living import MILD
from tests.support.users import User
from tests.watches.test_warnings import frost

FORMAT_1 = Path(__file__).parents[1] / "core" / "formats" / "1.db"
LONDON = "London, England, GB (51.509, -0.126, Europe/London)"
PARIS = "Paris, Île-de-France, FR (48.853, 2.349, Europe/Paris)"
FROST = {"words": "frost", "imperial": False}
DAILY = {
    "rule": "FREQ=DAILY",
    "anchor": "2027-01-14T08:00:00",
    "zone": "Europe/London",
    "since": "2027-01-13T09:00:00Z",
    "until": None,
    "opens": None,
}
OLD_WATCHES = [
    ({"place": LONDON}, FROST),
    ({"place": PARIS}, FROST),
    ({"place": LONDON}, None),
    ({"place": PARIS, "when": "15 Jan"}, None),
]
AFTER_A_MOVE = [
    ("frost in Leeds", "every day at 08:00"),
    ("frost in Paris", "every day at 08:00"),
    ("the weather in Leeds", "every day at 08:00"),
    ("the weather in Paris, 15 Jan", "every day at 08:00 until Fri 15 Jan"),
]


def headings(texts):
    return [row.split(" (w")[0] for text in texts for row in text.split("\n") if " (w" in row]


def described(life):
    return [(watch["description"], watch["schedule"]) for watch in life.watches()]


@pytest.mark.parametrize("args", [{}, {"place": "here"}, {"place": "at home"}])
def test_a_warning_moves_to_a_new_home_unless_its_place_was_named(life, standin, args):
    standin.scenario(weather=[MILD, frost(14)])
    life.watch("weather.get", args=args, condition="frost")
    life.watch("weather.get", args={"place": "London"}, condition="frost")
    assert headings(life.at()) == ["Frost in London"] * 2
    life.user.environ["FAIRWEATHER_PLACE"] = "Leeds"
    assert headings(life.at("10:00")) == ["Frost in Leeds"]
    assert [name for name, _ in described(life)] == ["frost in Leeds", "frost in London"]


def test_a_report_on_home_moves_too(life):
    life.watch("weather.get", args={"place": "home"}, when="daily")
    life.user.environ["FAIRWEATHER_PLACE"] = "Leeds"
    (report,) = life.at("2027-01-14T08:00")
    assert "Leeds" in report
    assert "London" not in report


def test_on_a_trip_it_covers_both_places_from_before_the_trip_starts(life, standin):
    standin.scenario(weather=[MILD, frost(14), frost(17), frost(20)])
    life.user.say("warn me when frost is coming")
    life.user.do("planner.trip", place="Paris", when="17 to 18 Jan")
    told = [(at[:2], headings([text])) for at, text in life.through(32, hours=6)]
    home, away = "Frost is coming in London", "Frost is coming in Paris"
    assert told == [("13", [home]), ("15", [home, away]), ("18", [home])]


@pytest.mark.parametrize("more", [{"condition": "frost"}, {"when": "daily"}])
def test_with_no_home_it_asks_at_once(newcomer, more):
    assert "Where do you live" in newcomer.call("watches.add", action="weather.get", **more).text
    assert newcomer.say("Leeds").data["watches"][0]["id"] == "w1"


@pytest.mark.parametrize("pause", [{"paused": True}, {"pause_ends": "until Monday"}])
@pytest.mark.parametrize("words", ["warn me when frost is coming", "send me the brief at 7 daily"])
def test_asking_for_a_paused_watch_resumes_it(life, words, pause):
    life.user.say(words)
    life.user.do("watches.edit", **pause)
    life.clock.advance(hours=5)
    assert life.user.say(words).text.startswith("Watch w1 resumed")
    (watch,) = life.watches()
    assert watch["next_run"] < "2027-01-14T08"


@pytest.mark.parametrize("day", ["Fri 15 Jan", "15 January", "2027-01-15", "14 to 15 Jan"])
def test_a_report_on_a_fixed_day_ends_with_it(life, day):
    life.watch("weather.get", args={"when": day}, when="every hour")
    life.user.do("watches.edit", when="every day at 9:30")
    reports = [text for _, text in life.through(8, hours=13)]
    assert reports[-1].endswith("That was its last report.")
    assert len(reports) == 3
    assert life.watches() == []


@pytest.mark.parametrize("day", ["tomorrow", "friday", "this weekend", "next week", "yesterday"])
def test_a_report_on_a_day_that_moves_has_no_end(life, day):
    assert life.watch("weather.get", args={"when": day}, when="daily")["schedule"].endswith("08:00")


@pytest.mark.parametrize("action", ["weather.get", "planner.brief", "tasks.list"])
@pytest.mark.parametrize(("day", "when"), [("Fri 15 Jan", "every monday"), ("2027-01-03", "daily")])
def test_one_that_could_never_run_is_refused(life, action, day, when):
    reply = life.user.call("watches.add", action=action, args={"when": day}, when=when)
    assert "would never run" in reply.error


def test_the_watches_of_a_format_1_database_follow_the_home(life, standin):
    standin.scenario(weather=[MILD, frost(14)])
    life.user.wiring.folders.data.mkdir()
    shutil.copy(FORMAT_1, path := life.user.wiring.folders.database_file)
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "INSERT INTO watches (action, args, schedule, condition, changed_at)"
            " VALUES ('weather.get', ?, ?, ?, '2027-01-13T09:00:00Z')",
            [(json.dumps(a), json.dumps(DAILY), c and json.dumps(c)) for a, c in OLD_WATCHES],
        )
    life.watches()
    life.user.environ["FAIRWEATHER_PLACE"] = "Leeds"
    assert described(life)[2:] == AFTER_A_MOVE
    assert "Frost is coming in Leeds" in headings(life.at("10:00"))


@pytest.mark.parametrize(("settings", "home"), [({}, "London"), ({"place": LONDON}, "Leeds")])
def test_so_do_those_of_a_format_1_export(life, tmp_path, settings, home):
    same = {"action": "weather.get", "schedule": DAILY, "only_on_change": False, "paused": False}
    watches = [same | {"args": args, "condition": words} for args, words in OLD_WATCHES]
    export = {"format": "fairweather", "version": 1, "tasks": [], "watches": watches}
    (path := tmp_path / "old.json").write_text(json.dumps(export | {"settings": settings}))
    life.user.environ["FAIRWEATHER_PLACE"] = home
    for _ in range(2):
        import_file(life.user.wiring, path, Choices(), lambda *_: None)
    life.user.environ["FAIRWEATHER_PLACE"] = "Leeds"
    assert described(life) == AFTER_A_MOVE


def test_a_place_that_was_named_stays_put_through_an_export(life, tmp_path):
    life.watch("weather.get", args={"place": "London"}, condition="frost")
    with life.user.context() as ctx, (path := tmp_path / "new.json").open("w") as file:
        export_all(ctx, "json", file.write)
    other = User(life.user.environ | {"FAIRWEATHER_DIR": str(tmp_path / "other")}, life.clock)
    import_file(other.wiring, path, Choices(), lambda *_: None)
    other.environ["FAIRWEATHER_PLACE"] = "Leeds"
    assert other.do("watches.list").data["watches"][0]["description"] == "frost in London"
