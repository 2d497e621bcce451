"""Kills Fairweather at random points in its work, and checks what is left after each.

    killer.py write|import|migrate KILLS

It runs apart from pytest so that it can fork: a warm process makes each round cost milliseconds.
"""

import io
import itertools
import json
import os
import random
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path

from fairweather.core.storage import database, formats
from fairweather.interfaces import cli

FOLDER = Path(os.environ["FAIRWEATHER_DIR"])
DATABASE = FOLDER / "fairweather.db"
IMPORTED = 150


def command(*words):
    sys.argv = ["fairweather", *words]
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
        assert cli.main() == 0, output.getvalue()


def query(sql, *values):
    with closing(sqlite3.connect(DATABASE)) as db:
        return [row[0] for row in db.execute(sql, values)]


def count(prefix):
    return query("SELECT count(*) FROM tasks WHERE title LIKE ?", prefix + "%")[0]


class Write:
    def prepare(self, name):
        pass

    def work(self, name):
        command("add", name)

    def happened(self, name):
        """True if all of the work is there and False if none is; anything between fails."""
        journalled = query(
            "SELECT count(*) FROM changes, tasks WHERE row = tasks.id AND title = ?", name
        )
        assert journalled == [count(name)] and count(name) in (0, 1)
        return count(name) == 1


class Import:
    file = FOLDER.with_name("todo.txt")

    def prepare(self, name):
        self.file.write_text("".join(f"{name} {number}\n" for number in range(IMPORTED)))

    def work(self, name):
        command("import", str(self.file))

    def happened(self, name):
        assert count(name) in (0, IMPORTED)
        return count(name) == IMPORTED


class Migrate:
    """To a format that exists only here, by the real machinery, backup included."""

    old = FOLDER.with_name("old.db")

    def __init__(self):
        shutil.copy(DATABASE, self.old)
        schema = shutil.copytree(database.SCHEMA, FOLDER.with_name("schema"))
        database.SCHEMA, database.FORMAT_VERSION = schema, database.FORMAT_VERSION + 1
        formats.FORMAT_VERSION = database.FORMAT_VERSION
        (schema / str(database.FORMAT_VERSION)).mkdir()
        (schema / str(database.FORMAT_VERSION) / "next.sql").write_text(
            "ALTER TABLE tasks ADD COLUMN shout;\nUPDATE tasks SET shout = upper(title);\n"
        )

    def prepare(self, name):
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        shutil.copy(self.old, DATABASE)

    def work(self, name):
        database.open_database(DATABASE, lambda db, old: None).close()

    def happened(self, name):
        migrated = query("PRAGMA user_version") == [database.FORMAT_VERSION]
        assert ("shout" in query("SELECT name FROM pragma_table_info('tasks')")) == migrated
        assert not migrated or list(FOLDER.glob("backups/format-*.db"))
        self.work(name)
        assert query("SELECT shout FROM tasks") == ["FIRST"]
        return migrated


def run_child(job, name, seconds):
    """Whether the child said that it had finished before it was killed, and how long it had."""
    job.prepare(name)
    heard, says = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(says, b".")
            job.work(name)
            os.write(says, b"!")
            time.sleep(60)
        finally:
            os._exit(1)
    os.close(says)
    os.read(heard, 1)
    started = time.monotonic()
    said = os.read(heard, 1) if seconds is None else time.sleep(seconds)
    os.kill(child, signal.SIGKILL)
    took = time.monotonic() - started
    assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the work failed by itself"
    said = said or os.read(heard, 1)
    os.close(heard)
    return said == b"!", took


def main(kind, kills):
    command("add", "first")
    job = {"write": Write, "import": Import, "migrate": Migrate}[kind]()
    job.prepare("warm")
    job.work("warm")
    names = (f"job{number}x" for number in itertools.count())
    usual = min(run_child(job, next(names), None)[1] for _ in range(3))
    chance = random.Random(kind)
    stored, interrupted, killed = [], 0, 0
    for name in itertools.islice(names, kills):
        acknowledged, _ = run_child(job, name, chance.uniform(0, usual * 1.3))
        assert query("PRAGMA quick_check") == ["ok"]
        happened = job.happened(name)
        assert happened or not acknowledged, f"{name} was acknowledged and lost"
        stored += [name] if happened else []
        interrupted += not acknowledged
        killed += 1
    assert kind == "migrate" or all(map(job.happened, stored))
    assert query("PRAGMA integrity_check") == ["ok"] and count("first") == 1
    print(json.dumps({"killed": killed, "interrupted": interrupted}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
