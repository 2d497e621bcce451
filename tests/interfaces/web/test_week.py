"""The Week view in real Chromium."""

from playwright.sync_api import expect

from tests.interfaces.web.conftest import button

DRY = {"rain": 0, "wind": 10, "temperature": 12, "cloud": 30}


def test_a_slot_abroad_has_one_time_with_its_clock_named(page, site, user, standin):
    standin.scenario(weather=[DRY])
    user.do("tasks.add", title="swim", weather="when it's dry", place="Athens, Greece")
    page.goto(site.base + "week?task=t1")
    times = page.locator(".booked small").inner_text()
    expect(page.locator("#pick-t1")).to_contain_text(f"{times} Athens time")
    expect(page.locator(".account")).to_contain_text(times[:5])
    assert f"{times} Athens time" in site.words()


def test_chip_and_chart_agree_when_the_forecast_turns(page, site, user, standin, clock):
    standin.scenario(weather=[DRY])
    user.do("tasks.add", title="mow", weather="when it's dry")
    page.goto(site.base + "week?task=t1")
    expect(page.locator("#slot-2027-01-16-t1")).to_be_visible()
    wet = {"from": "2027-01-16T00:00Z", "to": "2027-01-16T20:00Z", "rain": 3}
    standin.scenario(weather=[DRY, wet])
    clock.advance(days=1)
    expect(page.locator("#slot-2027-01-17-t1")).to_be_visible()
    expect(page.locator("#pick-t1")).to_contain_text("Sun 17 Jan")


def test_the_buttons_stay_put_and_in_view_on_a_phone(page, site, user, standin):
    standin.scenario(weather=[DRY])
    user.do("tasks.add", title="mow", weather="when it's dry")
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(site.base + "week?task=t1")
    another = button(page, "Find another time")
    expect(another).to_be_in_viewport()
    before = another.bounding_box()
    for _ in range(2):
        slot = page.locator("#pick-t1").inner_text()
        another.click()
        expect(page.locator("#pick-t1")).not_to_have_text(slot, use_inner_text=True)
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert another.bounding_box() == before
    expect(button(page, "Plan afresh")).to_be_enabled()
