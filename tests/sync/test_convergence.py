"""Two folders and an independent client, after random edits on all sides."""

import random
from datetime import date, timedelta
from itertools import count

import pytest

FIELDS = ("title", "notes", "tags", "priority", "project", "due", "repeat", "weather", "done_at")
NOTHING = {"added": 0, "changed": 0, "removed": 0}


class Editor:
    """Every text that it writes is new, so that a lost or doubled one can be seen."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = (f"w{number}x" for number in count())
        self.added = set()
        self.deleted = set()
        self.notes = []

    def on_device(self, device):
        pick, word, tasks = self.random.choice, next(self.words), device.tasks()
        if len(tasks) < 3 or self.random.random() < 0.12:
            device.add(word, **pick([{}, {"when": "every Friday"}, {"when": "every! 3 days"}]))
            self.added.add(device.task(word).uid)
            return
        task = pick(tasks)
        verb, changes = pick(
            [
                ("edit", {"title": word}),
                ("edit", {"add_note": word}),
                ("edit", {"add_note": word}),
                ("edit", {"tags": [word]}),
                ("edit", {"project": word}),
                ("edit", {"priority": pick([1, 2, 3])}),
                ("edit", {"when": pick(["Monday", "tomorrow at 5pm", "every week"])}),
                ("edit", {"parent": pick(tasks).name}),
                ("reopen" if task.done else "complete", {}),
                ("reopen" if task.done else "complete", {}),
                ("remove", {}),
            ]
        )
        if device.call(f"tasks.{verb}", ids=[task.name], **changes).ok and "add_note" in changes:
            self.notes.append((task.uid, word))
        self.deleted |= {each.uid for each in tasks} - {each.uid for each in device.tasks()}

    def on_phone(self, phone):
        word, todos = next(self.words), sorted(phone.todos(), key=summary)
        kind = self.random.choice(["add", "title", "notes", "due", "priority", "tick", "delete"])
        if kind == "add" or len(todos) < 3:
            self.added.add(phone.add(word).id)
            return
        todo = self.random.choice(todos)
        there = todo.icalendar_component
        if kind == "delete":
            self.deleted.add(todo.id)
            todo.delete()
        elif kind == "notes":
            self.notes.append((todo.id, word))
            phone.edit(todo, description=f"{there.get('DESCRIPTION', '')}\n{word}")
        else:
            day = date(2027, 2, 1) + timedelta(self.random.randrange(20))
            changes = {
                "title": {"summary": word},
                "priority": {"priority": self.random.randint(1, 9)},
                "due": {"due": day, "dtstart": day},
                "tick": {"status": "COMPLETED", "completed": phone.clock.instant},
            }
            phone.edit(todo, **changes[kind])


def summary(todo):
    return str(todo.icalendar_component["SUMMARY"])


def state(device):
    tasks = device.tasks()
    uids = {task.id: task.uid for task in tasks}
    return {
        task.uid: {"parent": task.parent and uids[task.parent]}
        | {name: getattr(task, name) for name in FIELDS}
        for task in tasks
    }


LONG_RUNS = [pytest.param(seed, 70, marks=pytest.mark.slow) for seed in range(6)]


@pytest.mark.parametrize(("seed", "turns"), [(6, 25), *LONG_RUNS])
def test_all_sides_converge_and_nothing_is_lost(laptop, desktop, phone, clock, seed, turns):
    editor, devices = Editor(seed), (laptop, desktop)
    laptop.sync()
    desktop.sync()
    for _ in range(turns):
        clock.advance(minutes=editor.random.randrange(2))
        turn, device = editor.random.random(), editor.random.choice(devices)
        if turn < 0.55:
            editor.on_device(device)
        elif turn < 0.8:
            editor.on_phone(phone)
        else:
            device.sync()
    for device in (*devices, laptop):
        device.sync()

    final = state(laptop)
    assert state(desktop) == final
    for device in devices:
        data = device.sync()["data"]
        assert (data["sent"], data["received"], data["held"]) == (NOTHING, NOTHING, 0)
    there = {todo.id: todo.icalendar_component for todo in phone.todos()}
    assert there.keys() == final.keys()
    for uid, task in final.items():
        todo = there[uid]
        assert (todo["SUMMARY"], todo.get("DESCRIPTION", "").strip()) == (
            task["title"],
            task["notes"],
        )
        assert (todo["DUE"].dt if "DUE" in todo else None) == task["due"]
        assert (todo.get("STATUS") == "COMPLETED") == bool(task["done_at"])
    assert editor.added - editor.deleted <= final.keys() <= editor.added
    for uid, word in editor.notes:
        assert uid in editor.deleted or word in final[uid]["notes"]
