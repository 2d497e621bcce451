"""From a note or an email to the arguments of tasks.add, with each date made absolute."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any

from fairweather.agent.extract.cues import cue
from fairweather.agent.extract.errands import errands_in, may_hold_errands
from fairweather.agent.extract.letters import Letter
from fairweather.agent.extract.passages import Passage, passages_in
from fairweather.core.errors import FairweatherError
from fairweather.language.engine.situation import Situation
from fairweather.language.time.find import find_time, read_time, without
from fairweather.language.time.values import Calendar, day_of
from fairweather.tasks.phrases.details import read_details

Proposal = dict[str, Any]

LONGEST_PASSAGE = 400  # the patterns see no more than this, which keeps time linear
LONGEST_TITLE = 120
MOST_READ_CLOSELY = 50_000  # characters: reading dates is slow, and 200 tasks need fewer


def proposals_in(letters: Iterable[Letter], situation: Situation) -> Iterator[Proposal]:
    likely, size = [], 0
    for letter in letters:
        for passage in _likely_passages(letter):
            likely.append((passage, letter))
            size += min(len(passage.text), LONGEST_PASSAGE)
            if size > MOST_READ_CLOSELY:
                raise FairweatherError(
                    f"Over {MOST_READ_CLOSELY:,} characters of that look like tasks or"
                    " appointments. Give me less at a time."
                )
    for passage, letter in likely:
        calendar = calendar_for(letter, situation.calendar)
        yield from _from_passage(passage, letter, situation.at(calendar))


def _likely_passages(letter: Letter) -> Iterator[Passage]:
    # With a greeting but no headers, "I'll send it" is most likely someone else's promise.
    is_greeted = cue("greeting").match(next(filter(None, letter.lines), "").lstrip())
    for passage in dict.fromkeys(passages_in(letter.lines)):
        if is_greeted and cue("promising").match(passage.text):
            continue
        if len(passage.text) > LONGEST_PASSAGE:
            if passage.kind == "marked":
                yield passage
        elif may_hold_errands(passage, is_own=not letter.sender):
            yield passage


def _from_passage(passage: Passage, letter: Letter, situation: Situation) -> Iterator[Proposal]:
    if len(passage.text) > LONGEST_PASSAGE:
        yield proposal({"title": passage.text}, letter, situation.calendar)
        return
    for words in errands_in(passage, situation.calendar, is_own=not letter.sender):
        details = _details(words, letter, situation)
        if any(char.isalpha() for char in details["title"]):
            yield proposal(details, letter, situation.calendar)


def calendar_for(letter: Letter, calendar: Calendar) -> Calendar:
    return calendar._replace(now=letter.written or calendar.now)


def proposal(details: Proposal, letter: Letter, calendar: Calendar) -> Proposal:
    """The details with the date fixed, the title kept short, and a note of where it came from."""
    title = details["title"]
    notes = [details.get("notes"), title if len(title) > LONGEST_TITLE else None]
    if letter.sender:
        notes.append(f"From {letter.sender}" + (letter.subject and f": {letter.subject}"))
    if len(title) > LONGEST_TITLE:
        title = f"{title[:LONGEST_TITLE].rsplit(' ', 1)[0]}…"
    timing = _timing(details, calendar) if "when" in details else {}
    whole = details | timing | {"title": title, "notes": "\n".join(filter(None, notes))}
    return {name: value for name, value in whole.items() if value}


def distinct(proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    seen = set()
    for each in proposals:
        if (key := (each["title"].casefold(), each.get("when"))) not in seen:
            seen.add(key)
            yield each


def _details(words: str, letter: Letter, situation: Situation) -> Proposal:
    """A reason is no part of the task, and a date within it is not the task's."""
    reason = cue("reason").search(words)
    why = words[reason.start() :].strip(" ,–—-") if reason else ""
    if reason and len(words[: reason.start()].split()) > 1:
        is_date = read_time(why, situation.calendar)
        words, why = (
            (f"{words[: reason.start()]} {why}", "") if is_date else (words[: reason.start()], why)
        )
    else:
        why = ""
    details: Proposal = {} if letter.sender else dict(read_details(words, situation).details)
    if not details or re.search(r"(?<!\S)[@#+]\w+ +[^\s@#+]", words):  # "ask @sam about it"
        found = find_time(words, situation.calendar)
        details = {"title": without(words, found.spans), "when": found.words} if found else {}
    title = cue("trailing").sub("", details.get("title", words))
    title = _as_the_user_would_say(title, letter.sender) if letter.sender else title
    return details | {"title": title, "notes": details.get("notes") or why}


def _as_the_user_would_say(title: str, sender: str) -> str:
    """Priya's "send me your notes" is the user's "send Priya my notes"."""
    words = sender.split()
    is_person = len(words) <= 2 and not cue("organisation").search(sender)
    name = words[0] if is_person else sender
    swaps = {"me": name, "my": f"{name}'s", "your": "my", "yours": "mine", "yourself": "myself"}
    return " ".join(swaps.get(word, word) for word in title.split())


def _timing(details: Proposal, calendar: Calendar) -> Proposal:
    """A repeat, or a window for the weather, is more than a date can say: it keeps its words."""
    when = read_time(details["when"], calendar)
    if not when or when.repeat:
        return {"when": when and details["when"]}
    start, end = when.start or calendar.now.date(), when.end
    if when.deadline:
        return {"when": "by " * ("weather" in details) + _written(end or start)}
    if end and "weather" in details:
        return {"when": f"{day_of(start)} to {day_of(end)}"}
    timing = {"when": _written(start)}
    if isinstance(start, datetime) and isinstance(end, datetime) and start.date() == end.date():
        timing["duration"] = f"{(end - start).seconds // 60} minutes"
    return timing


def _written(moment: date) -> str:
    return moment.isoformat(timespec="minutes") if isinstance(moment, datetime) else str(moment)
