"""The Travel and Watches views in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.interfaces.web.conftest import button, tasks
from tests.support.needs import shared
from tests.travel.conftest import wiki  # noqa: F401

LOVELY = {"temperature": 23, "rain": 0, "cloud": 5, "wind": 8, "humidity": 50}
MARKS_ON_LAND = """() => [...document.querySelectorAll('.mark')].filter(mark => {
    const box = mark.querySelector('circle').getBoundingClientRect();
    const under = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return under.some(each => each.closest('.land'));
}).map(mark => mark.querySelector('title').textContent)"""


def test_three_regions_are_all_drawn_and_each_has_its_best(page, site, standin):
    standin.scenario(weather=[{"temperature": 3}, LOVELY | {"near": [41.9, 12.5]}])
    page.goto(site.base + "travel?region=Oceania&region=North+America&region=Europe")
    expect(page.locator(".region")).to_have_count(3)
    expect(page.locator(".region").last).to_contain_text("Best in Europe: Rome")
    page.locator(".map").scroll_into_view_if_needed()
    on_land = " ".join(page.evaluate(MARKS_ON_LAND))
    assert "Paris" in on_land
    assert "Madrid" in on_land
    page.set_viewport_size({"width": 390, "height": 700})
    frame, name = (page.locator(part).bounding_box() for part in (".map", ".best .label"))
    assert frame["x"] <= name["x"] <= name["x"] + name["width"] <= frame["x"] + frame["width"]


def test_the_dates_are_shown_and_any_can_be_chosen(page, site, user, clock):
    clock.set("2027-01-13T22:00")
    page.goto(site.base + "travel?also=Sydney,+Australia&when=tomorrow")
    expect(page.locator(".winner .eyebrow")).to_contain_text("Fri 15 Jan in Sydney")
    page.click("#further summary")
    page.get_by_label("First day").fill("2027-01-20")
    page.get_by_label("Last day").fill("2027-01-22")
    expect(page.locator(".winner .eyebrow")).to_contain_text("Wed 20 Jan to Fri 22 Jan")


def test_a_thing_to_do_is_added_once_and_an_old_forecast_is_flagged(page, site, user, standin):
    page.goto(site.base + "travel?also=Rome")
    page.click("#add-1")
    expect(page.locator("#add-1")).to_have_text("Added")
    page.click("#add-1")
    standin.scenario(faults={"open-meteo": "503", "met": "503"})
    user.clock.advance(hours=5)
    expect(page.locator(".winner")).to_contain_text("forecasts are old")
    assert len(tasks(user)) == 1


def test_watches_show_their_true_states_and_whole_reports(page, site, user, life, audit):
    life.watch("travel.best", args={"places": ["Europe"]}, when="every hour for 2 hours")
    life.through(3, hours=1)
    life.watch("weather.get", when="every day at 8")
    user.do("watches.edit", ids=["w2"], pause_ends="until Monday")
    page.goto(site.base + "watches")
    ended, resting = page.locator("#watch-w1"), page.locator("#watch-w2")
    expect(ended.locator(".badge")).to_have_text("Ended")
    expect(ended.locator("table")).to_be_visible()
    expect(resting.locator(".badge")).to_have_text("Paused until Mon 18 Jan")
    expect(ended.locator(".item")).to_have_count(5)
    button(resting, "Run now").click()
    expect(page.locator("#toast")).to_contain_text("°C")
    expect(resting.locator(".badge")).to_contain_text("Paused")
    audit()
    button(resting, "Resume").click()
    expect(resting).to_contain_text("Tomorrow 08:00")
    button(ended, "Remove").click()
    expect(ended).to_have_count(0)


def test_a_distance_from_home_and_a_month(page, site, user, audit):
    page.goto(site.base + "travel?also=Rome")
    page.fill("#also", "")
    page.click("#further summary")
    page.get_by_label("Distance from home").select_option("2 hours drive")
    nearby = user.do("travel.best", within="2 hours drive").data["ranking"]
    expect(page.locator(".name b")).to_have_text([each["place"]["name"] for each in nearby])
    expect(page.locator(".name").first).to_contain_text(" km, about")
    page.goto(site.base + "travel?also=Oslo,+Dubai")
    page.locator("#when").select_option(label="March")
    expect(page.locator(".winner .eyebrow")).to_contain_text("March, typical weather")
    expect(page.locator("#winner-title")).to_contain_text("Dubai")
    audit()


def test_a_places_year_and_its_days_by_interest(page, site, user, audit):
    page.goto(site.base + "travel?also=Rome&interest=food")
    food = user.do("travel.best", places=["Rome"], interest="food").data["activities"]
    expect(page.locator(".winner .activities li")).to_contain_text([each["name"] for each in food])
    page.click("#to-guide")
    expect(page.locator("#year-title")).to_be_in_viewport()
    expect(page.locator("#year .chart")).to_contain_text("Dec")
    assert page.locator("#year .bar").count() >= 12
    expect(page.locator(".plan-day")).to_have_count(3)
    page.get_by_role("link", name="2", exact=True).click()
    expect(page.locator(".plan-day")).to_have_count(2)
    page.click("#plan-2027-01-15-1")
    expect(page.locator("#plan-2027-01-15-1")).to_have_text("Added")
    assert tasks(user)[0]["due"] == "2027-01-15"
    audit()


@pytest.fixture
def recorded_rhodes(wiki):  # noqa: F811
    names = "query_missing", "geosearch_rhodes", "query_revisions_Rhodes_city"
    folder = shared("weather/recorded/wikivoyage")
    missing, near, guide = (json.loads((folder / f"{name}.json").read_bytes()) for name in names)
    both = {"query": missing["query"] | near["query"]}  # they were recorded apart
    wiki.replies = [json.dumps(reply).encode() for reply in (both, guide)]
    return wiki


def test_wikivoyages_recordings_reach_the_list(page, site, user, recorded_rhodes):
    page.goto(site.base + "travel?also=Rhodes")
    expect(page.locator(".winner .activities li")).to_have_count(5)
    credit = page.locator(".winner .card-note")
    expect(credit).to_contain_text("CC BY-SA")
    assert credit.get_by_role("link").get_attribute("href").endswith("/wiki/Rhodes_(city)")
    page.click("#to-guide")
    palace = page.locator("#plan li").filter(has_text="Palace of the Grand Master")
    palace.get_by_role("button").click()
    expect(palace).to_contain_text("Added")
    assert "Palace of the Grand Master" in tasks(user)[0]["title"]
    assert len(recorded_rhodes.requests) == 2
