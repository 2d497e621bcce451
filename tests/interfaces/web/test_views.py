"""What the server draws and does, where a browser would add nothing."""

import json
import re
from itertools import pairwise
from threading import Event, Thread

import pytest

from fairweather.interfaces.web.views import waiting
from tests.interfaces.web.conftest import words_of


def task(user, name="t1"):
    return user.do("tasks.show", ids=[name]).data["tasks"][0]


def test_no_page_asks_for_the_weather(site, user, standin):
    user.do("tasks.add", title="mow", weather="when it's dry")
    user.clock.advance(days=1)
    standin.scenario()
    for path in ("", "week?task=t1", "travel", "watches", "settings"):
        assert site.get(path).status_code == 200
    assert "mow" in site.words("week")
    assert standin.log == []


def test_a_button_does_not_wait_for_a_typed_request(site, user, standin):
    asked, released = Event(), Event()

    class HeldLog(list):
        def append(self, request):
            asked.set()
            released.wait(20)

    user.do("tasks.add", title="milk")
    standin.server.world.log = HeldLog()
    slow = Thread(target=site.post, args=["ask"], kwargs={"text": "weather in Paris"})
    slow.start()
    assert asked.wait(20)
    site.post("call", calls=[{"action": "tasks.complete", "args": {"ids": ["t1"]}}])
    assert task(user)["done"]
    assert "weather in Paris" not in site.words()
    assert slow.is_alive()
    released.set()
    slow.join()


def test_the_preview_says_what_would_happen_and_does_nothing(site, user):
    assert site.preview("add water the pots every tuesday at 6pm unless it rains +garden") == (
        "Add a task Title water the pots Date Tue 19 Jan 18:00 Repeat every Tuesday"
        " Condition unless it rains Project garden"
    )
    assert site.preview("weather in Paris tomorrow") == "Weather Place Paris Date tomorrow"
    assert "Title buy milk" in site.preview("buy milk")
    assert "10,000 characters" in site.preview("x" * 10_001)
    assert user.do("tasks.list").data["total"] == 0


def test_an_old_button_cannot_answer_a_new_question(site, user, clock):
    for title in ("one", "two"):
        user.do("tasks.add", title=title)
    site.post("ask", text="complete all my tasks")
    site.post("ask", text="remove all my tasks")
    assert site.preview("yes").startswith("Answer To Remove 2 tasks")
    assert site.post("answer", exchange=1, text="yes")[0]
    clock.advance(minutes=11)
    assert "lapsed" in site.post("answer", exchange=2, text="yes")[1]
    assert [each["done"] for each in user.do("tasks.list").data["tasks"]] == [False, False]


def test_a_confirmations_undo_never_reverses_a_later_change(site, user):
    added = site.send("do/call", calls=[{"action": "tasks.add", "args": {"title": "one"}}])
    fields = json.loads(
        re.search(r"data-post=\"undo\" data-fields='(.*?)'", added.json()["html"])[1]
    )
    user.do("tasks.add", title="two")
    assert site.post("undo", **fields)[0]
    assert user.do("tasks.list").data["total"] == 2


def test_an_edit_replaces_tags_and_empties_blank_fields(site, user):
    user.do(
        "tasks.add",
        title="mow",
        when="friday",
        duration="2 hours",
        tags=["a", "b"],
        project="home",
        notes="n",
    )
    assert not site.post("edit", id="t1", tags="@b, c d", day="", notes=" ", priority="1")[0]
    changed = {"tags": ["b", "c d"], "due": None, "notes": "", "priority": 1, "project": "home"}
    assert changed.items() <= task(user).items()
    site.post("edit", id="t1", tags="", duration="")
    assert (task(user)["tags"], task(user)["duration"]) == ([], None)
    assert site.post("edit", id="t1", title=" ") == (True, "A task needs a title.")


def test_a_long_list_comes_in_pages(site, user):
    for number in range(1, 23):
        user.do("tasks.add", title=f"chore {number}.")
    assert "1–20 of 22" in site.words()
    for offset in (20, 400):
        last = site.words(f"?offset={offset}")
        assert "chore 22." in last
        assert "chore 20." not in last


def test_weather_that_is_old_or_missing_says_so(site, standin, clock):
    down = {"open-meteo": "503", "met": "503"}
    assert "Open-Meteo" in site.words("parts/now")
    assert "Open-Meteo" in site.words("parts/ranking")
    standin.scenario(faults=down)
    clock.advance(hours=5)
    for part in ("now", "chart"):
        assert "5 hours old" in site.words(f"parts/{part}")
    assert "forecasts are old" in site.words("parts/ranking")
    assert "could not get the weather" in site.words("parts/ranking?region=Oceania")


def test_the_chart_follows_trips_units_and_the_clocks(site, user, clock):
    clock.set("2027-03-26T09:00")
    user.do("planner.trip", place="Lisbon", when="monday to tuesday")
    user.do("settings.set", name="units", value="imperial")
    chart = site.get("parts/chart").text
    days = [json.loads(each) for each in re.findall(r"data-readings='(.*?)'", chart)]
    assert [len(hours) for hours in days] == [24, 24, 23, 24, 24, 24, 24]
    assert all(0 <= a[0] < b[0] < 100 for hours in days for a, b in pairwise(hours))
    assert re.findall(r"(\d+) Mar, Lisbon", chart) == ["29", "30"]
    assert "in your time" not in chart
    assert "°F" in chart
    assert "°C" not in chart


def test_the_chart_copes_with_gaps_and_the_polar_night(site, user, standin):
    gap = {"from": "2027-01-14T00:00Z", "to": "2027-01-15T06:00Z", "temperature": None}
    standin.scenario(weather=[gap])
    user.environ["FAIRWEATHER_PLACE"] = "Longyearbyen"
    chart = site.get("parts/chart").text
    assert "No forecast" in chart
    assert "in your time" in chart
    assert chart.count('class="night" x="0%" width="100%"') == 7


def test_a_task_with_no_slot_gets_the_planners_reason(site, user, standin):
    standin.scenario(weather=[{"rain": 2}])
    user.do("tasks.add", title="paint", weather="when it's dry", when="by sunday")
    reason = user.do("planner.explain", ids=["t1"]).data["account"]
    assert "rain" in reason
    assert reason in site.words("parts/chart?task=t1")
    assert "No slot yet" in site.words()


def test_every_choice_for_travel_is_understood(site):
    page = site.get("travel").text
    for name, options in re.findall(r'<select id="(\w+)".*?>(.*?)</select>', page, re.DOTALL):
        for value in re.findall(r'value="(.+?)"[ >]', options.replace('value=""', "")):
            places = "" if name == "within" else "Nice;Rome"
            assert "Ranking" in site.words(f"parts/ranking?also={places}&{name}={value}"), value
    schedules = re.findall(r'<option value="(.+?)"', site.get("parts/ranking?also=Rome").text)
    assert len(schedules) == 3
    for when in schedules:
        args = {"action": "travel.best", "args": {"places": ["the world"]}, "when": when}
        assert not site.post("call", calls=[{"action": "watches.add", "args": args}])[0]
    assert site.words("watches").count("Next run") == 3


def test_a_damaged_database_or_setting_is_explained(site, user):
    user.environ["FAIRWEATHER_MORNING"] = "soon"
    assert "must be a time of day" in site.words("settings")
    for stale in user.wiring.folders.data.glob("fairweather.db*"):
        stale.unlink()
    user.wiring.folders.database_file.write_text("not a database, but long enough to be read")
    assert "fairweather restore" in site.words()


def test_the_preview_names_the_tasks_that_a_request_would_change(site, user):
    user.do("tasks.add", title="pay the rent")
    site.post("ask", text="add buy milk")
    assert site.preview("delete 1") == "Remove Task pay the rent"
    assert site.preview("complete 1 and 2") == "Finish Tasks pay the rent, buy milk"
    assert site.preview("delete it") == "Remove Task buy milk"
    assert site.preview("delete everything") == "Remove Tasks all"
    assert "There is no task 7" in site.preview("delete 7")
    site.preview("show 1")
    site.post("ask", text="complete it")
    assert [task(user, name)["done"] for name in ("t1", "t2")] == [False, True]


def test_a_task_names_the_place_whose_weather_it_waits_for(site, user):
    user.do("tasks.add", title="surf", weather="when it's windy", place="Newquay")
    for view in ("", "week"):
        assert "when it's windy in Newquay" in site.words(view)


def test_the_chart_follows_the_chosen_task_into_the_second_week(site, user, standin):
    standin.scenario(weather=[{"rain": 0}])
    user.do("tasks.add", title="mow", weather="when it's dry", when="23 January")
    assert 'id="slot-2027-01-23-t1"' in site.get("parts/chart?task=t1").text
    assert 'aria-current="true">The 7 after' in site.get("week?task=t1").text
    assert 'id="day-2027-01-13"' in site.get("parts/chart?task=t1&later=0").text


def test_a_task_past_the_weeks_limit_can_still_be_chosen(site, user, standin, monkeypatch):
    monkeypatch.setattr(waiting, "MOST_WAITING", 1)
    standin.scenario(weather=[{"rain": 0}])
    for title in ("mow", "weed"):
        user.do("tasks.add", title=title, weather="when it's dry")
    assert "weed" not in site.words("week")
    assert "These are the soonest" in site.words("week")
    assert "Planned for" in site.words("parts/chart?task=t2").partition("weed Keep it there")[2]


def test_hours_are_joined_by_their_cause_and_a_title_is_not_cut_at_a_bracket(site, user, standin):
    standin.scenario(weather=[{"rain": 0, "temperature": 12}])
    user.do("tasks.add", title="mow", weather="when it's dry")
    for title, hour in (("call (Ann)", 10), ("call (Bo)", 11), ("x" * 200, 12)):
        user.do("tasks.add", title=title, when=f"sunday at {hour}:00", duration="1 hour")
    sunday = site.get("parts/chart?task=t1").text.partition('id="day-2027-01-17"')[2]
    reasons = words_of(re.search(r'<ul class="reasons".*?</ul>', sunday, re.DOTALL)[0])
    assert "10–11 Taken by 'call (Ann)' 11–12 Taken by 'call (Bo)' 12–13 Taken by 'xx" in reasons
    assert "x" * 50 not in reasons
    assert "13:00–16:15 Suits it" in reasons


def test_a_days_planned_tasks_do_not_crowd_out_its_others(site, user, standin):
    standin.scenario(weather=[{"rain": 0}])
    for number in range(4):
        user.do("tasks.add", title=f"dig {number}", weather="when it's dry", when="saturday")
    for number in range(5):
        user.do("tasks.add", title=f"file {number}", when="saturday")
    chart = site.get("parts/chart").text
    assert re.findall(r"<bdi>(.*?)</bdi>", chart) == ["file 0", "file 1", "file 2", "file 3"]
    assert "and 1 more" in chart


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Lisbon, Rome", ["Lisbon", "Rome"]),
        ("lisbon and rome,", ["Lisbon", "Rome"]),
        ("nice,bath, split", ["Bath", "Nice", "Split"]),
        ("Portland, Maine", ["Portland"]),
        ("Portland, Maine, Rome; Nice", ["Nice", "Portland", "Rome"]),
    ],
)
def test_places_to_compare_are_listed_as_people_write_them(site, typed, names):
    ranking = site.get(f"parts/ranking?also={typed}").text
    assert sorted(re.findall(r'<p class="name">.*?<b>(.*?)</b>', ranking)) == names


@pytest.mark.parametrize("typed", ["Lisbon, Rome, Xyzzyq", "lisbon, rome, next friday"])
def test_a_place_that_is_not_found_is_never_left_out_in_silence(site, typed):
    assert f"{typed.rpartition(', ')[2]}'" in site.words(f"parts/ranking?also={typed}")


def test_a_city_that_is_a_country_is_named_once(site):
    assert "<b>Singapore</b></a><small></small>" in site.get("parts/ranking?also=Singapore").text


def test_a_wrong_address_leads_back_but_tells_a_stranger_nothing(site):
    missing, home = site.get("nowhere"), site.base.removeprefix(site.origin)
    assert missing.status_code == 404
    assert f'href="{home}"' in missing.text
    assert home not in site.client.get(f"{site.origin}/static/nowhere").text


def test_the_slot_that_is_explained_is_the_one_drawn_and_kept(site, user, standin, clock):
    standin.scenario(weather=[{"rain": 0}])
    user.do("tasks.add", title="mow", weather="when it's dry")
    assert task(user)["planned"]["start"].startswith("2027-01-16")
    assert "Find another time" in site.words("parts/chart?task=t1")
    wet_saturday = {"from": "2027-01-16T00:00Z", "to": "2027-01-16T20:00Z", "rain": 3}
    standin.scenario(weather=[{"rain": 0}, wet_saturday])
    clock.advance(days=1)
    chart = site.get("parts/chart?task=t1").text
    assert "Planned for Sun 17 Jan 08:00" in chart
    assert re.findall(r'id="slot-(.*?)"', chart) == ["2027-01-17-t1"]
    site.post("call", **json.loads(re.search(r"""id="keep".*?data-fields='(.*?)'""", chart)[1]))
    assert task(user)["planned"]["start"].startswith("2027-01-17T08:00")


def test_a_reply_from_an_earlier_day_is_dated(site, clock):
    site.post("ask", text="add call Mom tomorrow")
    assert "09:00" not in site.words()
    clock.advance(days=1)
    assert "add call Mom tomorrow (yesterday 09:00)" in site.words()


def test_emptying_the_free_hours_plans_again_at_once(site, user, standin):
    standin.scenario(weather=[{"rain": 0}])
    site.post("setting", name="free_hours", value="sundays 10:00-12:00")
    user.do("tasks.add", title="mow", weather="when it's dry")
    assert task(user)["planned"]["start"].startswith("2027-01-17T10:00")
    site.post("setting", name="free_hours", value="weekdays 22:00-23:00")
    assert task(user)["planned"] is None
    assert not site.post("setting", name="free_hours", value=" ")[0]
    assert task(user)["planned"]["start"].startswith("2027-01-16T08:00")


@pytest.mark.parametrize("typed", ["   ", "jsno://127.0.0.1:9"])
def test_a_bad_notification_address_leaves_the_old_one(site, user, typed):
    assert not site.post("setting", name="notify", value="json://127.0.0.1:9")[0]
    assert site.post("setting", name="notify", value=typed)[0]
    assert "json://127.0.0.1:9" in user.wiring.folders.settings_file.read_text()


def test_a_key_typed_in_the_box_is_not_shown_back(site):
    text = "set my omdb key to 9f3ab12c"
    shown = [site.preview(text), site.post("ask", text=text), site.get().text]
    assert "9f3ab12c" not in str(shown)
    assert "looks like a setting or a secret" in str(shown)
