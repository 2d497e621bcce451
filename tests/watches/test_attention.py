"""What "it" means after a notice."""

import queue

import pytest

from fairweather.core import notices
from fairweather.runner.passes import running_in_background


def hear_in_the_conversation(life, local):
    life.clock.set(f"2027-01-13T{local}")
    heard = queue.SimpleQueue()
    with running_in_background(life.user.wiring, heard.put, life.user.agent.memory):
        heard.get(timeout=30)


@pytest.mark.parametrize(
    ("words", "action"), [("snooze it", "tasks.snooze"), ("done", "tasks.complete")]
)
def test_it_is_the_task_that_was_just_told_of(life, words, action):
    life.add("tablets", "today 10:00")
    life.add("pay rent", "friday")
    life.user.do("weather.get")
    hear_in_the_conversation(life, "10:00")
    reply = life.user.say(words)
    assert (reply.action, [task["id"] for task in reply.data["tasks"]]) == (action, ["t1"])


def test_after_two_reminders_at_once_it_asks_which(life):
    life.add("tablets", "today 10:00")
    life.add("call Mom", "today 10:00")
    hear_in_the_conversation(life, "10:00")
    assert len(life.user.ask("snooze it").question.choices) == 2


def test_it_is_the_watch_that_just_reported(life):
    life.watch(when="every day at 10:00")
    life.watch(when="every day at 18:00")
    hear_in_the_conversation(life, "10:00")
    assert life.user.say("pause it").data["watches"][0]["id"] == "w1"


def test_the_tasks_last_told_of(life):
    for title, time in (("a", "10:00"), ("b", "11:00"), ("c", "11:00")):
        life.add(title, f"today {time}")
    life.watch(when="every day at 12:00")
    start = life.clock.stamp()
    life.through(3, hours=1)
    assert sorted(notices.last_told_of(life.reader, "t", start)) == ["t2", "t3"]
    assert notices.last_told_of(life.reader, "t", life.clock.stamp()) == []
