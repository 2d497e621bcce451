"""Each view's main flow in real Chromium."""

from playwright.sync_api import expect

from fairweather.runner.passes import Runner
from tests.interfaces.web.conftest import button, tasks

MARKUP = """<img src=x onerror="window.ran=1"></textarea>'"{{7*7}}"""
WET_SATURDAY = [
    {"rain": 0, "wind": 10, "temperature": 12, "cloud": 30},
    {"from": "2027-01-16T00:00Z", "to": "2027-01-16T13:00Z", "rain": 2, "cloud": 100},
]


def test_today_by_keyboard_alone(page, site, user, audit):
    page.goto(site.address)
    assert page.url == site.base
    expect(page.locator("#now")).to_contain_text("°C")
    expect(page.locator("#tasks")).to_contain_text("Your list is empty")
    keys, title = page.keyboard, page.locator(".task .title")
    keys.press("/")
    keys.insert_text("add call Mom tomorrow at 5pm")
    expect(page.locator("#preview")).to_contain_text("Date tomorrow 17:00")
    keys.press("Enter")
    expect(title).to_have_text("call Mom")
    keys.insert_text("buy milk")
    keys.press("Enter")
    expect(title).to_have_text(["call Mom", "buy milk"])
    audit()
    expect(page.locator("#ask")).to_be_focused()

    tick = page.get_by_role("checkbox", name="call Mom")
    for _ in range(30):
        if page.evaluate("document.activeElement.role") != "checkbox":
            keys.press("Tab")
    keys.press("Space")
    expect(tick).to_be_checked()
    expect(tick).to_be_focused()
    assert tasks(user)[0]["done"]
    button(page.locator("#toast"), "Undo").press("Enter")
    expect(tick).not_to_be_checked()
    expect(tick).to_be_focused()

    keys.press("Tab")
    keys.press("Enter")
    expect(page.get_by_label("New date")).to_be_focused()
    keys.insert_text("friday")
    keys.press("Enter")
    expect(page.locator("#task-t1")).to_contain_text("Fri 15 Jan 17:00")
    expect(button(page, "Reschedule call Mom")).to_be_focused()


def test_search_filters_and_questions(page, site, user):
    user.do("tasks.add", title="send the invoice", project="work", when="today")
    user.do("tasks.add", title="buy milk", tags=["shop"])
    page.goto(site.base)
    titles = page.locator(".task .title")
    page.get_by_label("Search tasks").fill("mil")
    expect(titles).to_have_text(["buy milk"])
    expect(page.get_by_label("Search tasks")).to_be_focused()
    page.get_by_label("Project").select_option("work")
    page.get_by_role("link", name="Clear the search").click()
    expect(titles).to_have_count(2)
    expect(page.get_by_label("Search tasks")).to_have_value("")
    page.get_by_role("link", name="@shop").click()
    expect(titles).to_have_text(["buy milk"])
    expect(page.get_by_label("Tag")).to_have_value("shop")
    page.go_back()
    page.locator("#tasks").get_by_role("link", name="Today").click()
    expect(titles).to_have_text(["send the invoice"])

    page.fill("#ask", "weather in Springfield")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Springfield, Illinois").click()
    expect(page.locator("#replies")).to_contain_text("Open-Meteo")


def test_changes_from_the_terminal_leave_a_half_typed_edit_alone(page, site, user, audit):
    user.do("tasks.add", title="paint")
    page.goto(site.base)
    page.fill("#ask", "half a thou")
    button(page, "Edit paint").click()
    page.get_by_label("Title").fill("paint the shed")
    user.do("tasks.add", title="from the terminal")
    user.do("tasks.edit", ids=["t1"], project="garden")
    expect(page.locator("#tasks")).to_contain_text("#garden")
    expect(page.locator(".task")).to_have_count(2)
    expect(page.get_by_label("Title")).to_be_focused()
    page.get_by_label("Repeat").fill("the twelfth of never")
    button(page, "Save").click()
    expect(page.locator("dialog .error")).to_contain_text("twelfth of never")
    audit()
    page.get_by_label("Repeat").fill("")
    page.get_by_label("Due date").fill("2027-01-14")
    button(page, "Save").click()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("#ask")).to_have_value("half a thou")
    saved = {"title": "paint the shed", "due": "2027-01-14", "project": "garden"}
    assert saved.items() <= tasks(user)[0].items()


def test_the_week_shows_slots_and_says_why(page, site, user, standin, audit):
    standin.scenario(weather=WET_SATURDAY)
    user.do("tasks.add", title="mow the lawn", weather="when it's dry")
    page.goto(site.base + "week")
    saturday, sunday = page.locator("#day-2027-01-16"), page.locator("#day-2027-01-17")
    expect(saturday.locator(".booked")).to_contain_text("mow the lawn13:00–14:00")
    assert saturday.locator(".rainfall").count() == 13
    plot, slot = (saturday.locator(part).bounding_box() for part in (".plot", ".slot-band"))
    assert abs((slot["x"] - plot["x"]) / plot["width"] * 24 - 13) < 0.1
    assert page.locator(".suited").count() == 0

    page.locator("#waiting a").click()
    expect(saturday.locator(".reasons")).to_contain_text("00–13 Rain")
    expect(saturday.locator(".reasons")).to_contain_text("Suits it")
    assert saturday.locator(".suited").count() == 1
    audit()
    saturday.locator(".plot").focus()
    expect(page.locator(".readout")).to_contain_text("Sat 12:0012°C, rain, 2 mm")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".readout")).to_contain_text("Suits it")

    button(page, "Find another time").click()
    expect(page.locator(".booked")).not_to_contain_text("13:00–14:00")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    user.do("planner.reject", ids=["t1"], when="saturday")
    expect(sunday.locator(".booked")).to_be_visible()
    button(page, "Keep it there").click()
    expect(page.locator(".account")).to_contain_text("pinned")


def test_travel_to_a_task_and_a_watch(page, site, user, standin, audit):
    lovely = {"near": [38.7, -9.1], "temperature": 23, "rain": 0, "cloud": 5, "wind": 8}
    standin.scenario(weather=[{"temperature": 3}, lovely | {"humidity": 50}])
    page.goto(site.base + "travel?region=Asia")
    page.get_by_label("Asia").uncheck()
    page.get_by_label("Europe").check()
    page.locator("#when").select_option("tomorrow")
    expect(page.locator(".eyebrow")).to_contain_text("tomorrow")
    expect(page.locator("#winner-title")).to_contain_text("Lisbon")
    expect(page.locator(".mark")).to_have_count(20)
    expect(page.locator(".mark.best.grade-ideal")).to_contain_text("Lisbon")
    expect(page.locator(".cities .city").first.locator("dd")).to_have_count(5)
    audit()
    activity = page.locator(".activities li").first
    activity.get_by_role("button").click()
    expect(page.locator("#toast")).to_contain_text("added")
    assert tasks(user)[0]["title"].startswith(activity.inner_text().rsplit(maxsplit=1)[0])
    button(page, "Watch this").click()
    expect(page.locator("#toast")).to_contain_text("Europe")
    (watch,) = user.do("watches.list").data["watches"]
    assert (watch["action"], watch["next_run"][:16]) == ("travel.best", "2027-01-14T08:00")


def test_watches_show_their_health_and_can_be_paused_and_stopped(page, site, user, clock, audit):
    user.do("watches.add", action="weather.get", when="every day at 10am")
    clock.advance(hours=1)
    Runner(user.wiring).run_once()
    page.goto(site.base)
    expect(page.locator("#inbox")).to_contain_text("London")
    page.get_by_role("link", name="Watches").click()
    watch = page.locator(".watch")
    for words in ("Healthy", "Tomorrow 10:00", "Last result"):
        expect(watch).to_contain_text(words)
    audit()
    button(watch, "Pause").click()
    expect(button(watch, "Resume")).to_be_focused()
    assert user.do("watches.list").data["watches"][0]["paused"]
    button(watch, "Stop").click()
    expect(watch).to_have_count(0)
    page.get_by_role("link", name="warn me when frost").click()
    expect(page.locator("#preview")).to_contain_text("Add a watch")


def test_a_newcomer_sets_home_units_and_notifications(page, site, user, neighbour, audit):
    del user.environ["FAIRWEATHER_PLACE"]
    page.goto(site.base)
    page.get_by_label("Where do you live?").fill("Leeds")
    page.keyboard.press("Enter")
    expect(page.locator("#now")).to_contain_text("Leeds")
    page.goto(site.base + "settings")
    expect(page.locator("#value-place")).to_have_value("Leeds, England, United Kingdom")
    page.locator("#value-units").select_option("imperial")
    button(page, "Save Units").click()
    expect(page.locator("#toast")).to_contain_text("°F")
    secrets = {"notify": f"json://{neighbour.host}/hush", "openweathermap_api_key": "hush-key"}
    for name, secret in secrets.items():
        page.fill(f"#value-{name}", secret)
        page.keyboard.press("Enter")
        expect(page.locator(f"#value-{name}")).to_have_value("")
    button(page, "Send a test").click()
    expect(page.locator("#toast")).to_contain_text("sent")
    assert neighbour.heard[0]["body"]["title"] == "Fairweather"
    assert "hush" not in page.content() + site.get("settings").text
    audit()
    button(page, "Remove OpenWeatherMap key").click()
    expect(page.locator("#toast")).to_contain_text("removed")
    saved = user.wiring.folders.settings_file.read_text()
    assert "/hush" in saved
    assert "hush-key" not in saved


def test_text_stays_text(page, site, user):
    details = {"notes": MARKUP, "project": MARKUP, "tags": [MARKUP], "weather": "when it's dry"}
    user.do("tasks.add", title=MARKUP, **details)
    page.goto(site.base)
    expect(page.locator(".task .title")).to_have_text(MARKUP)
    page.fill("#ask", "view")
    page.keyboard.press("Enter")
    expect(page.locator("#replies")).to_contain_text(MARKUP)
    page.locator("#edit-t1").click()
    expect(page.get_by_label("Notes")).to_have_value(MARKUP)
    assert page.locator("img[src=x]").count() == 0
    page.goto(site.base + "week?task=t1")
    expect(page.locator(".chosen h2")).to_have_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0


def test_another_port_gets_no_cookie_and_can_change_nothing(page, site, user, neighbour):
    other = page.context.new_page()
    other.goto(f"http://{neighbour.host}/")
    assert [request["cookie"] for request in neighbour.heard][:1] == [None]
    with other.expect_event("response", lambda sent: "do/ask" in sent.url) as answer:
        other.evaluate(
            """url => {
                document.body.innerHTML = `<form method=post enctype=text/plain action="${url}">
                    <input name='{"text": "add planted ' value='"}'></form>`;
                document.forms[0].submit();
            }""",
            site.base + "do/ask",
        )
    assert answer.value.status == 403
    other.close()
    assert tasks(user) == []


def test_a_new_tab_finds_the_page_and_a_stranger_does_not(page, site):
    page.goto(site.origin)
    expect(page.get_by_role("heading")).to_have_text("This page is private")
    page.goto(site.base)
    expect(page.locator("#now")).to_contain_text("London")
    page.goto(site.origin)
    expect(page.get_by_role("heading", level=1)).to_have_text("Today")


def test_failures_are_shown_and_lose_nothing(page, site, user, standin, clock):
    standin.scenario(faults={"open-meteo": "503", "met": "503"})
    user.do("tasks.add", title="milk")
    page.goto(site.base)
    expect(page.locator(".task .title")).to_have_text("milk")
    expect(page.locator("#now")).to_contain_text("could not get the weather")
    standin.scenario()
    page.route("**/version", lambda route: route.abort())
    expect(page.locator("#offline")).to_contain_text("not answering")
    page.unroute("**/version")
    clock.advance(hours=1)
    expect(page.locator("#now")).to_contain_text("°C")
    expect(page.locator("#offline")).to_be_hidden()
    page.route("**/do/ask", lambda route: route.abort())
    page.fill("#ask", "add bread")
    with page.expect_event("requestfailed"):
        page.keyboard.press("Enter")
    expect(page.locator("#ask")).to_have_value("add bread")


def test_a_double_click_is_one_request(page, site, user):
    user.do("tasks.add", title="water", when="every day")
    page.goto(site.base)
    tick = page.get_by_role("checkbox", name="water")
    tick.click()
    expect(page.locator("#task-t1")).to_contain_text("Tomorrow")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    tick.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.fill("#ask", "add bread")
    page.keyboard.press("Enter")
    expect(page.locator(".task")).to_have_count(2)
    assert tasks(user)[0]["due"] == "2027-01-14"


def test_the_ranking_follows_a_change_made_elsewhere(page, site, user):
    page.goto(site.base + "travel?also=Rome")
    expect(page.locator(".cities")).to_contain_text("°C")
    user.do("settings.set", name="units", value="imperial")
    expect(page.locator(".cities")).to_contain_text("°F")
