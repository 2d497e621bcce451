"""What format 1 stored about repeats and notices means the same, or more, after the upgrade."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

AT = "2027-01-13T08:00:00Z"


@pytest.fixture
def old(user):
    user.wiring.folders.data.mkdir()
    database = user.wiring.folders.database_file
    shutil.copy(Path(__file__).parents[1] / "core/formats/1.db", database)
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        yield db


def add(old, due, extras=None):
    old.execute(
        "INSERT INTO tasks (id, uid, title, due, extras, created_at, changed_at)"
        " VALUES (900, 'a', 'bins', ?, ?, ?, ?)",
        (due, extras and json.dumps(extras), AT, AT),
    )


def test_a_stored_rdate_is_followed(user, old):
    add(old, "2027-02-01", {"ical": {"lines": ["RDATE;VALUE=DATE:20270205"]}})
    assert user.do("tasks.complete", ids=["t900"]).data["tasks"][0]["due"] == "2027-02-05"


def test_what_was_told_stays_told_and_old_news_of_a_slot_is_not_sent(old, life, phone):
    add(old, "2027-01-13")
    old.execute("INSERT INTO reminded VALUES (900, 'due 2027-01-13')")
    for text in ("first move", "second move"):
        old.execute(
            "INSERT INTO notices (key, at, text, about) VALUES (?, ?, ?, 't900')",
            (f"plan:news:t900:{text}", AT, text),
        )
    life.user.environ["FAIRWEATHER_NOTIFY"] = phone.url
    assert not any("(t900)" in text for text in life.at())
    assert "second move" in "".join(phone.texts)
    assert "first move" not in "".join(phone.texts)


@pytest.mark.parametrize("source", ["taskwarrior", "ical"])
def test_a_stored_dependency_is_followed(user, old, source):
    uid = "0b5e7c1a-aaaa-4bbb-8ccc-000000000001"
    kept = (
        {"depends": [uid]}
        if source == "taskwarrior"
        else {"lines": [f"RELATED-TO;RELTYPE=DEPENDS-ON:{uid}"]}
    )
    add(old, None, {source: kept})
    old.execute(
        "INSERT INTO tasks (id, uid, title, created_at, changed_at) VALUES (901, ?, 'bags', ?, ?)",
        (uid, AT, AT),
    )
    assert user.do("tasks.show", ids=["t900"]).data["tasks"][0]["blocked_by"] == ["t901"]
