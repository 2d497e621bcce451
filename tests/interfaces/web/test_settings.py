"""The Settings view in real Chromium."""

from playwright.sync_api import expect

from tests.interfaces.web.conftest import button, give_calendar


def test_a_test_goes_to_what_is_typed_and_a_failing_address_says_so(page, site, phone, neighbour):
    site.post("setting", name="notify", value=phone.url)
    page.goto(site.base + "settings")
    health = page.get_by_label("Where notices go")
    expect(health).to_contain_text("Not tried yet")
    page.fill("#value-notify", f"json://{neighbour.host}/")
    button(page, "Send a test").click()
    expect(page.locator("#toast")).to_contain_text("not saved yet")
    assert (len(neighbour.heard), phone.messages) == (1, [])
    page.fill("#value-notify", "")
    phone.refuses = lambda message: True
    button(page, "Send a test").click()
    expect(health).to_contain_text("Failing")
    assert "s3cret" not in page.content()


def test_services_show_their_health(page, site, user, standin):
    standin.scenario(faults={"open-meteo": "503"})
    user.say("weather")
    page.goto(site.base + "settings")
    page.locator("#value-provider").select_option("openweathermap")
    button(page, "Save First choice").click()
    expect(page.locator("#toast")).to_contain_text("needs a key")
    services = page.get_by_label("Services").get_by_role("listitem")
    expect(services.locator(".badge")).to_have_text(["No key", "Failing", "No faults"])


def test_the_grid_keeps_minutes_and_values_are_shown_as_understood(page, site, user, audit):
    page.goto(site.base + "settings")
    page.fill("#value-quiet_hours", "10-7")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("“Quiet hours” is now 22:00 to 07:00")
    expect(page.locator("#setting-quiet_hours")).to_contain_text("Now: 22:00 to 07:00")
    page.click("#hours summary")
    page.get_by_label("Monday 20:00-21:00").check()
    page.get_by_label("Tuesday 17:30-18:00").uncheck()
    audit()
    button(page, "Save the grid").click()
    expect(page.locator("#setting-free_hours .understood")).to_contain_text("Monday 17:30-21:00")
    hours = user.do("planner.hours").data["free_hours"]
    assert [*hours.values()][:3] == [["17:30-21:00"], ["18:00-20:00"], ["17:30-20:00"]]


def test_calendars_the_commute_and_wind_units(page, site, user, tmp_path):
    path = give_calendar(user, tmp_path, ("Choir", "20270114T1900", "20270114T2000"))
    del user.environ["FAIRWEATHER_CALENDARS"]
    page.goto(site.base + "settings")
    page.fill("#value-calendars", str(path))
    page.keyboard.press("Enter")
    health = page.get_by_label("State of your calendars")
    expect(health).to_contain_text("1 event")
    assert "diary.ics" not in page.content()
    page.fill("#value-commute", "cycle at 8 and 5:30")
    page.keyboard.press("Enter")
    expect(page.locator("#setting-commute .understood")).to_contain_text("17:30")
    path.unlink()
    page.locator("#value-wind_unit").select_option("knots")
    button(page, "Save Wind").click()
    expect(health).to_contain_text("not there")
    for words in ("Commute", "knots"):
        assert words in site.words("parts/now")
