"""The built package works outside the checkout. These fetch packages, so they are opt-in."""

import json
import subprocess

import pytest

from tests.support.needs import ROOT, program

pytestmark = pytest.mark.install


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([program("uv"), "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job_runs(source, python, wheel, environ, tmp_path):
    uv, venv = program("uv"), tmp_path / "venv"
    package = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([uv, "venv", "-q", "--python", python, venv], cwd=tmp_path, check=True)
    subprocess.run([uv, "pip", "install", "-q", "-p", venv, package], cwd=tmp_path, check=True)

    def fw(*words, text=""):
        command = [venv / "bin" / "fw", *words]
        options = {"env": environ, "cwd": tmp_path, "capture_output": True, "text": True}
        return subprocess.run(command, input=text, **options)

    requests = {
        "I live in Leeds": "settings.set",
        "add mow the lawn when it's dry": "tasks.add",
        "view": "tasks.list",
        "is it going to be umbrella weather tomorrow": "weather.get",
        "best weather in Europe": "travel.best",
        "send me the brief at 7 on weekdays": "watches.add",
    }
    run = fw("--json", text="\n".join(requests))
    replies = [json.loads(text) for text in run.stdout.splitlines()]
    assert (run.returncode, run.stderr) == (0, "")
    assert [reply["action"] for reply in replies] == list(requests.values())
    assert len(replies[4]["data"]["activities"]) == 5
    assert "mow the lawn" in fw("export", "--format", "ical").stdout
    assert fw("run", "--once").returncode == fw("mcp").returncode == 0
    missing = fw("a2a")
    assert (missing.returncode, "[a2a]" in missing.stderr) == (1, True)
