"""The Travel and Watches views in real Chromium."""

from playwright.sync_api import expect

from tests.interfaces.web.conftest import button, tasks

LOVELY = {"temperature": 23, "rain": 0, "cloud": 5, "wind": 8, "humidity": 50}
MARKS_AT_SEA = """() => [...document.querySelectorAll('.mark')].filter(mark => {
    const box = mark.querySelector('circle').getBoundingClientRect();
    const near = [-9, 0, 9].flatMap(dx => [-9, 0, 9].map(dy =>
        document.elementsFromPoint(box.x + box.width / 2 + dx, box.y + box.height / 2 + dy)));
    return !near.flat().some(each => each.closest('.land'));
}).map(mark => mark.querySelector('title').textContent)"""


def test_three_regions_are_all_drawn_and_each_has_its_best(page, site, standin):
    standin.scenario(weather=[{"temperature": 3}, LOVELY | {"near": [41.9, 12.5]}])
    page.goto(site.base + "travel?region=Oceania&region=North+America&region=Europe")
    expect(page.locator(".region")).to_have_count(3)
    expect(page.locator(".region").last).to_contain_text("Best in Europe: Rome")
    page.locator(".map").scroll_into_view_if_needed()
    at_sea = " ".join(page.evaluate(MARKS_AT_SEA))
    assert not [city for city in ("Rome", "Paris", "Chicago", "Sydney") if city in at_sea]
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
    expect(ended.get_by_text("outdoors").or_(ended.get_by_text("indoors")).last).to_be_visible()
    expect(resting.locator(".badge")).to_have_text("Paused until Mon 18 Jan")
    audit()
    button(resting, "Resume").click()
    expect(resting).to_contain_text("Tomorrow 08:00")
    button(ended, "Remove").click()
    expect(ended).to_have_count(0)
