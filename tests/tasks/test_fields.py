"""The table of fields agrees with everything that must name a field for itself."""

from typing import get_args

from fairweather.tasks import fields
from fairweather.tasks.manifest import Clearable
from fairweather.tasks.task import Task


def test_the_table_the_record_and_the_columns_agree(user):
    with user.context() as ctx:
        columns = {column["name"] for column in ctx.db.execute("PRAGMA table_info(tasks)")}
    assert set(fields.FIELDS) == set(Task._fields) - {"blocked_by"} == columns


def test_every_field_with_an_argument_can_be_asked_for():
    assert set(fields.BY_ARGUMENT) == set(get_args(Clearable))


def test_checksums_on_servers_keep_their_order():
    assert " ".join(fields.SYNCED[:14]) == (
        "title notes tags priority project parent due start repeat weather duration"
        " remind_before done_at planned"
    )
