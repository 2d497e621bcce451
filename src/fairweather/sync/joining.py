"""The first sync with a list that has tasks. Two lists that were mixed are hard to part."""

from collections.abc import Iterator
from contextlib import suppress

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import Choice, NeedsAnswer, Question
from fairweather.core.replies import counted, listed
from fairweather.sync.copies import Copy, read_copy
from fairweather.sync.remote import BATCH, RemoteList
from fairweather.tasks.store import TaskStore

MOST_NAMED = 5
HOW_TO_AGREE = "To mix them, run `fairweather sync --merge`. For another list, set caldav_list."


class WouldMix(NeedsAnswer):
    """`sent` and `received` are the titles of the tasks that only one side has."""

    def __init__(self, name: str, sent: list[str], received: list[str]) -> None:
        super().__init__(Question(f"Mix your tasks with the list '{name}'?", (Choice("Yes"),)))
        self.data = {"list": name, "would_send": sent, "would_receive": received}
        self.sentences = [
            f"The list '{name}' already has tasks, so nothing was synced yet.",
            f"It would get {_some(sent)}.",
            f"You would get {_some(received)}.",
        ]


def ask_before_mixing(ctx: Context, remote: RemoteList, name: str) -> None:
    """Nothing is mixed if either side is empty, or if both have the same tasks."""
    if not (ours := {task.uid: task.title for task in TaskStore(ctx).all()}):
        return
    theirs = {copy.todo.uid: copy.fields["title"] for copy in _copies(ctx, remote)}
    if theirs and theirs.keys() != ours.keys():
        sent = [title for uid, title in ours.items() if uid not in theirs]
        received = sorted(title for uid, title in theirs.items() if uid not in ours)
        raise WouldMix(name, sent, received)


def _copies(ctx: Context, remote: RemoteList) -> Iterator[Copy]:
    names = sorted(remote.changes_since("").etags)
    for first in range(0, len(names), BATCH):
        for resource in remote.fetch(names[first : first + BATCH]).values():
            with suppress(FairweatherError):  # the sync itself names one that can't be read
                if resource and (copy := read_copy(ctx, resource.text)):
                    yield copy


def _some(titles: list[str]) -> str:
    named = [f"'{title}'" for title in titles[:MOST_NAMED]]
    if len(titles) > MOST_NAMED:
        named.append(counted(len(titles) - MOST_NAMED, "other"))
    return f"{counted(len(titles), 'task')}: {listed(named)}" if titles else "no new task"
