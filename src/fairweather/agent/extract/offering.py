"""Finds the tasks in a text, by the model or by rule, and words them as one question."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple

from fairweather.agent.extract.letters import Letter, letters_in
from fairweather.agent.extract.proposals import Proposal, distinct, proposals_in
from fairweather.agent.perceive import situation_of
from fairweather.agent.secrecy import holds_our_secret
from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import Choice, Question
from fairweather.core.replies import Line, Span, counted, line
from fairweather.language.locale import calendar_of
from fairweather.language.time.find import read_time
from fairweather.language.time.values import day_of
from fairweather.tasks.wording import dated

MOST_TASKS = 200

Source = Literal["rules", "model"]


class Offer(NamedTuple):
    proposals: list[Proposal]
    source: Source
    remarks: list[Line]
    question: Question | None


def offer_tasks(ctx: Context, text: str) -> Offer:
    letters = letters_in(text, calendar_of(ctx))
    found, source, remarks = _find(ctx, letters, text)
    proposals = list(islice(distinct(found), MOST_TASKS + 1))
    if len(proposals) > MOST_TASKS:
        raise FairweatherError(
            f"That holds more than {MOST_TASKS} tasks. Give me less at a time, or bring in a"
            " whole list with `fairweather import`."
        )
    if proposals:
        remarks += _about_dates(ctx, letters, proposals)
    lines = [line(Span(remark, "faint")) for remark in remarks]
    return Offer(proposals, source, lines, _question(ctx, proposals))


def _find(
    ctx: Context, letters: list[Letter], text: str
) -> tuple[Iterable[Proposal], Source, list[str]]:
    situation, remarks = situation_of(ctx), []
    if ctx.advisor and any(holds_our_secret(ctx, each) for each in text.splitlines()):
        remarks.append("That seems to hold a key or password, so your model did not see it.")
    elif letters and ctx.advisor:
        from fairweather.agent.llm.extraction import proposals_by

        try:
            found = proposals_by(ctx.advisor, letters, situation.calendar)
            return found, "model", ["Your model read the text."]
        except FairweatherError as error:
            remarks.append(f"{error} I used my own rules instead.")
    return proposals_in(letters, situation), "rules", remarks


def _about_dates(ctx: Context, letters: list[Letter], proposals: list[Proposal]) -> list[str]:
    if not any("when" in each for each in proposals):
        return []
    if any(letter.date_unread for letter in letters):
        return ["I could not read when that was written, so its dates count from today."]
    days = {letter.written.date() for letter in letters if letter.written} - {ctx.clock.today()}
    if len(days) == 1:
        return [f"Dates count from when it was written, {dated(ctx, days.pop())}."]
    return ["Dates count from when each part was written."] if days else []


def _question(ctx: Context, proposals: list[Proposal]) -> Question | None:
    choices = tuple(Choice(_label(ctx, each), (Call("tasks.add", each),)) for each in proposals)
    if len(choices) == 1:
        return Question(f"I found 1 task: {choices[0].label}. Add it?", choices, many=True)
    text = f"I found {counted(len(choices), 'task')}. Which shall I add?"
    return Question(text, choices, many=True) if choices else None


def _label(ctx: Context, proposal: Proposal) -> str:
    facts = [proposal.get("weather"), proposal.get("project") and f"#{proposal['project']}"]
    if when := read_time(proposal.get("when", ""), calendar_of(ctx)):
        due = when.end or when.start
        if when.repeat or not due:
            facts.insert(0, proposal["when"])
        else:
            passed = ", which has passed" * (day_of(due) < ctx.clock.today())
            facts.insert(0, f"due {dated(ctx, due)}{passed}")
    return " - ".join(filter(None, [proposal["title"], ", ".join(filter(None, facts))]))
