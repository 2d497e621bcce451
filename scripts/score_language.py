"""Score `fairweather parse` on labelled sentences.

    uv run python scripts/score_language.py CASES.jsonl... [--held-out] [--misses]

A case is a JSON line with `set` and `text`, and any of: `now`; `actions` (any is right; none
means off-topic); `title` and `place` (compared by words); `start` (any listed is right; none
means that no date may be taken), `end` and `repeats`.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Table = dict[tuple[str, str], list[bool]]

DEFAULT_NOW = "2027-01-13T09:00"  # a Wednesday
JOBS = ("tasks.", "weather.", "travel.", "watches.")
WRITES = {
    "tasks.add",
    "tasks.complete",
    "tasks.remove",
    "tasks.edit",
    "watches.add",
    "watches.edit",
    "watches.remove",
}
FILLER = {"a", "an", "the", "my", "to", "in", "of", "at", "for", "about", "near", "that"}


def words(text: str | None) -> list[str]:
    return [word for word in re.findall(r"\w+", (text or "").lower()) if word not in FILLER]


def same_moment(got: str, wanted: str) -> bool:
    """`wanted` is a date, a date and time, or a time alone written THH:MM."""
    return got[10:].startswith(wanted) if wanted.startswith("T") else got.startswith(wanted)


def judge(case: Json, reading: Json) -> Iterator[tuple[str, bool]]:
    """Yield (measure, hit) for each measure that the case has a label for."""
    action, when = reading.get("action") or "", reading.get("when") or {}
    if case.get("actions") == []:
        yield "off-topic accepted", action.startswith(JOBS)
    elif "actions" in case:
        yield "action", action in case["actions"]
    if "actions" in case and not WRITES & set(case["actions"]):
        yield "unasked write", action in WRITES
    if "title" in case:
        yield "title", words(reading.get("title")) == words(case["title"])
    if "place" in case:
        yield "place", sorted(words(reading.get("place"))) == sorted(words(case["place"]))
    if case.get("start") == []:
        yield "no date", not when.get("start")
    elif "start" in case:
        right = any(same_moment(when.get("start") or "", start) for start in case["start"])
        yield "date", right
        yield "date misread", bool(when.get("start")) and not right
    if "end" in case:
        yield "end", same_moment(when.get("end") or "", case["end"])
    if "repeats" in case:
        yield "repeats", bool(reading.get("repeat")) == case["repeats"]


def is_fault(measure: str) -> bool:
    return measure in ("off-topic accepted", "unasked write", "date misread")


def read_all(cases: list[Json], command: list[str]) -> list[Json]:
    lines = "".join(
        json.dumps({"text": c["text"], "now": c.get("now", DEFAULT_NOW)}) + "\n" for c in cases
    )
    with tempfile.TemporaryDirectory() as home:
        env = {
            **os.environ,
            "FAIRWEATHER_DIR": home,
            "TZ": "America/New_York",
            "LANG": "en_US.UTF-8",
            "LC_ALL": "",
        }
        out = subprocess.run(
            command, input=lines, stdout=subprocess.PIPE, encoding="utf-8", env=env, check=True
        ).stdout
    return [json.loads(line) for line in out.splitlines()]


def score(cases: list[Json], readings: list[Json]) -> tuple[Table, list[tuple[Json, Json]]]:
    """Return {(set, measure): [hit, ...]} and the cases that went wrong."""
    table, misses = defaultdict(list), []
    for case, reading in zip(cases, readings, strict=True):
        results = list(judge(case, reading))
        for measure, hit in results:
            table[case["set"], measure].append(hit)
            table["pooled", measure].append(hit)
        if any(hit == is_fault(measure) for measure, hit in results):
            misses.append((case, reading))
    return table, misses


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--run", default="fairweather parse")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--held-out", action="store_true", help="only every fifth line")
    args = parser.parse_args()
    lines = slice(4, None, 5) if args.held_out else slice(None)
    cases = [
        json.loads(line)
        for file in args.files
        for line in file.read_text("utf-8").splitlines()[lines]
    ]
    table, misses = score(cases, read_all(cases, shlex.split(args.run)))
    for case, reading in misses if args.misses else []:
        print(
            json.dumps(case, ensure_ascii=False),
            json.dumps(reading, ensure_ascii=False),
            sep="\n    ",
        )
    for (name, measure), hits in sorted(table.items()):
        print(f"{name:12} {measure:20} {100 * sum(hits) / len(hits):6.2f}%  of {len(hits)}")


if __name__ == "__main__":
    main()
