"""Measures the planner's speed, and its plans beside OR-Tools' CP-SAT; prints Markdown tables.

    uv run --with ortools python -m benchmarks.planner [--weeks 200] [--tasks 1000 10000]

Both are given the same possible starts for each job. Every plan is then checked against the week
as it was made up (its weather, calendar, deadlines and order) with none of the planner's code.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from fairweather.planner.availability import busy_time
from fairweather.planner.calendars.diary import read_diary
from fairweather.planner.scheduling.board import Job
from fairweather.planner.scheduling.chore import keep_plans_fresh
from fairweather.planner.scheduling.fetching import fetch_weather
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.plan import Draft, decide
from fairweather.planner.scheduling.search import assign
from tests.conftest import Standin
from tests.planner.weeks import Week, fill_with_tasks, user_in
from tests.support import weather_standin

SOLVER_SECONDS = 10


def most_by_cp_sat(jobs: list[Job]) -> tuple[int, bool]:
    """The number of tasks that it places, and whether it proved that to be the most."""
    from ortools.sat.python import cp_model

    model, starts, placed, spans = cp_model.CpModel(), [], [], []
    for job in jobs:
        minutes = [int(at) // 60 for at in job.starts if job.opens <= at <= job.closes - job.length]
        starts.append(
            model.new_int_var_from_domain(cp_model.Domain.from_values(minutes or [0]), "")
        )
        placed.append(model.new_bool_var(""))
        size = int(job.length) // 60
        spans.append(model.new_optional_fixed_size_interval_var(starts[-1], size, placed[-1], ""))
        if not minutes:
            model.add(placed[-1] == 0)
    for number, job in enumerate(jobs):
        for other, gap in job.after:
            model.add_implication(placed[number], placed[other])
            earliest = starts[other] + int(jobs[other].length + gap) // 60
            model.add(starts[number] >= earliest).only_enforce_if(placed[number])
    model.add_no_overlap(spans)
    model.maximize(sum(each for each, job in zip(placed, jobs, strict=True) if job.counts))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = SOLVER_SECONDS, 8
    status = solver.solve(model)
    return round(solver.objective_value), status == cp_model.OPTIMAL


def one_week(seed: int, standin: Standin) -> tuple[float, ...]:
    with tempfile.TemporaryDirectory() as folder:
        user = user_in(Path(folder), standin.url)
        week = Week(seed, user, standin)
        with user.context("runner") as ctx:
            tasks = busy_time.followed(ctx)
            weather, diary = fetch_weather(ctx, tasks), read_diary(ctx)
            if weather.trouble:
                raise weather.trouble
            began = time.thread_time()
            plan = decide(Prospects(ctx, weather, diary), tasks)
            ours = time.thread_time() - began
            jobs = Draft(plan.outlook, tasks, {}).jobs(pause=True)
        began = time.thread_time()
        assign(jobs)
        search = time.thread_time() - began
        began = time.process_time()
        most, is_proved = most_by_cp_sat(jobs)
        theirs = time.process_time() - began
    spans = {key: each.spans for key, each in plan.decisions.items() if each.spans}
    return len(tasks), len(spans), most, is_proved, search, ours, theirs, len(week.breaches(spans))


def quality(weeks: int, standin: Standin) -> None:
    asked, ours, most, proved, search, whole, solver, breaches = zip(
        *(one_week(seed, standin) for seed in range(weeks)), strict=True
    )
    print(f"{weeks} weeks, {sum(asked):,} tasks; CP-SAT proved {sum(proved)} of its plans the best")
    print("| | Placed | Median CPU | Slowest | Constraints broken |\n|---|---|---|---|---|")
    share = f"{sum(ours):,} ({sum(ours) / sum(most):.1%})"
    print(f"| Fairweather | {share} | {_spread(search)} | {sum(breaches)} |")
    print(f"| with finding the possible starts | | {_spread(whole)} | |")
    print(f"| CP-SAT | {sum(most):,} | {_spread(solver)} | |\n")


def _spread(seconds: tuple[float, ...]) -> str:
    return f"{statistics.median(seconds) * 1000:,.0f} ms | {max(seconds) * 1000:,.0f} ms"


def speed(count: int, standin: Standin) -> None:
    with tempfile.TemporaryDirectory() as folder:
        user = user_in(Path(folder), standin.url)
        Week(0, user, standin, tasks=0)
        fill_with_tasks(user, count)
        user.do("weather.get")
        locked = []

        def note_the_lock(statement: str) -> None:
            if statement.startswith(("BEGIN", "COMMIT")):
                locked.append(time.thread_time())

        with user.context("runner") as ctx:
            ctx.db.set_trace_callback(note_the_lock)
            began = time.thread_time()
            keep_plans_fresh(ctx)
            seconds = time.thread_time() - began
            (notices,) = ctx.db.execute("SELECT count(*) FROM notices").fetchone()
            slot = busy_time.with_slots(ctx)[0].planned
        began = time.thread_time()
        user.do("tasks.add", title="dentist", when=slot.start.isoformat())
        clash = time.thread_time() - began
    lock = max(end - start for start, end in zip(locked[::2], locked[1::2], strict=True))
    print(f"| {count:,} | {seconds:.2f} s | {lock:.2f} s | {notices} | {clash:.2f} s |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=200)
    parser.add_argument("--tasks", type=int, nargs="*", default=[1000, 10_000])
    options = parser.parse_args()
    standin = Standin(weather_standin.start())
    if options.weeks:
        quality(options.weeks, standin)
    print("| Tasks to place | CPU | Write lock | Notices | An add that displaces a slot |")
    print("|---|---|---|---|---|")
    for count in options.tasks:
        speed(count, standin)


if __name__ == "__main__":
    main()
