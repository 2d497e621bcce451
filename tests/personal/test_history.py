import random

import pytest

from fairweather.core.calls import Call
from fairweather.tasks.store import TaskStore


def everything(user):
    views = [user.do("tasks.list", all=True, view=view) for view in ("open", "done")]
    return [view.data["tasks"] for view in views]


def test_undo_reverses_the_whole_request_and_names_it(user):
    for title in "abc":
        user.do("tasks.add", title=title)
    user.say("complete 1 2 3")
    undone = user.say("undo").text
    assert all(f"'{title}' completed" in undone for title in "abc")
    assert not any(task["done"] for task in user.say("view").data["tasks"])


def test_a_request_that_fails_midway_changes_nothing(user):
    reply = user.agent.run(
        Call("tasks.add", {"title": "a"}), Call("tasks.complete", {"ids": ["t9"]})
    )
    assert "Nothing else in that request was done" in reply.error
    assert user.say("view").data["total"] == 0
    assert user.ask("undo").error == "There is nothing to undo."


def test_undo_reaches_a_request_from_another_conversation(user, fw):
    fw("add", "from the shell")
    assert "from the shell" in user.say("undo").text


def test_undo_keeps_and_names_a_field_that_sync_changed(user):
    user.do("tasks.add", title="a")
    user.do("tasks.edit", ids=["t1"], title="b", priority=1)
    with user.context("sync") as ctx, ctx.journal.writing():
        store = TaskStore(ctx)
        store.update(store[1], title="from the phone")
    assert "Kept the title of 'from the phone'" in user.say("undo").text
    task = user.say("view").data["tasks"][0]
    assert (task["title"], task["priority"]) == ("from the phone", 4)


def test_a_new_change_ends_redo(user):
    user.do("tasks.add", title="a")
    user.say("undo")
    user.do("tasks.add", title="b")
    assert user.ask("redo").error == "There is nothing to redo."


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_requests_can_be_undone_and_redone(user, seed):
    chance = random.Random(seed)
    states = [everything(user)]
    for step in range(25):
        ids = [f"t{chance.randint(1, 5)}"]
        action, args = chance.choice(
            [
                ("tasks.add", {"title": f"plain {step}"}),
                ("tasks.add", {"title": f"weekly {step}", "when": "every monday"}),
                ("tasks.complete", {"ids": ids}),
                ("tasks.reopen", {"ids": ids}),
                ("tasks.edit", {"ids": ids, "title": f"renamed {step}", "when": "friday"}),
                ("tasks.remove", {"ids": ids}),
            ]
        )
        user.call(action, **args)
        if (state := everything(user)) != states[-1]:
            states.append(state)
    for state in reversed(states[:-1]):
        user.do("history.undo")
        assert everything(user) == state
    for state in states[1:]:
        user.do("history.redo")
        assert everything(user) == state
