import json
import mimetypes
import sqlite3
from contextlib import closing

import httpx2
import pytest

from tests.support.users import stored_titles

ADD = {"calls": [{"action": "tasks.add", "args": {"title": "planted"}}]}
PAGES = ["", "week", "travel", "watches", "settings"]
PARTS = ["now", "filters", "editor?id=t1", "mover?id=t1", "chart?task=t1", "ranking"]


def stranger(url, **options):
    return httpx2.get(url, trust_env=False, verify=False, **options)


def test_only_the_token_gives_a_cookie_and_only_the_cookie_gives_the_page(site, user):
    user.do("tasks.add", title="a private matter")
    token = site.address.rpartition("=")[2]
    paths = [*PAGES, *(f"parts/{part}" for part in PARTS), "version", f"?token={token}"]
    others = ["/", "/?token=wrong", "/?token=", "/?token=%C3%A9"]
    for url in [*(site.base + path for path in paths), *(site.origin + path for path in others)]:
        refused = stranger(url, headers={"Cookie": f"fairweather={token}"})
        assert refused.status_code == 401, url
        assert "set-cookie" not in refused.headers
        assert "a private matter" not in refused.text
        assert site.server.keys.base not in refused.text
    welcome = stranger(site.address)
    assert welcome.status_code == 303
    assert token not in welcome.headers["location"] + welcome.headers["set-cookie"]
    assert {"httponly", "samesite=strict"} <= set(welcome.headers["set-cookie"].lower().split("; "))
    assert "a private matter" in site.words()


def test_the_address_given_to_a_browser_works_once(site):
    address = site.server.keys.single_use()
    assert [stranger(address).status_code for _ in range(2)] == [303, 401]


def test_a_request_for_another_host_is_refused(site):
    port = site.server.keys.port
    for host in (
        "other.invalid",
        f"other.invalid:{port}",
        f"localhost.invalid:{port}",
        "localhost",
    ):
        assert stranger(site.address, headers={"Host": host}).status_code == 403
    assert stranger(site.address, headers={"Host": f"localhost:{port}"}).status_code == 303


def test_a_change_needs_the_pages_own_origin(site, user):
    other_port = f"http://127.0.0.1:{site.server.keys.port + 1}"
    for headers in ({}, {"Origin": "null"}, {"Origin": other_port}, {"Origin": site.origin + "0"}):
        assert site.client.post(site.base + "do/call", json=ADD, headers=headers).status_code == 403
    assert stored_titles(user) == []
    assert site.send("do/call", **ADD).status_code == 200
    assert stored_titles(user) == ["planted"]


def test_another_page_on_this_host_cannot_embed_it(site):
    embedded = {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"}
    assert site.client.get(site.base, headers=embedded).status_code == 403


def test_no_get_changes_anything(site, user, clock):
    user.do("tasks.add", title="mow", weather="when it's dry")
    user.do("watches.add", action="weather.get", when="every hour")
    clock.advance(days=9)  # the slot has passed and the watch is due

    def stored():
        with closing(sqlite3.connect(user.wiring.folders.database_file)) as db:
            return list(db.iterdump())

    before = stored()
    for path in [*PAGES, *(f"parts/{part}" for part in PARTS), "version", "?say=add+milk"]:
        response = site.get(path)
        assert response.status_code == 200
        assert "empty problem" not in response.text, path
    assert site.get("do/ask?text=add+milk").status_code == 405
    assert stored() == before


def test_every_answer_carries_the_policy(site):
    static = stranger(f"{site.origin}/static/page.js")
    assert static.status_code == 200
    for response in (site.get(), site.get("nothing"), stranger(site.origin), static):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
    assert site.get().headers["cache-control"] == "no-store"


def test_only_the_static_folder_is_public(site):
    assert stranger(f"{site.origin}/static/%2e%2e/guards.py").status_code == 404


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_request_is_refused(site, user, chunked):
    body = json.dumps({"text": "add " + "x" * 140_000}).encode()
    content = iter([body]) if chunked else body
    sent = site.client.post(site.base + "do/ask", content=content, headers={"Origin": site.origin})
    assert sent.status_code == 413
    assert stored_titles(user) == []


def test_a_malformed_request_gets_a_sentence(site):
    for path, body, cause in [
        ("ask", b"\xff{", "not JSON"),
        ("ask", b"[" * 100_000, "not JSON"),
        ("ask", b'{"text": 4}', "text"),
        ("ask", b'{"text": "add \\ud800"}', "text"),
        ("call", b'{"calls": []}', "names no action"),
        ("call", b'{"calls": [{"action": "nothing", "args": {}}]}', "no action called"),
        ("setting", b'{"name": "met_url", "value": "x"}', "in a terminal"),
        ("samples", b"{}", "--demo"),
    ]:
        headers = {"Origin": site.origin}
        answer = site.client.post(f"{site.base}do/{path}", content=body, headers=headers).json()
        assert answer["failed"]
        assert cause in answer["html"]
    assert site.get("?offset=-1&priority=9&view=x&notices=%C2%B2").status_code == 200


@pytest.fixture
def windows_registry(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")


def test_scripts_are_served_as_scripts_whatever_the_system_says(windows_registry, site):
    served = stranger(f"{site.origin}/static/page.js").headers["content-type"]
    assert served.startswith("text/javascript")
