"""A disk that is really full: a small tmpfs, filled to the last byte."""

import json
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.users import Shell, environment


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield folder
    subprocess.run(["umount", folder], check=True)


@pytest.fixture
def fw(disk):
    return Shell(environment(disk / "fairweather"))


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    assert shutil.disk_usage(disk).free == 0


def closed_cleanly(fw, disk):
    fw(input="add first\nadd cancel the milk\n")


def killed_with_writes_in_the_log(fw, disk):
    fw("add", "first")
    hold = "import sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.execute('SELECT 1 FROM tasks')"
    script = f"{hold}; print(flush=True); input()"
    command = [sys.executable, "-c", script, disk / "fairweather/fairweather.db"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        fw("add", "cancel the milk")
        holder.kill()
    (disk / "fairweather/fairweather.db-shm").unlink()
    assert (disk / "fairweather/fairweather.db-wal").stat().st_size


def of_an_older_format(fw, disk):
    (disk / "fairweather").mkdir(mode=0o700)
    shutil.copy(Path(__file__).with_name("formats") / "1.db", disk / "fairweather/fairweather.db")


@pytest.mark.slow
@pytest.mark.parametrize(
    "prepare", [closed_cleanly, killed_with_writes_in_the_log, of_an_older_format]
)
def test_reading_works_and_the_cause_is_named(fw, disk, prepare):
    prepare(fw, disk)
    fill(disk)
    viewed, exported, added = fw("view", "all"), fw("export"), fw("add", "more")
    checks = fw.json("doctor")["data"]["checks"]
    (disk / "filler").unlink()
    tasks = fw.json("export")["tasks"]
    assert len(tasks) >= 2
    assert json.loads(exported.stdout)["tasks"] == tasks
    assert all(task["title"] in viewed.stdout for task in tasks if not task["done"])
    assert (added.returncode, "is full" in added.stderr) == (1, True)
    assert "is full" in next(check["text"] for check in checks if check["area"] == "Database")
    assert not any("restore" in check["remedy"] for check in checks)
    assert fw("add", "more").returncode == 0
