import json
import socket
import subprocess
import time

import httpx2
import pytest


@pytest.fixture
def serving(fw):
    started = []

    def serve(*switches):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        started.append(process := fw.start(*switches, "web", "--port", "0", **pipes))
        return process, process.stdout.readline()

    yield serve
    for process in started:
        process.kill()
        process.communicate()


def test_it_prints_the_address_first_and_runs_the_watches(fw, serving):
    assert fw("warn me when it is above -60C").returncode == 0
    process, first_line = serving()
    address = first_line.split()[-1]
    assert address.startswith("http://127.0.0.1:")
    with httpx2.Client(trust_env=False, follow_redirects=True, timeout=20) as client:
        deadline = time.monotonic() + 30
        while 'id="notice-1"' not in client.get(address).text:
            assert time.monotonic() < deadline
            time.sleep(0.1)
    process.terminate()
    rest, errors = process.communicate(timeout=20)
    assert (process.returncode, errors) == (0, "")
    assert address.rpartition("=")[2] not in rest


def test_the_demo_asks_no_service_and_leaves_nothing(fw, serving, standin, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    fw.environ["TMPDIR"] = str(scratch)
    process, first_line = serving("--demo", "--json")
    address = json.loads(first_line)["data"]["address"]
    with httpx2.Client(trust_env=False, follow_redirects=True, timeout=20) as client:
        base, origin = str(client.get(address).url), {"Origin": address.partition("/?")[0]}
        assert not client.post(f"{base}do/samples", json={}, headers=origin).json()["failed"]
        assert "Paint the fence" in client.get(f"{base}week").text
        for part in ("now", "chart", "ranking"):
            assert "simulated" in client.get(f"{base}parts/{part}").text
    assert list(scratch.iterdir())
    process.terminate()
    assert process.wait(20) == 0
    assert (standin.log, list(scratch.iterdir())) == ([], [])


def test_a_busy_or_impossible_port_is_named(fw):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = fw("web", "--port", port)
    assert (busy.returncode, busy.stdout) == (1, "")
    assert f"Port {port} is in use" in busy.stderr
    assert "0 to 65535" in fw("web", "--port", "70000").stderr
