"""A notice that appears in a conversation becomes what "it" means there."""

from collections.abc import Sequence

from fairweather.core.memory import Memory
from fairweather.core.notices import Notice
from fairweather.tasks.manifest import SHOW
from fairweather.tasks.memory import TOUCHED
from fairweather.tasks.task import task_id
from fairweather.watches.manifest import LIST
from fairweather.watches.memory import WATCHES_TOUCHED


def turn_to(memory: Memory, shown: Sequence[Notice]) -> None:
    """Tasks come before watches. If several were named, "it" then asks which."""
    names = list(dict.fromkeys(name for notice in shown for name in notice.about.split()))
    if tasks := [name for name in names if task_id(name)]:
        memory[TOUCHED] = list(filter(None, map(task_id, tasks)))
        memory.last_calls = (SHOW.call({"ids": tasks}),)
    elif names:
        memory[WATCHES_TOUCHED] = [int(name.removeprefix("w")) for name in names]
        memory.last_calls = (LIST.call({}),)
