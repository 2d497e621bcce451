"""Every removal can be taken back, however much has happened since."""

import pytest

from fairweather.tasks.store import TaskStore
from tests.support.users import stored_titles, titles


@pytest.fixture
def user(user):
    for request in ("add milk", "add pay the rent friday", "remove t2", "add eggs", "complete t1"):
        user.say(request)
    return user


@pytest.mark.parametrize(
    "words",
    [
        "what did I delete",
        "what have I removed?",
        "which tasks were deleted",
        "show deleted tasks",
        "view all deleted tasks",
        "what did I delete today",
    ],
)
def test_removed_tasks_are_listed(user, words):
    reply = user.say(words)
    assert (reply.action, titles(reply)) == ("tasks.removed", ["pay the rent"])
    assert "t2, removed today" in reply.text


def test_the_list_is_latest_first_and_can_be_narrowed_to_a_day(user, clock):
    clock.advance(days=1)
    user.say("remove t3")
    assert titles(user.say("what did I delete")) == ["eggs", "pay the rent"]
    assert titles(user.say("what did I delete yesterday")) == ["pay the rent"]


@pytest.mark.parametrize(
    "requests",
    [
        ["bring back t2"],
        ["restore t2"],
        ["put t2 back"],
        ["bring back the rent"],
        ["bring the rent back"],
        ["undelete pay the rent"],
        ["what did I delete", "bring back 1"],
        ["what did I delete", "bring it back"],
        ["what did I delete", "restore the rent"],
    ],
)
def test_a_task_comes_back_as_it_was(user, requests):
    *_, reply = map(user.say, requests)
    (task,) = reply.data["tasks"]
    assert (reply.action, task["id"], task["due"]) == ("tasks.restore", "t2", "2027-01-15")
    assert titles(user.say("search rent")) == ["pay the rent"]
    user.say("undo")
    assert "pay the rent" not in stored_titles(user)


def test_only_the_subtasks_that_went_with_it_come_back(user):
    for request in ("add box under t3", "add lid under t4", "add bag under t3", "remove t6"):
        user.say(request)
    user.say("remove t3")
    assert titles(user.say("bring back eggs")) == ["eggs", "box", "lid"]
    assert titles(user.say("what did I delete")) == ["pay the rent", "bag"]


def test_a_family_that_sync_took_apart_and_removed_comes_back_whole(user):
    user.say("add box under t3")
    with user.context() as ctx, ctx.journal.apart("sync"):
        store = TaskStore(ctx)
        store.remove(store[3])
        store.remove(store.update(store[4], parent=None))
    assert "by sync" in user.say("what did I delete").text
    assert [task["parent"] for task in user.say("bring back t3").data["tasks"]] == [None, "t3"]


def test_it_asks_between_like_titles_and_refuses_what_was_not_removed(user):
    user.say("add rent a van")
    user.say("remove t4")
    assert len(user.ask("bring back rent").question.choices) == 2
    assert titles(user.say("2")) == ["rent a van"]
    assert "has not been removed" in user.ask("bring back t1").error
    assert "no task t99" in user.ask("bring back t99").error
    assert "No removed task matches" in user.ask("bring back the piano").error


def test_the_restore_command_takes_a_task(fw):
    fw(input="add milk\nadd eggs\nremove t2\nadd tea\n")
    assert fw.json("restore", "t2")["action"] == "tasks.restore"
    assert len(fw.json("view")["data"]["tasks"]) == 3
