"""Restores, removals and wrong lists: nothing goes without a word or a way back."""

import os
import re
import subprocess

import pytest

from fairweather.sync.chore import sync_when_due
from tests.support.users import COMMAND, User
from tests.sync.parts import Reply


@pytest.fixture
def both(laptop, desktop):
    for title in "abc":
        laptop.add(title)
    laptop.sync(), desktop.sync()
    return laptop, desktop


def run_chore(device):
    with device.context("runner") as ctx:
        sync_when_due(ctx)


def test_a_restored_server_removes_nothing_until_the_user_decides(both, phone, server):
    laptop, desktop = both
    backup = server.back_up()
    laptop.add("d"), laptop.add("e")
    laptop.sync(), desktop.sync()
    server.restore(backup)
    for device in both * 2:
        reply = device.sync()
        assert "nothing was removed here: 'd' (t4) and 'e' (t5)." in reply["text"].replace(
            "'e' (t4) and 'd' (t5)", "'d' (t4) and 'e' (t5)"
        )
        assert (reply["data"]["held"], device.titles()) == (2, [*"abcde"])
    laptop.sync("--send-again")
    assert desktop.sync()["data"]["held"] == 0
    assert phone.titles() == desktop.titles() == [*"abcde"]


def test_a_restored_server_takes_no_note_away(both, phone, server, clock):
    laptop, _ = both
    backup = server.back_up()
    clock.advance(minutes=1)
    phone.edit("a", description="from the phone")
    laptop.sync()
    server.restore(backup)
    laptop.sync()
    assert laptop.task("a").notes == "from the phone"
    assert phone.todo("a").icalendar_component["DESCRIPTION"] == "from the phone"


def test_a_server_restored_just_after_a_sync_was_cut_short(both, server):
    """The token is still good, and the server reports no change."""
    laptop, _ = both
    backup = server.back_up()
    laptop.add("d")
    server.log.clear()
    down = Reply("503 Service Unavailable")
    server.meddle = lambda request, pass_on: down if len(server.log) > 2 else pass_on()
    assert laptop.try_sync()["data"]["sent"]["added"] == 1
    server.meddle = None
    server.restore(backup)
    assert laptop.sync()["data"]["held"] == 1


@pytest.mark.parametrize("by", ["command", "runner"])
def test_a_removal_is_named_with_the_way_back(both, phone, by):
    laptop, desktop = both
    phone.todo("b").delete()
    told = "'b' (t2) was deleted on the server, so it is removed here."
    if by == "command":
        reply = laptop.sync()
        assert told in reply["text"]
        assert reply["data"]["removed"] == [{"id": "t2", "title": "b"}]
    else:
        laptop.clock.advance(hours=1)
        run_chore(laptop)
    (notice,) = laptop.inbox()
    assert told in notice
    desktop.sync(), laptop.add("later")
    laptop.say(re.search("say '(.*?)'", notice)[1])
    laptop.sync(), desktop.sync()
    assert desktop.titles() == phone.titles() == [*"abc", "later"]


def test_every_one_of_many_removals_is_named(laptop, phone):
    titles = [f"task {number}" for number in range(13)]
    for title in titles:
        laptop.add(title)
    laptop.sync()
    for todo in phone.todos():
        todo.delete()
    laptop.sync()
    for text in (laptop.sync("--accept-deletions")["text"], *laptop.inbox()):
        assert [title for title in titles if f"'{title}' (t" not in text] == []
    assert len(laptop.inbox()) == 1


@pytest.mark.parametrize("remover", [0, 1])
@pytest.mark.parametrize("database", ["sound", "damaged"])
def test_what_was_restored_stays_and_travels(both, phone, remover, database):
    laptop, desktop = both
    backup = laptop.back_up()
    both[remover].act("remove", "a"), both[remover].act("remove", "b")
    desktop.add("d"), desktop.act("edit", "c", add_note="from the desktop")
    for device in both * 2:
        device.sync()
    if database == "damaged":
        with laptop.context() as ctx:
            ctx.db.execute("DROP TABLE sync_links")
    laptop.command("restore", backup)
    laptop.clock.advance(hours=1)
    run_chore(laptop), desktop.sync()
    assert laptop.titles() == desktop.titles() == phone.titles() == [*"abcd"]
    assert laptop.task("c").notes == "from the desktop"


@pytest.mark.parametrize("made", ["before the first sync", "after it"])
def test_a_restore_takes_back_edits_made_here_and_no_others(laptop, phone, made):
    laptop.add("Bins", when="every Wednesday")
    if made == "after it":
        laptop.sync()
    backup, before = laptop.back_up(), laptop.task("Bins")
    laptop.sync()
    laptop.act("complete", "Bins"), laptop.act("edit", "Bins", title="Mangled")
    laptop.sync()
    phone.edit("Mangled", priority=1)
    laptop.sync()
    for _ in range(2):
        laptop.command("restore", backup)
    assert laptop.sync()["data"]["conflicts"] == []
    task = laptop.task("Bins")
    assert (task.due, task.priority, laptop.finished_dates()) == (before.due, 1, [])
    assert phone.titles() == ["Bins"]


def test_undo_names_what_came_from_elsewhere_before_removing_it(laptop, phone):
    laptop.add("Stays"), laptop.add("Call Mom"), laptop.sync()
    phone.edit("Call Mom", description="Her new number is 0123", priority=1)
    phone.add("Find number", f"RELATED-TO:{laptop.task('Call Mom').uid}")
    laptop.sync()
    asked = laptop.ask("undo").question.text
    for part in ("'Call Mom' has", "note 'Her new number is 0123'", "subtask 'Find number'"):
        assert part in asked
    laptop.ask("no")
    assert "Call Mom" in laptop.titles()
    laptop.ask("undo"), laptop.say("yes"), laptop.sync()
    assert laptop.titles() == phone.titles() == ["Find number", "Stays"]
    laptop.say("undo")  # nothing came to this one
    assert laptop.titles() == ["Find number"]


def test_agreeing_to_one_undo_never_undoes_another(laptop, phone, clock):
    laptop.add("Call Mom"), laptop.sync()
    phone.edit("Call Mom", description="0123")
    laptop.sync()
    assert laptop.ask("undo").question
    User(laptop.environ, clock).say("add buy milk")
    assert "Something else was changed meanwhile" in laptop.ask("yes").text
    assert len(laptop.titles()) == 2


def test_a_removed_task_that_an_old_server_brings_back_keeps_its_note(both, server):
    laptop, _ = both
    backup = server.back_up()
    laptop.act("edit", "a", add_note="newer"), laptop.act("remove", "a"), laptop.sync()
    server.restore(backup)
    laptop.sync()
    assert laptop.task("a").notes == "newer"


@pytest.fixture
def family(laptop, phone):
    """Someone else's list, which the laptop is about to sync with."""
    family = phone.client.principal().make_calendar("Family", "family")
    family.add_todo(summary="Theirs")
    laptop.add("Mine")
    laptop.environ["FAIRWEATHER_CALDAV_LIST"] = "Family"
    return family


def test_the_first_sync_with_a_list_that_has_tasks_asks(laptop, family):
    for _ in range(2):
        reply = laptop.try_sync()
        assert reply["question"]["text"] == "Mix your tasks with the list 'Family'?"
        assert "It would get 1 task: 'Mine'.\nYou would get 1 task: 'Theirs'." in reply["text"]
        assert (laptop.titles(), len(family.todos())) == (["Mine"], 1)
    laptop.sync("--merge")
    assert (laptop.titles(), len(family.todos())) == (["Mine", "Theirs"], 2)
    laptop.add("More")
    laptop.sync()


def test_the_runner_never_mixes_and_says_so_once(laptop, family, clock):
    for _ in range(6):
        run_chore(laptop), clock.advance(hours=1)
    (notice,) = laptop.inbox()
    assert "fairweather sync --merge" in notice
    assert (laptop.titles(), len(family.todos())) == (["Mine"], 1)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "status", "there"), [(b"\n", 2, 1), (b"y\n", 0, 2)])
def test_a_terminal_is_asked_on_the_spot(laptop, family, answer, status, there):
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    ended = subprocess.run([COMMAND, "sync"], env=laptop.environ, timeout=60, **streams)
    shown = os.read(keyboard, 4096)
    os.close(keyboard), os.close(terminal)
    assert b"Mix your tasks with the list 'Family'? [y/N]" in shown
    assert (ended.returncode, len(family.todos())) == (status, there)


def test_a_name_that_is_in_the_bin_is_never_used_again(both, phone, server):
    """Nextcloud keeps a deleted name in its bin, and refuses it."""
    laptop, desktop = both
    binned = set()

    def meddle(request, pass_on):
        if request.path in binned and request.method in ("PUT", "DELETE"):
            return Reply("400 Bad Request" if request.method == "PUT" else "403 Forbidden")
        binned.update([request.path] if request.method == "DELETE" else [])
        return pass_on()

    server.meddle = meddle
    for _ in range(3):
        laptop.act("remove", "a"), laptop.sync()
        laptop.say("undo"), laptop.sync()
        assert desktop.sync()["data"]["removed"] == []
        assert desktop.titles() == phone.titles() == [*"abc"]
    assert len(binned) == 3
