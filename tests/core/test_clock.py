"""The system's zone, however it is given."""

import os
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's TZ")


@pytest.mark.parametrize(
    ("setting", "zone"),
    [("", "Europe/Paris"), ("JST-9", "Asia/Tokyo"), ("EST5EDT,M3.2.0,M11.1.0", "America/New_York")],
)
def test_a_zone_with_no_name_keeps_the_right_time(fw, tmp_path, setting, zone):
    copy = tmp_path / "localtime-copy"
    copy.write_bytes(files("tzdata").joinpath("zoneinfo", zone).read_bytes())
    added = fw.json("add tea in 2 hours", TZ=setting or str(copy))["data"]["tasks"][0]
    due = datetime.fromisoformat(added["due"])
    assert abs(due - datetime.now(UTC) - timedelta(hours=2)) < timedelta(minutes=5)
    assert due.utcoffset() == due.astimezone(ZoneInfo(zone)).utcoffset()


def test_a_misspelt_zone_is_not_taken_for_utc(fw):
    run = fw("view", "today", TZ="Europe/Londn")
    assert (run.returncode, "Set TZ" in run.stderr) == (1, True)
