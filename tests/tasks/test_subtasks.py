"""Subtasks follow their task: in the list, in its numbers, and from one repeat to the next."""

import random

import pytest

from tests.tasks.test_list import add, titles


def shown(user, *ids):
    tasks = user.do("tasks.show", ids=list(ids)).data["tasks"]
    return [(task["done"], task["due"]) for task in tasks]


def test_a_number_with_nothing_shown_is_the_row_that_view_would_show(user):
    add(user, "party", "taxes")
    add(user, "cake", parent="t1")
    assert titles(user.say("complete 2")) == ["cake"]


def test_a_subtask_follows_its_task_on_a_long_list(user):
    add(user, *(f"chore {number}" for number in range(25)))
    add(user, "first's part", parent="t1")
    add(user, "last's part", parent="t25", priority=1)
    assert titles(user.say("view"))[:3] == ["chore 0", "first's part", "chore 1"]
    assert titles(user.say("more"))[-2:] == ["chore 24", "last's part"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("wanted", [{}, {"project": "home"}, {"view": "undated"}])
def test_the_pages_make_up_the_whole_list(user, seed, wanted):
    pick = random.Random(seed).choice
    for number in range(60):
        parent = pick([None, f"t{pick(range(number)) + 1}"]) if number else None
        when, project = pick([None, None, None, "friday"]), pick(["home", "home", "work"])
        add(user, str(number), parent=parent, when=when, project=project, priority=pick([1, 4]))
    user.do("tasks.complete", ids=["t7", "t30"])
    paged = []
    for offset in (0, 20, 40):
        paged += titles(user.do("tasks.list", offset=offset, **wanted))
    assert paged == titles(user.do("tasks.list", all=True, **wanted))


def test_reopening_a_task_reopens_only_the_subtasks_that_ended_with_it(user):
    add(user, "party")
    add(user, "cake", "music", parent="t1")
    user.say("complete cake")
    user.clock.advance(minutes=5)
    user.say("complete party")
    user.say("reopen party")
    assert [done for done, _ in shown(user, "t1", "t2", "t3")] == [False, True, False]


@pytest.mark.parametrize("action", ["tasks.complete", "tasks.skip"])
def test_subtasks_start_afresh_with_the_next_repeat(user, action):
    add(user, "bins", when="every monday")
    add(user, "rinse jars", parent="t1", when="sunday")
    add(user, "order a new bin", parent="t1", when="3 March")
    user.do("tasks.complete", ids=["t2"])
    user.do(action, ids=["t1"])
    assert shown(user, "t2", "t3") == [(False, "2027-01-24"), (False, "2027-03-03")]


def test_a_subtask_finished_along_with_its_repeat_starts_afresh(user):
    add(user, "bins", when="every monday")
    add(user, "rinse jars", parent="t1")
    user.do("tasks.complete", ids=["t1", "t2"])
    assert shown(user, "t1", "t2") == [(False, "2027-01-25"), (False, None)]
