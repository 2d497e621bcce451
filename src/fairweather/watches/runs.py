"""Runs the watches that are due, and records each run with its notices in one transaction."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, timedelta
from functools import partial
from typing import Any

from fairweather.core import layout, notices
from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.pool import Pool
from fairweather.core.questions import NeedsAnswer
from fairweather.core.replies import capital, line, plain
from fairweather.core.storage.database import transaction
from fairweather.language.time.wording import describe_moment
from fairweather.notices.lateness import LATE, STILL_WANTED
from fairweather.places.place import Place
from fairweather.watches import reports, store
from fairweather.watches.reports import Finding
from fairweather.watches.store import KEPT_FAILING, Run, Watch, stamp_or_none
from fairweather.watches.subjects import TRAVEL, describe, places_of

FIRST_RETRY, LONGEST_RETRY = timedelta(minutes=5), timedelta(hours=1)
LAST_RUN_TRIED_FOR = timedelta(days=1)
OUT_OF_DATE = "No weather service is answering, so it is using an old forecast."


def run_watches(ctx: Context, pool: Pool) -> None:
    due = _due(ctx)
    if not due:
        return
    pool.run({"forecasts": partial(_fetch_ahead, due)})
    questions = {watch.id: _question(watch) for watch in due}
    answers = pool.run(dict(questions.values()))
    with transaction(ctx.db):
        for watch in due:
            answer = answers[questions[watch.id][0]]
            if isinstance(answer, FairweatherError):
                _record_failure(ctx, watch, answer)
            else:
                _record(
                    ctx, watch, reports.report(watch, answer) if not watch.condition else answer
                )


def _due(ctx: Context) -> list[Watch]:
    now, watches = ctx.clock.now(), store.needing_attention(ctx)
    owed = [watch._replace(run=watch.owed(now)) for watch in watches]
    if owed != watches:
        with transaction(ctx.db):
            pairs = zip(watches, owed, strict=True)
            owed = [new for old, new in pairs if store.save_run(ctx, old, new.run)]
    return [watch for watch in owed if watch.run.next_run and watch.run.next_run <= to_stamp(now)]


def _question(watch: Watch) -> tuple[str, Callable[[Context], Any]]:
    """A job and its name. Watches that ask the same thing share one answer."""
    if watch.condition:
        from fairweather.watches.weather_warnings import check

        return watch.name, partial(check, watch=watch)
    call = reports.call_for(watch)
    return json.dumps(call, sort_keys=True), partial(reports.answer, call=call)


def _fetch_ahead(watches: Sequence[Watch], ctx: Context) -> None:
    """One batch fills the cache. If it fails, each watch meets the failure and reports it."""
    places: dict[Place, None] = {}
    calls = {json.dumps(w.call): w.call for w in watches if w.call.action != TRAVEL}
    for call in calls.values():
        try:
            places |= dict.fromkeys(places_of(ctx, call))
        except FairweatherError:
            continue
    if len(places) > 1:
        from fairweather.weather.sources.forecasts import forecasts_for

        forecasts_for(ctx, places, full=True)


def _record(ctx: Context, watch: Watch, finding: Finding) -> None:
    following = stamp_or_none(watch.schedule.after(ctx.clock.now()))
    run = watch.run._replace(
        due=following,
        next_run=following,
        last_run=ctx.clock.stamp(),
        tried_at=ctx.clock.stamp(),
        runs=watch.run.runs + 1,
        last_result=plain(finding.lines),
        last_layout=layout.to_text(finding.lines),
        told=json.dumps(finding.told),
        failures=watch.run.failures + 1 if finding.stale else 0,
        error=OUT_OF_DATE if finding.stale else None,
    )
    if not store.save_run(ctx, watch, run):
        return
    _tell_health(ctx, watch, run)
    if finding.news:
        _tell(ctx, watch, finding, last=following is None)


def _record_failure(ctx: Context, watch: Watch, error: FairweatherError) -> None:
    """The run stays owed, and is tried again after a wait that doubles."""
    now, failures = ctx.clock.now().astimezone(UTC), watch.run.failures + 1
    retry = now + min(FIRST_RETRY * 2 ** min(failures - 1, 10), LONGEST_RETRY)
    following = watch.schedule.after(now)
    given_up = not following and now - from_stamp(watch.run.due or "") > LAST_RUN_TRIED_FOR
    run = watch.run._replace(
        next_run=None
        if given_up and failures >= KEPT_FAILING
        else to_stamp(min(retry, following or retry)),
        tried_at=ctx.clock.stamp(),
        failures=failures,
        error=f"It needs an answer: {error}" if isinstance(error, NeedsAnswer) else str(error),
    )
    if store.save_run(ctx, watch, run):
        _tell_health(ctx, watch, run)


def _tell_health(ctx: Context, watch: Watch, run: Run) -> None:
    if run.failures == KEPT_FAILING:
        then = "I'll keep trying, and tell you when it works." if run.next_run else "It has ended."
        news = f"keeps failing. {run.error} {then}"
    elif not run.failures and watch.run.failures >= KEPT_FAILING:
        news = "is working again."
    else:
        return
    text = f"Watch {watch.name} ({describe(ctx, watch)}) {news}"
    key = f"watch {watch.name} health {watch.run.next_run} {run.runs}"
    topic = f"watch {watch.name} health"
    notices.post(ctx, key, text, title=f"Watch {watch.name}", about=watch.name, topic=topic)


def _tell(ctx: Context, watch: Watch, finding: Finding, *, last: bool) -> None:
    now, due = ctx.clock.now(), from_stamp(watch.run.due or "")
    # A warning that follows the user may be about a trip, so its title names no place.
    subject, lines, requested = describe(ctx, watch, naming_home=False), [*finding.lines], False
    if not watch.condition:
        late = f" (late: it was due {describe_moment(due, now)})" if now - due > LATE else ""
        lines.insert(0, line(f"Watch {watch.name}: {subject}{late}"))
        lines += [line("That was its last report.")] if last and watch.schedule.rule else []
        # Whoever asks to hear of a change did not choose the hour at which it comes.
        by_chance = watch.only_on_change and watch.schedule.steps_by_the_clock
        recent = watch.schedule.after(now - STILL_WANTED)
        requested = not by_chance and bool(recent and recent <= now)
    elif not watch.schedule.steps_by_the_clock:
        requested = now - due < STILL_WANTED
    subject, requested = subject.removeprefix("when "), requested or finding.urgent
    # A clock that is put back makes the same time due twice.
    key, title = f"watch {watch.name} {watch.run.due} {watch.run.runs}", capital(subject)
    topic = finding.topic
    notices.post(ctx, key, lines, title=title, requested=requested, about=watch.name, topic=topic)
