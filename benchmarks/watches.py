"""Times `fairweather run` with many watches due, and idle with many tasks; prints a Markdown table.

    uv run python -m benchmarks.watches [--watches 1000] [--places 50] [--tasks 100000] [--idle 120]

Needs Linux and GNU time. The weather comes from the loopback stand-in, with an empty cache; the
wall time includes the stand-in's own work, and the CPU time does not. Half of the watches are
warnings, and no two of a place's reports ask the same thing, so none can share an answer.
"""

import argparse
import os
import subprocess
import tempfile
import time
from datetime import timedelta
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

from fairweather.core.clock import Clock
from fairweather.places.gazetteer import cities_of
from fairweather.tasks.store import TaskStore
from tests.support import weather_standin
from tests.support.users import COMMAND, User, environment

REPORTS = [
    {"args": {"when": when, "topic": topic}, "when": "every hour"}
    for when, topic in product(("today", "tomorrow"), ("rain", "wind", "sun", "clothes", "nice"))
]
CONDITIONS = ("frost", "rain", "snow", "windy", "fog", "over 22 and sunny", "below 5", "above 15")
WARNINGS = [{"condition": words} for words in (*CONDITIONS, "calm and dry", "a storm")]


def user_in(folder: Path, services: str) -> User:
    bytecode = {"PYTHONPYCACHEPREFIX": str(folder.with_name("bytecode"))}
    settings = {"FAIRWEATHER_PLACE": "London", "FAIRWEATHER_DESKTOP": "off"}
    return User(environment(folder, services) | bytecode | settings, Clock())


def add_watches(user: User, count: int, places: int) -> None:
    cities = cities_of("France", places)
    for kind, city in islice(cycle(product(REPORTS + WARNINGS, cities)), count):
        args: dict[str, Any] = {**kind.get("args", {}), "place": city.ref}
        user.do("watches.add", **kind | {"action": "weather.get", "args": args})


def add_tasks(user: User, count: int) -> None:
    """Due over the year that starts next week, each with an early reminder."""
    first = user.clock.now().replace(tzinfo=None, microsecond=0) + timedelta(days=7)
    with user.context("import") as ctx, ctx.journal.writing():
        for number in range(count):
            due = first + timedelta(minutes=number * 525_600 // count)
            TaskStore(ctx).insert({"title": f"task {number}", "due": due, "remind_before": 30})


def run_once(user: User) -> str:
    command = ["time", "-f", "%e %U %S %M", COMMAND, "run", "--once", "--quiet"]
    done = subprocess.run(command, env=user.environ, check=True, capture_output=True, text=True)
    wall, in_user, in_system, kilobytes = map(float, done.stderr.split())
    return f"{wall:.2f} s | {in_user + in_system:.2f} s | {kilobytes * 1.024 / 1000:.0f} MB"


def idle(user: User, seconds: int) -> str:
    with subprocess.Popen([COMMAND, "run", "--quiet"], env=user.environ) as runner:

        def cpu_and_memory() -> tuple[float, float]:
            fields = Path(f"/proc/{runner.pid}/stat").read_text().rpartition(")")[2].split()
            cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            return cpu, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6

        time.sleep(5)
        before, _ = cpu_and_memory()
        time.sleep(seconds)
        after, memory = cpu_and_memory()
        runner.terminate()
    return (
        f"{seconds} s | {after - before:.2f} s ({(after - before) / seconds:.2%}) | {memory:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("watches", 1000), ("places", 50), ("tasks", 100_000), ("idle", 120)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    standin = weather_standin.start()
    services = f"http://127.0.0.1:{standin.server_port}"
    with tempfile.TemporaryDirectory() as root:
        add_watches(warm_up := user_in(Path(root, "warm-up"), services), 20, 1)
        run_once(warm_up)  # compiles the bytecode
        standin.world.log.clear()
        add_watches(user := user_in(Path(root, "user"), services), options.watches, options.places)
        print("| Work | Wall | CPU | Memory |\n|---|---|---|---|")
        print(f"| {options.watches:,} due watches, {options.places} places | {run_once(user)} |")
        healthy = sum(each["health"] == "ok" for each in user.do("watches.list").data["watches"])
        requests = len(standin.world.log)
        add_tasks(user, options.tasks)
        print(f"| the first pass after importing {options.tasks:,} tasks | {run_once(user)} |")
        print(f"| `run --once` with nothing due | {run_once(user)} |")
        print(f"| `run`, idle with all of those | {idle(user, options.idle)} |")
        print(f"\n{healthy:,} watches ran without fault, on {requests} weather request(s).")


if __name__ == "__main__":
    main()
