"""Version 0.1, as it was released, taken from the repository's history."""

import io
import json
import subprocess
import sys
import tarfile

import pytest

from tests.support.needs import ROOT, program

COMMIT = "e842d65"


def unpack(folder):
    archive = subprocess.run([program("git"), "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs a clone with the repository's whole history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def run_released(tree, environ, *words, input=""):
    """What that version prints. It must succeed."""
    command = [sys.executable, "-m", "fairweather", *words]
    environ = environ | {"PYTHONPATH": str(tree / "src")}
    done = subprocess.run(command, env=environ, input=input, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def released_export(tree, environ):
    return json.loads(run_released(tree, environ, "export", "--format", "json"))


def holds(now, then):
    """A later release may add fields, but must keep every value."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
