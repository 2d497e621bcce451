"""The service managers are stand-ins that write down what they were asked."""

import plistlib
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fairweather.core.errors import FairweatherError
from fairweather.runner import service
from fairweather.runner.checkup import examine

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

STAND_IN = (
    '#!/bin/sh\necho "$@" >> "$HOME/asked"\n[ -z "$REFUSE" ] || { echo "$REFUSE" >&2; exit 1; }'
)


@pytest.fixture
def environ(environ, tmp_path):
    (programs := tmp_path / "bin").mkdir()
    Path(environ["HOME"]).mkdir()
    for name in ("systemctl", "launchctl", "schtasks"):
        (programs / name).write_text(STAND_IN)
        (programs / name).chmod(0o700)
    folder = str(tmp_path / '100% "mine" & more')
    secret = {"FAIRWEATHER_NOTIFY": "json://127.0.0.1:9/s3cret"}
    return environ | secret | {"PATH": str(programs), "FAIRWEATHER_DIR": folder}


def asked(environ):
    return Path(environ["HOME"], "asked").read_text().splitlines()


def installed(user, platform):
    with user.context() as ctx:
        ours = service.service_for(ctx, platform)
        service.install(ctx, ours)
        definition = ours.file.read_bytes()
        assert service.uninstall(ctx, ours)
        assert not service.uninstall(ctx, ours)
    assert b"s3cret" not in definition
    return definition


def test_systemd(user):
    rows = installed(user, "linux").decode().splitlines()
    words = [shlex.split(row.partition("=")[2].replace("%%", "%")) for row in rows]
    assert [sys.executable, "-P", "-m", "fairweather", "run", "--quiet"] in words
    assert [f"FAIRWEATHER_DIR={user.environ['FAIRWEATHER_DIR']}"] in words
    assert asked(user.environ) == [
        "--user daemon-reload",
        *(f"--user {verb} fairweather.service" for verb in ("enable --now", "stop", "disable")),
    ]


def test_launchd(user):
    job = plistlib.loads(installed(user, "darwin"))
    assert job["KeepAlive"]
    assert job["EnvironmentVariables"]["FAIRWEATHER_DIR"] == user.environ["FAIRWEATHER_DIR"]
    assert [row.split()[0] for row in asked(user.environ)] == ["bootstrap", "bootout"]


def test_task_scheduler(user):
    user.environ.update(USERDOMAIN="R&D", USERNAME="sam")
    task = ElementTree.fromstring(installed(user, "win32"))
    assert task.findtext(".//{*}LogonTrigger/{*}UserId") == "R&D\\sam"
    assert [row.split()[0] for row in asked(user.environ)] == ["/Create", "/Run", "/End", "/Delete"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"REFUSE": "No bus."}, "failed: No bus."), ({"PATH": "/nowhere"}, "has no systemctl.")],
)
def test_a_failure_names_its_cause_and_leaves_nothing(user, change, cause):
    user.environ.update(change)
    with user.context() as ctx:
        ours = service.service_for(ctx, "linux")
        with pytest.raises(FairweatherError, match=f"{cause} Instead, have cron"):
            service.install(ctx, ours)
    assert not ours.file.exists()


def test_the_command(fw):
    assert "has no service" in fw("--demo", "service", "install").stderr
    reply = fw.json("service", "install")
    assert reply["data"]["installed"]
    assert "can't see notify" in reply["text"]
    assert not fw.json("service", "uninstall")["data"]["installed"]


def test_certificates_and_proxies_are_carried_and_secrets_named(fw):
    variables = {
        "SSL_CERT_FILE": "/certs/work.pem",
        "https_proxy": "http://127.0.0.1:9",
        "ALL_PROXY": "socks5://me:s3cret@127.0.0.1:9",
        "FAIRWEATHER_CALDAV_PASSWORD": "s3cret",
    }
    reply = fw.json("service", "install", **variables)
    definition = Path(reply["data"]["file"]).read_text()
    assert [name for name in variables if name in definition] == ["SSL_CERT_FILE", "https_proxy"]
    assert [name for name in variables if name in reply["text"]] == [*variables][2:]
    assert "sync --login" in reply["text"]
    assert "s3cret" not in definition + reply["text"]


def test_windows_is_given_no_variables_and_they_are_named(user):
    with user.context() as ctx:
        said = " ".join(service.left_out(ctx, service.service_for(ctx, "win32")))
    assert "can't see place" in said
    assert "FAIRWEATHER_DIR" in said


def test_launchd_is_asked_again_while_the_old_job_is_going(user, monkeypatch):
    monkeypatch.setattr(service, "START_AGAIN_AFTER", 0)
    with user.context() as ctx:
        ours = service.service_for(ctx, "darwin")
        service.install(ctx, ours)
        Path(user.environ["PATH"], "launchctl").write_text(
            '#!/bin/sh\necho "$1" >> "$HOME/asked"\nrows=0\n'
            'while read -r row; do rows=$((rows + 1)); done < "$HOME/asked"\n'
            '[ "$1" = bootout ] || [ $rows -gt 4 ] || exit 5'
        )
        service.install(ctx, ours)
    assert asked(user.environ)[1:] == ["bootout", *["bootstrap"] * 3]


def test_doctor_says_how_to_allow_notifications_on_macos(user, monkeypatch):
    user.environ.update(FAIRWEATHER_DESKTOP="on", FAIRWEATHER_NOTIFY="")
    monkeypatch.setattr(sys, "platform", "darwin")
    with user.context() as ctx:
        assert any("allow Script Editor" in check.text for check in examine(ctx))
