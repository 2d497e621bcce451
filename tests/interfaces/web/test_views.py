"""What the server draws and does, where a browser would add nothing."""

import json
import re
from itertools import pairwise
from threading import Event, Thread

from hypothesis import given
from hypothesis import strategies as st

from fairweather.interfaces.web.world_map import draw_map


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
    assert "You: weather" not in site.words()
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
    assert not site.post("edit", id="t1", tags="@b, c d", when="", notes=" ", priority="1")[0]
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
    assert "in local time" not in chart
    assert "°F" in chart
    assert "°C" not in chart


def test_the_chart_copes_with_gaps_and_the_polar_night(site, user, standin):
    gap = {"from": "2027-01-14T00:00Z", "to": "2027-01-15T06:00Z", "temperature": None}
    standin.scenario(weather=[gap])
    user.environ["FAIRWEATHER_PLACE"] = "Longyearbyen"
    chart = site.get("parts/chart").text
    assert "No forecast" in chart
    assert "in local time" in chart
    assert chart.count('class="night" x="0%" width="100%"') == 7


def test_a_task_with_no_slot_gets_the_planners_reason(site, user, standin):
    standin.scenario(weather=[{"rain": 2}])
    user.do("tasks.add", title="paint", weather="when it's dry", when="by sunday")
    reason = user.do("planner.explain", ids=["t1"]).text.splitlines()[1]
    assert reason in site.words("parts/chart?task=t1")
    assert "No slot yet" in site.words()


def test_every_choice_for_travel_is_understood(site):
    page = site.get("travel").text
    for name, options in re.findall(r'<select id="(\w+)".*?>(.*?)</select>', page, re.DOTALL):
        for value in re.findall(r'value="(.+?)"[ >]', options.replace('value=""', "")):
            assert "Ranking" in site.words(f"parts/ranking?also=Nice;Rome&{name}={value}"), value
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


def city(latitude, longitude):
    return {"place": {"name": "Somewhere", "latitude": latitude, "longitude": longitude}}


@given(st.lists(st.builds(city, st.floats(-60, 80), st.floats(-180, 180)), min_size=1, max_size=30))
def test_every_city_is_on_the_map_and_the_best_is_named(cities):
    marks = draw_map(cities).marks
    assert all(5 < mark.x < 95 and 5 < mark.y < 95 for mark in marks)
    assert marks[0].side
    assert marks[0].numbered


def test_the_map_reaches_over_the_date_line():
    auckland, papeete = draw_map([city(-36.8, 174.8), city(-17.5, -149.6)]).marks
    assert auckland.x < papeete.x
    assert auckland.y > papeete.y
