import json
import re
from html import unescape
from threading import Thread

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

from fairweather.interfaces.web.server import PageServer
from tests.support.loopback import QuietHandler, Server
from tests.support.needs import ROOT, need, program

AXE = ROOT / ".tools/node_modules/axe-core/axe.min.js"
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
BY_LOOKS = ["color-contrast", "scrollable-region-focusable", "button-name", "link-name"]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PATIENCE = 20_000  # milliseconds; only a failing test waits this long


class Site:
    """The page's server in this process, and a client that has opened the printed address."""

    def __init__(self, wiring):
        self.server = PageServer(wiring, 0)
        Thread(target=self.server.serve, daemon=True).start()
        self.address = self.server.keys.address
        self.origin = self.address.partition("/?")[0]
        self.client = httpx2.Client(trust_env=False, verify=False, timeout=20)
        self.base = self.origin + self.client.get(self.address).headers["location"]

    def get(self, path=""):
        return self.client.get(self.base + path)

    def words(self, path=""):
        return words_of(self.get(path).text)

    def send(self, path, /, **fields):
        return self.client.post(self.base + path, json=fields, headers={"Origin": self.origin})

    def post(self, what, /, **fields):
        """Whether it failed, and the words of its reply."""
        answer = self.send(f"do/{what}", **fields).json()
        return answer["failed"], words_of(answer["html"])

    def preview(self, text):
        """Its facts, without the marked copy of the words."""
        return words_of(self.send("preview", text=text).text.rpartition("</p>")[2])


def words_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def tasks(user, **listing):
    return user.do("tasks.list", **listing).data["tasks"]


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def give_calendar(user, folder, *events):
    """Each event is a title, and its start and end in UTC."""
    body = "".join(
        f"BEGIN:VEVENT\nUID:{start}\nSUMMARY:{title}\n"
        f"DTSTART:{start}00Z\nDTEND:{end}00Z\nEND:VEVENT\n"
        for title, start, end in events
    )
    (path := folder / "diary.ics").write_text(
        f"BEGIN:VCALENDAR\nVERSION:2.0\n{body}END:VCALENDAR\n"
    )
    user.environ["FAIRWEATHER_CALENDARS"] = str(path)
    return path


def say(page, text):
    page.fill("#ask", text)
    page.keyboard.press("Enter")
    expect(page.locator("#replies .said")).to_have_text(text)


@pytest.fixture
def site(user):
    site = Site(user.wiring)
    yield site
    site.client.close()
    site.server.stop()


@pytest.fixture
def neighbour():
    """Another program's server on this machine, which notes what it is sent."""
    heard = []

    class Handler(QuietHandler):
        def respond(self):
            body = self.read_body()
            heard.append({"cookie": self.headers["Cookie"], "body": body and json.loads(body)})
            self.reply(200, b"<title>Another program</title>", {"Content-Type": "text/html"})

    with Server(Handler) as server:
        server.heard = heard
        yield server


@pytest.fixture(scope="module")
def tab():
    """Not for the session: while Playwright runs, no other test could start an event loop."""
    chromium = program("chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        context = browser.new_context(viewport={"width": 1280, "height": 800})
        context.set_default_timeout(PATIENCE)
        yield context.new_page()
        browser.close()


@pytest.fixture
def page(tab, site):
    """The tab, with the cookie. It must raise no error, break no policy and ask no other host."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda said: "Security Policy" in said.text and faults.append(said),
        "request": lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.context.request.get(site.address, max_redirects=0)
    tab.set_viewport_size({"width": 1280, "height": 800})
    yield tab
    tab.unroute_all()
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


@pytest.fixture
def audit(page):
    """Checks what is on screen with axe-core: dark at 375 px, then light and wide."""
    need(AXE.exists(), "needs axe-core: npm install --no-save --prefix .tools axe-core")
    source = AXE.read_text("utf-8")

    def audit():
        expect(page.locator("[aria-busy]")).to_have_count(0)
        if not page.evaluate("'axe' in window"):
            page.context.new_cdp_session(page).send("Runtime.evaluate", {"expression": source})
        for scheme, width, rules in (("dark", 375, {"runOnly": BY_LOOKS}), ("light", 1280, {})):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            page.set_viewport_size({"width": width, "height": 800})
            found = page.evaluate("options => axe.run(options)", AXE_OPTIONS | rules)
            faults = [
                (fault["id"], [node["html"] for node in fault["nodes"]])
                for fault in found["violations"]
            ]
            assert not faults, (scheme, faults)
            assert page.evaluate("document.documentElement.scrollWidth") <= width

    return audit
