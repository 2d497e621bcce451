"""Times importing and exporting 100,000 tasks in each format, and refusing what is past a limit.

    python benchmarks/imports.py [--tasks N] [FORMAT ...]

Each figure is one whole process of the installed command. It exits with 1 if an import takes over
15 s or 300 MB. Peak memory comes from wait4, so this needs Linux or macOS.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

COMMAND = Path(sys.executable).with_name("fairweather")
FORMATS = ("json", "todotxt", "taskwarrior", "csv", "ical", "markdown", "todoist")
MOST_SECONDS, MOST_MEGABYTES = 15, 300
VERBS = ("Call", "Buy", "Fix", "Book", "Write to", "Pay", "Clean", "Plan", "Return", "Check")
THINGS = ("the boiler", "café chairs ☕", "the dentist", "train tickets", "the garden shed")


class Cost(NamedTuple):
    status: int
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:5.1f} s ({self.cpu_seconds:4.1f} s CPU) {self.megabytes:4.0f} MB"


def made_up(count: int) -> Iterator[dict[str, Any]]:
    """All have a project, tags and a priority. Most are dated, and some have much more."""
    pick = random.Random(1)
    for number in range(1, count + 1):
        day = date(2027, 1, 1) + timedelta(pick.randrange(730))
        timed = f"{day}T{pick.randrange(8, 20):02}:30:00"
        due = pick.choice([None, str(day), str(day), timed, f"{timed}[Europe/Paris]"])
        yield {
            "id": f"t{number}",
            "title": f"{pick.choice(VERBS)} {pick.choice(THINGS)} {number}",
            "due": due,
            "done": number % 4 == 0,
            "repeat": "FREQ=WEEKLY" if due and number % 10 == 1 else None,
            "priority": pick.randint(1, 4),
            "project": f"project{pick.randrange(40)}",
            "tags": [f"tag{tag}" for tag in pick.sample(range(30), 2)],
            "notes": "Ask about the price first.\nThe number is on the fridge." * (number % 5 == 0),
            "parent": f"t{number - 1}" if number % 10 == 3 else None,
        }


def todoist_rows(count: int) -> Iterator[str]:
    yield "TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,DATE\n"
    for task in made_up(count):
        when = "every monday" if task["repeat"] else (task["due"] or "")[:16].replace("T", " ")
        content, indent = f"{task['title']} @{task['tags'][0]}", 2 if task["parent"] else 1
        yield f'task,{content},"{task["notes"]}",{task["priority"]},{indent},{when}\n'


def run(folder: Path, output: Path, *words: str | Path) -> Cost:
    environ = os.environ | {"FAIRWEATHER_DIR": str(folder), "TZ": "Europe/London"}
    with output.open("wb") as out:
        began = time.perf_counter()
        child = subprocess.Popen(
            [COMMAND, *words], env=environ, stdout=out, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(status, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def measure(name: str, count: int, scratch: Path) -> bool:
    file, reply = scratch / f"{name}.data", scratch / "reply.json"
    if name == "todoist":
        with file.open("w", encoding="utf-8") as out:
            out.writelines(todoist_rows(count))
    else:
        print(f"{name:<12}export {run(scratch / 'seed', file, 'export', '--format', name)}")
    cost = run(scratch / name, reply, "--json", "import", file, "--format", name)
    data = json.loads(reply.read_text())["data"]
    if cost.status or data["imported"] != count or data["problems"]:
        raise SystemExit(f"The {name} import went wrong: {str(data)[:500]}")
    print(f"{name:<12}import {cost}, from a file of {file.stat().st_size / 1e6:.0f} MB", flush=True)
    return cost.seconds < MOST_SECONDS and cost.megabytes < MOST_MEGABYTES


def refusals(scratch: Path) -> None:
    with (scratch / "large.txt").open("wb") as file:
        file.truncate(101 * 1024**2)
    (scratch / "deep.json").write_text("[" * 1_000_000)
    (scratch / "deep.ics").write_text("BEGIN:VCALENDAR\n" + "BEGIN:VTODO\n" * 1_000_000)
    (scratch / "deep.md").write_text("".join(f"{'  ' * n}- [ ] task\n" for n in range(3000)))
    for name in ("large.txt", "deep.json", "deep.ics", "deep.md"):
        cost = run(scratch / "refused", scratch / "reply.json", "import", scratch / name)
        if not cost.status:
            raise SystemExit(f"{name} was not refused")
        print(f"{name:<12}refuse {cost}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=FORMATS)
    parser.add_argument("--tasks", type=int, default=100_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        with (scratch / "seed.json").open("w") as seed:
            seed.write("[")
            for task in made_up(options.tasks):
                seed.write(("" if task["id"] == "t1" else ",\n") + json.dumps(task))
            seed.write("]")
        run(scratch / "seed", scratch / "reply.json", "import", scratch / "seed.json")
        met = [measure(name, options.tasks, scratch) for name in options.formats]
        refusals(scratch)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
