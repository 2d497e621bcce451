"""No task goes without a word, and every removal can be taken back.

Two devices and a phone share a list on a real server, through edits, outages, kills, restores of
either side and a wrong list. Each text is new, so that a lost one can be seen. Set SYNC_SEEDS to a
range such as 100-200 for a longer search.
"""

import os
import random
import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from itertools import count

import pytest

from tests.sync.parts import Reply

FIRST, LAST = map(int, os.environ.get("SYNC_SEEDS", "0-5").split("-"))
TURNS = 90
FIELDS = ("title", "notes", "tags", "priority", "due", "repeat", "done_at")
NOTHING = {"added": 0, "changed": 0, "removed": 0}
DOWN = Reply("503 Service Unavailable")
WRONG_LIST = "Family"


def tasks_of(device):
    return {task.uid: task for task in device.tasks()}


def history_of(device):
    with device.context() as ctx:
        rows = ctx.db.execute(
            "SELECT uid, occurrences.due, closed_at, coalesce(skip_reason, '') FROM occurrences"
            " JOIN tasks ON tasks.id = task"
            " WHERE occurrences.removed_at IS NULL AND tasks.removed_at IS NULL"
        )
        return sorted(map(tuple, rows))


def work_in(device):
    """Each word of a note and each finished occurrence, with its task's UID."""
    with device.context() as ctx:
        notes = ctx.db.execute("SELECT uid, notes FROM tasks").fetchall()
        finished = ctx.db.execute(
            "SELECT uid, occurrences.due FROM occurrences JOIN tasks ON tasks.id = task"
            " WHERE occurrences.removed_at IS NULL AND skip_reason IS NULL"
        ).fetchall()
    words = {(uid, word) for uid, text in notes for word in re.findall(r"note\d+", text)}
    return words | {*map(tuple, finished)}


def state_of(device):
    tasks = tasks_of(device)
    return {uid: {name: getattr(task, name) for name in FIELDS} for uid, task in tasks.items()}


class Household:
    def __init__(self, seed, server, devices, phone, clock):
        self.random = random.Random(seed)
        self.server, self.devices, self.phone, self.clock = server, devices, phone, clock
        self.numbers = count()
        self.deleted = set()  # tasks that someone chose to delete
        self.retracted = set()  # notes and occurrences that someone chose to take back
        self.finished = set()  # repeats that someone finished
        self.restored = {device: set() for device in devices}  # since its last whole sync
        self.backups = {side: [] for side in (server, *devices)}
        self.story = []

    def begin(self):
        first = self.devices[0]
        for when in ("every day", "every Friday", "every! 3 days", "tomorrow", "Monday"):
            first.add(self.new("task"), when=when)
        for device in self.devices:
            device.sync()
        self.wrong_list = self.phone.client.principal().make_calendar(WRONG_LIST, "family")
        self.wrong_list.add_todo(summary="Not ours")
        for side, backups in self.backups.items():
            backups.append(side.back_up())

    def take_a_turn(self):
        weights = {
            self.edit: 36,
            self.use_the_phone: 12,
            self.sync: 26,
            self.sync_in_an_outage: 4,
            self.sync_and_be_killed: 5,
            self.back_up: 5,
            self.restore_the_device: 3,
            self.restore_the_server: 3,
            self.lose_the_list: 0.5,
            self.choose_the_wrong_list: 1,
            self.bring_back: 3,
            self.undo: 3,
        }
        (turn,) = self.random.choices([*weights], [*weights.values()])
        which = self.random.randrange(len(self.devices))
        self.story.append(f"{which}: {turn.__name__}")
        self.clock.advance(minutes=self.random.choice([0, 1, 1, 300]))
        turn(self.devices[which])

    def new(self, kind):
        return f"{kind}{next(self.numbers)}"

    def tell(self, *details):
        self.story[-1] += " " + " ".join(map(str, details))

    def by_choice(self, device, act):
        """Whatever this takes away, the user meant to."""
        tasks, work = tasks_of(device), work_in(device)
        act()
        self.retracted |= work - work_in(device)
        return tasks.keys() - tasks_of(device).keys()

    def edit(self, device):
        pick, tasks = self.random.choice, device.tasks()
        if len(tasks) < 3 or self.random.random() < 0.15:
            device.add(title := self.new("task"), **pick([{}, {}, {"when": "every day"}]))
            self.tell("add", title)
            return
        task = pick(tasks)
        choices = [
            ("edit", {"title": self.new("task")}),
            ("edit", {"add_note": self.new("note")}),
            ("edit", {"add_note": self.new("note")}),
            ("edit", {"tags": [self.new("tag")], "priority": pick([1, 2, 3])}),
            ("edit", {"when": pick(["Monday", "tomorrow"])}),
            ("reopen" if task.done else "complete", {}),
            ("remove", {}),
        ]
        if task.repeat:
            choices += [(verb, {}) for verb in ("complete",) * 4 + ("skip", "reopen", "reopen")]
        verb, changes = pick(choices)
        self.tell(verb, task.title, changes)
        self.finished |= {task.uid} if verb == "complete" else set()
        self.deleted |= self.by_choice(
            device, lambda: device.call(f"tasks.{verb}", ids=[task.name], **changes)
        )

    def undo(self, device):
        def undo():
            reply = device.ask("undo")
            self.tell(repr((device.ask("yes") if reply.question else reply).text))

        self.deleted |= self.by_choice(device, undo)

    def bring_back(self, device):
        if removed := removed_from(device):
            task = self.random.choice(removed)
            self.tell(task["title"])
            device.say(f"bring back t{task['id']}")
            assert task["uid"] in tasks_of(device)

    def use_the_phone(self, _):
        if not self.server.list_folder.exists():
            return
        phone, kind = self.phone, self.random.choice(["add", "note", "put off", "tick", "delete"])
        todos = sorted(phone.todos(), key=lambda todo: str(todo.icalendar_component["SUMMARY"]))
        if kind == "add" or not todos:
            self.tell("add", phone.add(self.new("task")).id)
            return
        todo = self.random.choice(todos)
        there = todo.icalendar_component
        self.tell(kind, there["SUMMARY"])
        if kind == "delete":
            self.deleted.add(todo.id)
            todo.delete()
        elif kind == "note":
            phone.edit(todo, description=f"{there.get('DESCRIPTION', '')}\n{self.new('note')}")
        elif kind == "tick":
            self.finished.add(todo.id)
            phone.edit(todo, status="COMPLETED", completed=self.clock.instant)
        else:
            day = (there["DUE"].dt if "DUE" in there else date(2027, 2, 1)) + timedelta(1)
            self.retracted.add((todo.id, day.isoformat()))  # it is due then once more
            phone.edit(todo, due=day, dtstart=day)

    def sync(self, device, *options):
        reply = self.watch(device, lambda: device.try_sync(*options))
        if "question" in reply:  # the list was made again, and filled by the other device
            reply = self.watch(device, lambda: device.try_sync("--merge"))
        assert reply["ok"], reply["text"]
        self.tell(repr(reply["text"]))
        self.restored[device] = set()
        for task in reply["data"]["removed"]:
            assert f"'{task['title']}' ({task['id']})" in reply["text"]
        if reply["data"]["held"] and self.random.random() < 0.5:
            self.sync(device, "--send-again")
        return reply

    def watch(self, device, sync):
        """The rule, checked at every sync however it ends."""
        tasks, work, told = tasks_of(device), work_in(device), len(device.notices())
        reply = sync()
        left, news = tasks_of(device), " ".join(device.notices()[told:])
        for uid in tasks.keys() - left.keys():
            assert uid in self.deleted, f"{tasks[uid].title} was removed, though nobody deleted it"
            assert uid not in self.restored[device], f"the restore of {tasks[uid].title} was undone"
            assert f"({tasks[uid].name})" in news, f"{tasks[uid].title} went without a word"
            assert "bring back" in news
        lost = work - work_in(device) - self.retracted
        assert not lost, f"lost: {[(uid in left and left[uid].title, what) for uid, what in lost]}"
        done = {uid for uid, _, _, skipped in history_of(device) if not skipped}
        assert done <= self.finished, "work that nobody finished is recorded as done"
        return reply

    def cut_off(self, device, at_the_cut=lambda: None):
        """From some request on there is no answer, whether or not the server acted on that one."""
        requests, last = count(), self.random.randrange(5)
        arrives = self.random.random() < 0.6
        self.tell(last, arrives)

        def meddle(request, pass_on):
            if (number := next(requests)) < last:
                return pass_on()
            if number == last:
                at_the_cut()
                if arrives:
                    pass_on()
            return DOWN

        self.server.meddle = meddle
        if device.try_sync()["ok"]:
            self.restored[device] = set()
        self.server.meddle = None

    def sync_in_an_outage(self, device):
        self.watch(device, lambda: self.cut_off(device))

    def sync_and_be_killed(self, device):
        """A kill leaves what was committed when the request went out, and nothing later."""
        file, was_killed = device.wiring.folders.database_file, []

        def keep_what_is_committed():
            was_killed.append(sqlite3.connect(":memory:", check_same_thread=False))
            with closing(sqlite3.connect(file)) as db:
                db.backup(was_killed[0])

        def sync():
            self.cut_off(device, keep_what_is_committed)
            for committed in was_killed:
                with closing(committed), closing(sqlite3.connect(file)) as db:
                    committed.backup(db)

        self.watch(device, sync)

    def back_up(self, device):
        side = self.random.choice([device, self.server])
        self.tell("server" if side is self.server else "device")
        self.backups[side].append(side.back_up())

    def a_backup_of(self, side):
        backup = self.random.choice(self.backups[side][-2:])
        self.tell(self.backups[side].index(backup))
        return backup

    def restore_the_device(self, device):
        backup, known = self.a_backup_of(device), work_in(device)
        device.command("restore", backup)
        self.retracted |= known - work_in(device)
        self.restored[device] = {*tasks_of(device)}

    def restore_the_server(self, _):
        self.server.restore(self.a_backup_of(self.server))

    def lose_the_list(self, _):
        if self.server.list_folder.exists():
            self.server.lose_list()

    def choose_the_wrong_list(self, device):
        if not (before := state_of(device)):
            return
        device.environ["FAIRWEATHER_CALDAV_LIST"] = WRONG_LIST
        reply = device.try_sync()
        del device.environ["FAIRWEATHER_CALDAV_LIST"]
        assert state_of(device) == before, "two lists were mixed unasked"
        assert len(self.wrong_list.search(todo=True, include_completed=True)) == 1
        assert "Not ours" in reply["text"]

    def come_to_rest(self):
        self.story.append("rest")
        for device in self.devices * 3:
            self.sync(device, "--send-again")
        first, second = self.devices
        assert state_of(first) == state_of(second)
        assert history_of(first) == history_of(second), "the histories differ"
        assert self.phone.titles() == first.titles()
        for device in self.devices:
            data = self.sync(device)["data"]
            assert (data["sent"], data["received"], data["held"]) == (NOTHING, NOTHING, 0)

    def take_back_every_removal(self):
        device = self.random.choice(self.devices)
        removed = removed_from(device)
        for task in removed:
            device.say(f"bring back t{task['id']}")
        self.come_to_rest()
        for each in self.devices:
            assert {task["uid"] for task in removed} <= tasks_of(each).keys()


def removed_from(device):
    with device.context() as ctx:
        query = "SELECT id, uid, title FROM tasks WHERE removed_at IS NOT NULL ORDER BY title"
        return ctx.db.execute(query).fetchall()


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_no_task_goes_without_a_word(server, laptop, desktop, phone, clock, seed):
    household = Household(seed, server, (laptop, desktop), phone, clock)
    household.begin()
    try:
        for _ in range(TURNS):
            household.take_a_turn()
        household.come_to_rest()
        household.take_back_every_removal()
    finally:
        print(*household.story, sep="\n")
