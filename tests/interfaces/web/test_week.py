"""The Week view in real Chromium."""

from playwright.sync_api import expect

from tests.interfaces.web.conftest import button, give_calendar, tasks

DRY = {"rain": 0, "wind": 10, "temperature": 12, "cloud": 30}


def test_a_slot_abroad_has_one_time_with_its_clock_named(page, site, user, standin):
    standin.scenario(weather=[DRY])
    user.do("tasks.add", title="swim", weather="when it's dry", place="Athens, Greece")
    page.goto(site.base + "week?task=t1")
    times = page.locator(".booked small").inner_text()
    expect(page.locator("#pick-t1")).to_contain_text(f"{times} your time")
    expect(page.locator(".account")).to_contain_text(times[:5])
    assert f"{times} your time" in site.words()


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


def choose_hour(page, day, hour):
    plot = page.locator(f"#plot-2027-01-{day}")
    plot.click(position={"x": plot.bounding_box()["width"] * (hour + 0.5) / 24, "y": 30})


def test_events_are_drawn_and_an_hour_can_be_used(page, site, user, standin, tmp_path, audit):
    standin.scenario(weather=[DRY])
    give_calendar(user, tmp_path, ("<b>Wedding</b>", "20270116T0600", "20270116T1800"))
    user.do("tasks.add", title="mow", weather="when it's dry")
    page.goto(site.base + "week")
    saturday, sunday = page.locator("#day-2027-01-16"), page.locator("#day-2027-01-17")
    expect(saturday.locator(".fixed")).to_have_text("<b>Wedding</b> 06:00–18:00")
    expect(saturday.locator(".fixture")).to_have_attribute("width", "50.0%")
    choose_hour(page, 17, 8)
    page.get_by_label("For how long").select_option("3")
    audit()
    button(page, "I'm busy").click()
    expect(sunday.locator(".fixed")).to_have_text("Busy 08:00–11:00")
    expect(sunday.locator(".booked")).to_contain_text("11:00–12:00")
    choose_hour(page, 17, 8)
    page.get_by_label("For how long").select_option("3")
    button(page, "Back to my usual hours").click()
    expect(sunday.locator(".fixed")).to_have_count(0)
    choose_hour(page, 14, 10)
    button(page, "I'm free").click()
    expect(page.locator("#day-2027-01-14 .fixed")).to_have_text("Free 10:00–11:00")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    button(page, "Pin it here").click()
    expect(page.locator("#slot-2027-01-14-t1")).to_contain_text("11:00–12:00")
    assert tasks(user)[0]["planned"]["start"].startswith("2027-01-14T11:00")


def test_the_last_hour_of_a_day_can_be_marked_and_a_false_one_is_refused(site, user):
    assert not site.post("hour", at="2027-01-16T23:00+00:00", verb="busy", hours="2")[0]
    (busy,) = user.do("planner.one_offs").data["one_offs"]
    assert (busy["start"][:16], busy["end"][:16]) == ("2027-01-16T23:00", "2027-01-17T01:00")
    assert "not an hour" in site.post("hour", at="soon", verb="busy", hours="1")[1]
    assert "has passed" in site.words("parts/hour?at=2027-01-13T07:00Z")


def test_hours_that_suit_have_their_true_times(page, site, user, standin, clock):
    clock.set("2027-06-09T09:00")
    standin.scenario(weather=[DRY])
    user.do("tasks.add", title="mow", weather="when it's dry")
    page.goto(site.base + "week?task=t1")
    expect(page.locator("#day-2027-06-09 li.suits")).to_have_text("17:30–20:00 Suits it")


def test_any_task_can_be_pinned_and_every_sitting_is_drawn(page, site, user, standin):
    standin.scenario(weather=[DRY])
    user.do("tasks.add", title="thesis")
    user.do("tasks.add", title="ring the bank")
    user.do("planner.find_time", ids=["t1"], details={"duration": "14 hours"})
    days = user.do("planner.agenda").data["days"]
    sittings = [task for day in days for task in day["tasks"] if task["planned"]]
    assert len(sittings) > 1
    page.goto(site.base + "week")
    expect(page.locator(".slot-band")).to_have_count(len(sittings))
    choose_hour(page, 14, 10)
    page.get_by_label("Task to pin").select_option(label="ring the bank")
    button(page, "Pin it here").click()
    page.click("#slot-2027-01-14-t2")
    expect(page.locator(".account")).to_contain_text("10:00")
