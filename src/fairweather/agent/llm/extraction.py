"""Has the model list the tasks in a letter. Our grammar reads the dates that it quotes."""

from typing import Annotated, TypedDict

from fairweather.agent.extract.letters import Letter
from fairweather.agent.extract.proposals import Proposal, calendar_for, proposal
from fairweather.core.context import Advisor
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import one_line
from fairweather.language.time.values import Calendar

LONGEST_TEXT = 20_000
MOST_LETTERS = 3
INSTRUCTIONS = (
    "List what the reader of this note or email has to do or attend. Leave out what is done,"
    " cancelled or someone else's, and courtesies. If in doubt, leave it out; there may be none."
    " With no 'from', the reader wrote it."
)


class FoundTask(TypedDict):
    title: Annotated[str, "A few words, without the date"]
    when: Annotated[str, "Its date and time, copied word for word from the text; or empty"]


class FoundTasks(TypedDict):
    tasks: list[FoundTask]


def proposals_by(advisor: Advisor, letters: list[Letter], calendar: Calendar) -> list[Proposal]:
    size = sum(len(line) for letter in letters for line in letter.lines)
    if size > LONGEST_TEXT or len(letters) > MOST_LETTERS:
        raise FairweatherError("That text is too long to send to your model.")
    return [each for letter in letters for each in _from_letter(advisor, letter, calendar)]


def _from_letter(advisor: Advisor, letter: Letter, calendar: Calendar) -> list[Proposal]:
    text = "\n".join(letter.lines).strip()
    facts = {"from": letter.sender, "subject": letter.subject, "text": text}
    answer = advisor.advise(INSTRUCTIONS, {k: v for k, v in facts.items() if v}, FoundTasks)
    written = _words(text)
    found = []
    for task in answer["tasks"]:
        if title := one_line(task["title"]):
            # A date that the text doesn't hold is one that the model worked out or made up.
            is_quoted = task["when"].strip() and _words(task["when"]) <= written | {"at", "on"}
            details = {"title": title} | ({"when": task["when"]} if is_quoted else {})
            found.append(proposal(details, letter, calendar_for(letter, calendar)))
    return found


def _words(text: str) -> set[str]:
    return {word.strip(".,;:!?()*\"'") for word in text.casefold().split()}
