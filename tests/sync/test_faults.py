from itertools import count
from subprocess import DEVNULL
from threading import Event

import pytest

from fairweather.sync.chore import sync_when_due
from tests.support.users import Shell
from tests.sync.parts import Reply, serve

DOWN = Reply("503 Service Unavailable")
TITLES = ["a", "b", "c"]


@pytest.fixture
def synced(laptop):
    for title in TITLES:
        laptop.add(title)
    laptop.sync()
    return laptop


def break_at(number, arrives):
    """That request gets no answer, whether or not the server acted on it."""
    requests = count(1)

    def meddle(request, pass_on):
        if next(requests) != number:
            return pass_on()
        if arrives:
            pass_on()
        return DOWN

    return meddle


def without_tokens(request, pass_on):
    return Reply("501 Not Implemented") if "sync-collection" in request.body else pass_on()


@pytest.mark.slow
@pytest.mark.parametrize("arrives", [False, True])
def test_a_first_sync_may_stop_at_any_request(new_device, server, arrives):
    for number in count(1):
        server.new_account()
        device = new_device(f"device{number}")
        device.add("a"), device.add("b")
        server.meddle = break_at(number, arrives)
        finished = device.try_sync()["ok"]
        server.meddle = None
        assert device.sync()["data"]["conflicts"] == []
        assert device.titles() == ["a", "b"]
        assert len([*server.list_folder.glob("*.ics")]) == 2
        assert len([*server.list_folder.parent.glob("fair*")]) == 1
        if finished:
            break
    assert number > 6


@pytest.mark.slow
@pytest.mark.parametrize("arrives", [False, True])
def test_a_sync_may_stop_at_any_request_with_more_edits_to_follow(synced, phone, server, arrives):
    for number in count(1):
        synced.add("doomed")
        synced.sync()
        synced.add(f"new {number}"), synced.act("remove", "doomed")
        synced.act("edit", "a", priority=1)
        phone.edit("b", description=f"round {number}")
        server.meddle = break_at(number, arrives)
        finished = synced.try_sync()["ok"]
        server.meddle = None
        synced.say("undo"), synced.say("undo")  # the priority, and the removal
        synced.act("edit", f"new {number}", title="renamed")

        assert synced.sync()["data"]["conflicts"] == []
        assert synced.titles() == phone.titles() == [*TITLES, "doomed", "renamed"]
        assert (synced.task("a").priority, synced.task("b").notes) == (4, f"round {number}")
        assert "PRIORITY" not in phone.todo("a").icalendar_component
        if finished:
            break
        synced.act("remove", "doomed"), synced.act("remove", "renamed")
    assert number > 5


def test_one_sync_at_a_time_and_a_killed_one_resumes(laptop, phone, server):
    for title in TITLES:
        laptop.add(title)
    arrived, killed = Event(), Event()

    def meddle(request, pass_on):
        reply = pass_on()
        if "SUMMARY:b" in request.body:
            arrived.set()
            killed.wait(60)
        return reply

    server.meddle = meddle
    process = Shell(laptop.environ).start("sync", stdout=DEVNULL)
    try:
        assert arrived.wait(60)
        requests = len(server.log)
        laptop.act("edit", "b", title="b2")  # no write lock is held while a request is out
        with laptop.context("runner") as ctx:
            sync_when_due(ctx)
        assert len(server.log) == requests
    finally:
        process.kill(), process.wait(), killed.set()
    server.meddle = None
    assert laptop.sync()["data"]["conflicts"] == []
    assert laptop.titles() == phone.titles() == ["a", "b2", "c"]


EMPTY = b'<multistatus xmlns="DAV:"/>'
ENTITIES = b'<!DOCTYPE m [<!ENTITY a "b">]><multistatus xmlns="DAV:">&a;</multistatus>'


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (DOWN, "HTTP status 503"),
        (Reply("404 Not Found"), "no CalDAV account"),
        (Reply("401 Unauthorized"), "refused the user name or password"),
        (Reply("200 OK", body=b"<html>Hotel wifi</html>"), "did not answer as a CalDAV server"),
        (Reply("207 Multi-Status", body=EMPTY), "only part of the task list"),
        (Reply("207 Multi-Status", body=EMPTY[:-5]), "could not be read"),
        (Reply("207 Multi-Status", body=ENTITIES), "could not be read"),
        (Reply("302 Found", [("Location", "/again")]), "redirects in a circle"),
    ],
)
def test_a_broken_server_changes_nothing(synced, server, reply, cause):
    server.meddle = lambda *_: reply
    assert cause in synced.try_sync()["error"]
    server.meddle = None
    assert synced.sync()["text"].startswith("Already in step")
    assert synced.titles() == TITLES


def test_an_unreachable_server_changes_nothing(synced):
    stopped = serve(None)
    stopped.shutdown(), stopped.server_close()
    synced.environ["FAIRWEATHER_CALDAV_URL"] = f"http://127.0.0.1:{stopped.server_port}"
    assert "could not be reached" in synced.try_sync()["error"]
    assert synced.titles() == TITLES


@pytest.mark.parametrize("made_again", [False, True])
def test_a_server_that_lost_the_list_is_filled_again(synced, phone, server, made_again):
    server.lose_list()
    if made_again:
        phone.client.principal().make_calendar("Fairweather", "fairweather")
    synced.sync()
    assert synced.titles() == phone.titles() == TITLES


@pytest.mark.parametrize(
    ("verdict", "left"), [("--send-again", TITLES), ("--accept-deletions", [])]
)
def test_when_every_task_is_deleted_the_user_decides(synced, phone, verdict, left):
    for todo in phone.todos():
        todo.delete()
    for _ in range(2):
        assert synced.sync()["text"].count("3 tasks vanished from the server") == 1
        assert (synced.titles(), phone.titles()) == (TITLES, [])
    assert synced.sync(verdict)["data"]["held"] == 0
    assert synced.titles() == phone.titles() == left


def test_a_server_refilled_by_another_folder_takes_nothing_away(synced, desktop, server):
    desktop.sync()
    synced.add("the desktop never saw this"), synced.act("edit", "a", priority=1)
    synced.sync()
    server.lose_list()
    desktop.sync()
    assert synced.sync()["data"]["held"] == 1
    synced.sync("--send-again"), desktop.sync()
    assert desktop.titles() == [*TITLES, "the desktop never saw this"]
    assert (desktop.task("a").priority, desktop.task("a").notes) == (1, "")


def test_another_list_or_address_is_no_deletion(synced, phone, server):
    synced.environ["FAIRWEATHER_CALDAV_LIST"] = "Work & play"
    reply = synced.sync()
    assert "To use 'Fairweather' instead" in reply["text"]
    assert (reply["data"]["list"], reply["data"]["sent"]["added"]) == ("Work & play", 3)

    synced.environ["FAIRWEATHER_CALDAV_URL"] = str(phone.list.url)
    assert synced.sync()["text"] == "Already in step with 'Fairweather'."
    synced.environ["FAIRWEATHER_CALDAV_LIST"] = "fairweather"
    synced.environ["FAIRWEATHER_CALDAV_URL"] = f"{server.url}/{server.user}"
    assert synced.sync()["text"] == "Already in step with 'Fairweather'."
    assert synced.titles() == phone.titles() == TITLES


def test_changes_travel_on_a_server_with_no_sync_tokens(synced, phone, server):
    server.meddle = without_tokens
    synced.sync()
    phone.edit("a", summary="z"), phone.todo("b").delete()
    assert synced.sync()["data"]["received"] == {"added": 0, "changed": 1, "removed": 1}
    assert synced.titles() == ["c", "z"]
    server.log.clear()
    synced.sync()
    assert len(server.log) == 1  # an idle sync


def test_a_server_that_gives_no_etag_for_a_write(laptop, phone, server):
    server.meddle = lambda request, pass_on: pass_on()._replace(headers=())
    laptop.add("a")
    laptop.sync()
    laptop.act("edit", "a", title="b")
    assert laptop.sync()["data"]["sent"]["changed"] == 1
    assert phone.titles() == ["b"]


def test_a_server_that_passes_over_names_in_a_multiget(laptop, phone, server):
    laptop.sync()
    laptop.add("a"), phone.add("b")
    nothing = Reply("207 Multi-Status", body=EMPTY)
    for refused in ("PUT", None):
        server.meddle = lambda request, pass_on, refused=refused: (
            DOWN
            if request.method == refused
            else nothing
            if "multiget" in request.body
            else pass_on()
        )
        assert laptop.try_sync()["ok"] == (not refused)
    assert laptop.titles() == phone.titles() == ["a", "b"]


def test_a_listing_that_comes_in_pages(laptop, phone, server):
    laptop.sync()
    phone.add("a")
    more = b"<response><href>/</href><status>HTTP/1.1 507 Insufficient Storage</status></response>"

    def meddle(request, pass_on):
        server.meddle = None
        reply = pass_on()
        phone.add("b")
        return reply._replace(body=reply.body.replace(b"</multistatus>", more + b"</multistatus>"))

    server.meddle = meddle
    laptop.sync()
    assert laptop.titles() == ["a", "b"]


def test_one_refused_task_holds_up_no_other(laptop, phone, server):
    refusal = Reply("415 Unsupported Media Type")
    server.meddle = lambda request, pass_on: refusal if "SUMMARY:a" in request.body else pass_on()
    for title in TITLES:
        laptop.add(title)
    reply = laptop.try_sync()
    assert not reply["ok"]
    assert reply["data"]["unsynced"] == ["The server refused 'a' with HTTP status 415."]
    assert phone.titles() == ["b", "c"]
    server.meddle = None
    laptop.sync()
    assert phone.titles() == TITLES


def test_events_in_the_list_are_left_alone(laptop, phone, clock):
    calendar = phone.client.principal().make_calendar("Fairweather", "fairweather")
    calendar.add_event(dtstart=clock.instant, summary="Party")
    laptop.add("a")
    laptop.sync()
    assert (laptop.titles(), len(calendar.events())) == (["a"], 1)


def test_a_long_list_is_fetched_in_batches(laptop, desktop, server, monkeypatch):
    monkeypatch.setattr("fairweather.sync.engine.BATCH", 2)
    monkeypatch.setattr("fairweather.sync.outgoing.BATCH", 2)
    for title in "abcde":
        laptop.add(title)
    laptop.sync()
    server.log.clear()
    desktop.sync()
    assert desktop.titles() == [*"abcde"]
    assert ["multiget" in request.body for request in server.log].count(True) == 3
