"""The system's zone, however it is given."""

import os
from datetime import UTC, datetime, timedelta
from importlib.resources import files

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's TZ")


@pytest.mark.parametrize("setting", ["Asia/Tokyo", ":Asia/Tokyo", "/usr/share/zoneinfo/Asia/Tokyo"])
def test_a_named_zone_keeps_the_right_time(fw, setting):
    due = datetime.fromisoformat(
        fw.json("add tea in 2 hours", TZ=setting)["data"]["tasks"][0]["due"]
    )
    assert abs(due - datetime.now(UTC) - timedelta(hours=2)) < timedelta(minutes=5)
    assert due.utcoffset() == timedelta(hours=9)


@pytest.mark.parametrize("setting", ["", "JST-9"])
def test_a_zone_with_no_name_is_refused_and_never_guessed(fw, tmp_path, setting):
    copy = tmp_path / "localtime-copy"
    copy.write_bytes(files("tzdata").joinpath("zoneinfo", "Europe/Paris").read_bytes())
    run = fw("add tea in 2 hours", TZ=setting or str(copy))
    assert (run.returncode, "Set TZ" in run.stderr) == (1, True)


def test_a_misspelt_zone_is_not_taken_for_utc(fw):
    run = fw("view", "today", TZ="Europe/Londn")
    assert (run.returncode, "Set TZ" in run.stderr) == (1, True)
