import json
from zoneinfo import ZoneInfo

import pytest

from fairweather.core.shapes import check
from fairweather.runner.passes import Runner
from fairweather.watches.backup import from_backup, to_backup
from fairweather.watches.manifest import Watches
from tests.support.living import MILD
from tests.support.users import User
from tests.watches import probe


@pytest.mark.parametrize(
    ("words", "next_run", "schedule"),
    [
        ("every hour", "2027-01-13T09:00", "every hour"),
        ("every 15 minutes", "2027-01-13T09:00", "every 15 minutes"),
        ("every hour for 24 hours", "2027-01-13T09:00", "every hour until tomorrow 09:00"),
        ("every 2 hours until friday", "2027-01-13T09:00", "every 2 hours until Fri 15 Jan"),
        ("at 7 on weekdays", "2027-01-14T07:00", "every weekday at 07:00"),
        ("daily", "2027-01-14T08:00", "every day at 08:00"),
        ("every day at 7 Tokyo time", "2027-01-13T22:00", "every day at 07:00 Tokyo time"),
        ("tomorrow at 7", "2027-01-14T07:00", "once, tomorrow 07:00"),
    ],
)
def test_schedules(life, words, next_run, schedule):
    watch = life.watch(when=words)
    assert (watch["next_run"], watch["schedule"]) == (f"{next_run}:00+00:00", schedule)
    check(Watches, {"watches": life.watches()})


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ({"when": "every 5 minutes"}, "15 minutes"),
        ({"when": "FREQ=HOURLY;BYMINUTE=0,5"}, "15 minutes"),
        ({"when": "whenever"}, "can't read 'whenever'"),
        ({"when": "2020-01-01"}, "has passed"),
        ({"action": "tasks.add", "args": {"title": "x"}}, "changes things"),
        ({"action": "no.such"}, "no action"),
        ({"action": "inbox.list"}, "can't run"),
        ({"action": "tasks.show", "args": {"which": "2"}}, "row number"),
        ({"args": {"colour": "red"}}, "'colour'"),
        ({"action": "weather.get", "args": {"when": "soonish"}}, "soonish"),
        ({"condition": "frost"}, "goes with weather.get"),
        ({"action": "weather.get", "condition": "pigs fly"}, "pigs fly"),
    ],
)
def test_a_bad_watch_is_refused_with_its_cause(life, args, complaint):
    reply = life.user.call("watches.add", **{"action": "tasks.list", "when": "daily"} | args)
    assert complaint in reply.error
    assert life.watches() == []


def test_it_asks_for_missing_regions_and_frequency(life):
    reply = life.user.call("watches.add", action="travel.best", when="for 24 hours")
    assert (reply.status, reply.question.blank) == (2, "regions")
    assert "How often" in life.user.ask("Europe and North America").text
    (watch,) = life.user.say("every hour").data["watches"]
    assert watch["description"] == "the best weather in Europe and North America"
    assert watch["schedule"] == "every hour until tomorrow 09:00"


def test_every_hour_for_24_hours_is_24_reports(life):
    life.watch(when="every hour for 24 hours")
    reports = life.at() + [text for _, text in life.through(30, hours=1)]
    assert len(reports) == 24
    assert reports[-1].endswith("That was its last report.")
    assert life.watches() == []


def test_asking_twice_makes_one_watch(life):
    life.watch("weather.get", condition="frost is coming")
    life.clock.advance(minutes=7)
    again = life.user.do("watches.add", condition="frost is coming")
    assert again.text.startswith("Watch w1 does that already: when frost is coming in London")
    life.watch("weather.get", args={"place": "Paris"}, condition="frost is coming")
    for when in ("at 7 on weekdays", "at 8 on weekdays", "at 7 on weekdays"):
        life.watch(when=when)
    assert len(life.watches()) == 4


def test_a_report_names_tasks_by_id_as_its_rows_are_no_conversations(life):
    life.add("later", "friday")
    life.add("sooner", "tomorrow")
    life.watch(when="every hour")
    rows = life.at()[0].split("\n")[1:]
    assert [row.split("  ")[0] for row in rows] == ["t2 [ ] sooner", "t1 [ ] later"]


def test_listing_never_advances_a_watch(life):
    life.watch(when="every day at 10:00")
    life.clock.set("2027-01-13T10:30")
    assert life.watches() == life.watches()
    assert life.watches()[0]["next_run"] == "2027-01-13T10:00:00+00:00"
    assert len(life.at()) == 1


def test_downtime_gives_one_fresh_report_marked_late(life):
    life.watch(when="every hour")
    life.at()
    life.user.do("tasks.add", title="new since")
    (report,) = life.at("2027-01-15T12:20")
    assert "late: it was due Wed 13 Jan 10:00" in report
    assert "new since" in report
    assert life.watches()[0]["next_run"] == "2027-01-15T13:00:00+00:00"


def test_a_watch_keeps_its_zone_and_its_hour_through_a_clock_change(life):
    life.clock.set("2027-03-26T09:00")
    life.watch(when="every day at 8:30")
    life.clock.zone = ZoneInfo("UTC")
    times = ("27T07:30", "27T08:29", "27T08:30", "28T07:29", "28T07:30", "28T08:30")
    assert [at for at in times if life.at(f"2027-03-{at}+00:00")] == ["27T08:30", "28T07:30"]
    assert life.watches()[0]["schedule"] == "every day at 08:30 London time"


def test_half_past_one_comes_once_when_the_clocks_go_back(life):
    life.clock.set("2027-10-30T23:00")
    life.watch(when="every day at 1:30am")
    assert len(life.through(10, minutes=30)) == 1


def test_a_clock_that_was_a_year_fast_does_not_silence_a_watch(life):
    life.watch(when="every hour")
    life.at("2028-01-13T09:00")
    life.at("2027-01-13T09:30")
    assert len(life.at("10:00")) == 1


@pytest.mark.parametrize(
    ("first", "change", "schedule"),
    [
        ("every hour for 24 hours", "daily", "every day at 08:00"),
        ("at 7 on weekdays", "daily", "every day at 07:00"),
        ("at 7 on weekdays", "at 8", "every weekday at 08:00"),
        ("every hour", "at 18:30", "every day at 18:30"),
        ("every hour for 2 hours", "until friday", "every hour until Fri 15 Jan"),
        ("daily", "every 3 hours", "every 3 hours"),
    ],
)
def test_changing_a_schedule_and_undoing_that(life, first, change, schedule):
    life.watch(when=first)
    life.at()
    (before,) = life.watches()
    reply = life.user.do("watches.edit", which="it", when=change)
    assert reply.data["watches"][0]["schedule"] == schedule
    life.at()
    life.user.do("history.undo")
    (after,) = life.watches()
    assert (after["schedule"], after["next_run"]) == (before["schedule"], before["next_run"])


def test_pause_resume_stop_and_undo(life):
    life.watch(when="every hour")
    life.at()
    assert life.user.do("watches.edit", paused=True).data["watches"][0]["next_run"] is None
    assert life.at("12:30") == []
    life.user.do("watches.edit", ids=["w1"], paused=False)
    assert life.at("12:31") == []
    assert len(life.at("13:00")) == 1
    life.user.do("watches.remove", which="all")
    assert life.at("14:00") == life.watches() == []
    life.user.do("history.undo")
    assert len(life.at("14:01")) == 1


@pytest.mark.parametrize(("words", "day"), [("until Monday", 18), ("for 3 days", 17)])
def test_a_pause_can_end_by_itself(life, words, day):
    life.watch(when="every day at 7")
    reply = life.user.do("watches.edit", paused=True, pause_ends=words)
    assert reply.text.startswith("Watch w1 paused")
    assert life.at(f"2027-01-{day - 1}T07:00") == []
    assert len(life.at(f"2027-01-{day}T07:00")) == 1
    life.user.do("watches.edit", pause_ends="for 2 weeks")
    (watch,) = life.user.do("watches.edit", paused=False).data["watches"]
    assert watch["next_run"].startswith(f"2027-01-{day + 1}T07:00")


def test_choosing_a_watch(life):
    def chosen(which):
        reply = life.user.do("watches.edit", which=which, paused=True)
        return [watch["id"] for watch in reply.data["watches"]]

    life.watch("weather.get", condition="frost")
    life.watch("weather.get", args={"place": "Paris"}, when="every hour")
    life.watch("weather.get", args={"place": "Rome"}, when="daily")
    assert chosen("it") == chosen("the daily one") == chosen("watch w3") == ["w3"]
    assert chosen("the frost watch") == chosen("the first one") == ["w1"]
    assert chosen("all my watches") == ["w1", "w2", "w3"]
    life.watches()
    life.user.do("watches.remove", which="1")
    assert chosen("watch 2") == ["w2"]
    assert "no watch w1" in life.user.call("watches.remove", which="1").error
    assert "No watch matches" in life.user.call("watches.remove", which="snow").error
    assert len(life.user.call("watches.remove", which="the weather one").question.choices) == 2
    assert life.user.say("2").data["watches"][0]["id"] == "w3"


def test_only_on_change_ignores_a_small_drift_until_it_adds_up(life, standin):
    def told_at(degrees):
        standin.scenario(weather=[MILD | {"temperature": degrees}])
        return len(life.through(1, hours=2))

    life.watch("weather.get", when="every 2 hours", only_on_change=True)
    assert [told_at(degrees) for degrees in (10, 10, 11, 12.5, 13)] == [1, 0, 0, 1, 0]


def test_dates_stay_relative_and_places_stay_put(life):
    life.watch("weather.get", args={"place": "Birmingham", "when": "tomorrow"}, when="daily")
    life.watch("weather.get", when="daily")
    life.user.environ["FAIRWEATHER_PLACE"] = "Atlanta"
    fixed, following = life.at("2027-01-20T08:00")
    assert "United Kingdom" in fixed
    assert "21 Jan" in fixed
    assert "Atlanta" in following


def test_a_frequent_travel_watch_ranks_on_the_present_and_varies_its_activities(life, standin):
    standin.scenario(weather=[MILD])
    life.watch("travel.best", args={"places": ["Paris"]}, when="every hour")
    (first,), (second,) = life.at("10:00"), life.at("11:00")
    assert "right now" in first
    things = [
        {row[5:30] for row in text.split("\n") if row[3:4] == "."} for text in (first, second)
    ]
    assert len(things[0]) == len(things[1]) == 5
    assert things[0] != things[1]


def test_watches_share_one_fetch(life, standin):
    for place in ("Paris", "Rome", "Oslo"):
        life.watch("weather.get", args={"place": place, "when": "tomorrow"}, when="every hour")
        life.watch("weather.get", args={"place": place}, condition="snow")
    assert len(life.at()) >= 3
    assert len(standin.log) == 1


def test_any_action_can_be_watched_and_none_gets_the_model(life):
    probe.install(life.user, advisor=lambda ctx: "spending")
    life.user.environ["a"] = "model"
    life.watch("probe.ask", args={"name": "a"}, when="every hour", only_on_change=True)
    assert life.at() == ["Watch w1: ask a probe, a\nthe model is None"]
    assert life.at("10:00") == []


def test_a_failing_watch_backs_off_is_told_once_and_stops_no_other(life):
    probe.install(life.user)
    life.user.environ["a"] = "crash"
    life.watch("probe.ask", args={"name": "a"}, when="every day at 10:00")
    life.watch("probe.ask", args={"name": "b"}, when="every day at 10:00")
    told = life.through(48, minutes=5)
    assert [at for at, _ in told] == ["13 10:00", "13 10:15"]
    assert "w1 (ask a probe, a) keeps failing" in told[1][1]
    assert "s3cret" not in told[1][1]
    assert [watch["health"] for watch in life.watches()] == ["failing", "ok"]
    assert "Failed 6 times in a row" in life.user.do("watches.list").text
    del life.user.environ["a"]
    recovered, report = (text for _, text in life.through(4, hours=1))
    assert recovered.endswith("is working again.")
    assert "late: it was due today 10:00" in report


def test_a_hanging_watch_holds_up_no_other(life, monkeypatch):
    monkeypatch.setattr("fairweather.core.pool.PATIENCE", 1)
    probe.install(life.user)
    life.user.environ["a"] = "hang"
    for name in "ab":
        life.watch("probe.ask", args={"name": name}, when="every hour")
    Runner(life.user.wiring._replace(chores=())).run_once()
    probe.released.set()
    assert [watch["health"] for watch in life.watches()] == ["retrying", "ok"]


def test_a_watch_outlives_its_plugin(life):
    plain = life.user.wiring
    probe.install(life.user)
    life.watch("probe.ask", args={"name": "a"}, when="every hour")
    life.user.wiring = life.user.agent.wiring = plain
    life.at()
    assert "no action called 'probe.ask'" in life.watches()[0]["error"]
    life.user.do("watches.remove", ids=["w1"])


def test_chores_run_in_isolation_and_the_day_is_backed_up(life):
    chores = (probe.broken_chore, probe.good_chore)
    life.user.do("tasks.add", title="something to keep")
    life.clock.advance(days=1)
    (fault,) = Runner(life.user.wiring._replace(chores=chores)).run_once()
    assert "broken_chore" in fault
    assert life.news() == ["The chore ran as runner."]
    assert (life.user.wiring.folders.data / "backups" / "2027-01-14.db").exists()


def test_watches_survive_an_export(life, tmp_path):
    life.watch("weather.get", condition="frost")
    life.watch(when="at 7 on weekdays", only_on_change=True)
    life.user.do("watches.edit", paused=True)
    with life.user.context() as ctx:
        saved = json.loads(json.dumps(to_backup(ctx)))
    other = User(life.user.environ | {"FAIRWEATHER_DIR": str(tmp_path / "other")}, life.clock)
    with other.context("import") as ctx, ctx.journal.writing():
        assert (from_backup(ctx, saved), from_backup(ctx, saved)) == (2, 0)
        saved[0]["schedule"]["zone"] = "Mars/Olympus"
        with pytest.raises(Exception, match="schedule of a watch can't be read"):
            from_backup(ctx, saved)
    assert other.do("watches.list").data["watches"] == life.watches()
