"""Times the page over loopback with a long list of tasks, and prints a Markdown table.

    uv run python -m benchmarks.page [--tasks 100000] [--rounds 21]

Each figure is the time from sending a request to a real `fairweather web` to having the whole
answer, after one request to warm it up. Weather comes from the loopback stand-in.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import httpx2

from benchmarks.commands import sample_tasks
from tests.support import weather_standin
from tests.support.users import Shell, environment

TARGET_MS = 100
PAGES = {
    "Today": "",
    "Today, due today": "?view=today",
    "Today, finished tasks": "?view=done",
    "Today, the tenth page": "?offset=180",
    "Today, a search for a rare word": "?search=thing042",
    "Today, a search that matches a tenth": "?search=email",
    "Today, a search that matches nothing": "?search=zebra",
    "Today, one project": "?project=project7",
    "Today, a project with no tasks": "?project=none",
    "Today, one tag": "?tag=phone",
    "Today, one priority": "?priority=1",
    "Today, a filter in words": "?where=p1+or+p2+in+project7",
    "Week": "week",
}
PARTS = {
    "Asking whether anything changed": "version",
    "The filters' options, fetched after the page": "parts/filters",
    "What to do next, fetched after the page": "parts/next",
    "The week's chart, fetched after the page": "parts/chart",
}


def milliseconds(send: Callable[[], httpx2.Response]) -> float:
    started = time.perf_counter()
    answer = send().raise_for_status()
    taken = (time.perf_counter() - started) * 1000
    if 'class="empty problem"' in answer.text:  # a part's failure comes with status 200
        raise SystemExit(f"{answer.url.path} failed, so its time would mean nothing.")
    return taken


def report(address: str, rounds: int) -> None:
    with httpx2.Client(trust_env=False, follow_redirects=True, timeout=120) as client:
        base = str(client.get(address).url)
        print("| Request | Median | Slowest |\n|---|---|---|")
        for name, path in (PAGES | PARTS).items():
            _, *times = (milliseconds(partial(client.get, base + path)) for _ in range(rounds + 1))
            missed = " (over the target)" * (name in PAGES and median(times) >= TARGET_MS)
            print(f"| {name} | {median(times):.0f} ms{missed} | {max(times):.0f} ms |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    services = f"http://127.0.0.1:{weather_standin.start().server_port}"
    with tempfile.TemporaryDirectory() as folder:
        fw = Shell(environment(Path(folder, "data"), services) | {"FAIRWEATHER_PLACE": "London"})
        tasks = [
            task | {"tags": ["phone"] if task["description"].startswith("call") else []}
            for task in sample_tasks(options.tasks)
        ]
        (seed := Path(folder, "tasks.json")).write_text(json.dumps(tasks))
        fw("import", seed).check_returncode()
        fw("run", "--once").check_returncode()
        with fw.start("web", "--port", "0", stdout=subprocess.PIPE) as server:
            try:
                report(server.stdout.readline().split()[-1], options.rounds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
