"""A database of each format version opens whole. Those in formats/ never change once released."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fairweather.core.storage.formats import FORMAT_VERSION
from tests.support.release import holds

SAVED = Path(__file__).with_name("formats")


def schema(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"))


@pytest.fixture(params=sorted(int(path.stem) for path in SAVED.glob("*.db")))
def version(request, user):
    user.wiring.folders.data.mkdir()
    shutil.copy(SAVED / f"{request.param}.db", user.wiring.folders.database_file)
    return request.param


def test_it_answers_as_it_did_when_it_was_written(user, version):
    for action, args, data in json.loads((SAVED / f"{version}.json").read_text("utf-8")):
        assert holds(now := user.do(action, **args).data, data), (action, now)


def test_the_current_format_has_a_sample():
    """`python -m scripts.save_format` makes it, when the format is about to be released."""
    assert (SAVED / f"{FORMAT_VERSION}.db").exists()


def test_its_journal_still_undoes(user, version):
    assert "'cancel the milk' removed" in user.say("undo").text
    assert user.do("tasks.list", search="milk").data["total"] == 1


def test_it_ends_with_the_schema_of_a_new_database(user, version):
    """So a change to the schema fails here until it comes with a new version."""
    database = user.wiring.folders.database_file
    user.say("view")
    opened = schema(database)
    shutil.rmtree(database.parent)
    user.say("view")
    assert opened == schema(database)
