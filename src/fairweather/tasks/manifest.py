"""The to-do list's actions."""

from typing import Annotated, Literal, TypedDict

from fairweather.core.actions import Action, Skill
from fairweather.core.shapes import SPOKEN

Clearable = Literal[
    "due",
    "repeat",
    "project",
    "tags",
    "priority",
    "notes",
    "parent",
    "weather",
    "duration",
    "reminder",
]


class Selection(TypedDict, total=False):
    ids: Annotated[list[str], "Permanent ids, such as t42"]
    which: Annotated[str, SPOKEN]  # "2-4", "the second one", "it", or words of the title
    group: Annotated[Literal["all", "done", "overdue"], "Every task of this kind"]
    in_project: Annotated[str, "Every task in this project, or with a group only those"]
    due_on: Annotated[str, "Every task due then, in words such as 'tomorrow'"]
    confirmed: Annotated[bool, "The user agreed to change many tasks at once"]


class Details(TypedDict, total=False):
    title: Annotated[str, "Taken as it is, never read for dates"]
    when: Annotated[str, "Due date or repeat, in words: 'friday 5pm', 'every other week'"]
    project: str
    tags: list[str]
    priority: Annotated[Literal[1, 2, 3, 4], "1 is highest, 4 is none"]
    notes: str
    parent: Annotated[str, "Permanent id of the task that this is part of"]
    under: Annotated[str, SPOKEN]  # the parent, as `which` would name it
    weather: Annotated[str, "The weather it needs, in words: \"when it's dry\", 'unless it rains'"]
    place: Annotated[str, "Where that weather is needed, if not at home"]
    duration: Annotated[str, "How long it takes, in words: '3 hours'"]
    remind: Annotated[str, "How long before it is due to remind, in words: '30 minutes'"]


class Changes(Selection, Details, total=False):
    shift: Annotated[str, "Put it off by this long, in words: '2 days'"]
    earlier: Annotated[bool, "With shift: bring it forward instead"]
    add_note: Annotated[str, "A line to add to the notes"]
    drop_tags: list[str]
    clear: Annotated[list[Clearable], "Fields to empty"]


class Snooze(Selection, total=False):
    when: Annotated[str, "For how long or until when, in words; an hour if absent"]


class Listing(TypedDict, total=False):
    view: Annotated[
        Literal["open", "today", "overdue", "done", "undated"],
        "open (the default) includes tasks finished today; today includes overdue ones",
    ]
    when: Annotated[str, "Only tasks due (or, with view done, finished) then, in words"]
    project: str
    tag: str
    priority: Literal[1, 2, 3, 4]
    search: Annotated[str, "Words to find in titles and notes, finished tasks included"]
    all: Annotated[bool, "Every match, not only 20"]
    offset: Annotated[int, "How many matches to pass over"]


class Slot(TypedDict):
    start: str
    end: str


class TaskData(TypedDict):
    id: str
    title: str
    done: bool
    due: str | None
    start: str | None
    overdue: bool
    repeat: str | None
    from_completion: bool
    priority: int
    project: str | None
    tags: list[str]
    notes: str
    parent: str | None
    weather: str | None
    duration: Annotated[int | None, "Minutes"]
    planned: Slot | None


class Tasks(TypedDict):
    tasks: list[TaskData]


class TaskPage(Tasks):
    total: int


LOOK_UP_PLACE = "fairweather.tasks.details:pin"

SKILL = Skill(
    "tasks",
    "Your to-do list",
    (
        Action(
            "tasks.add",
            "Add a task",
            "write",
            "fairweather.tasks.actions:add",
            Details,
            Tasks,
            (
                "add call Mom tomorrow at 5pm",
                "add send the invoice by friday +work @laptop p1",
                "remind me to take the bins out every monday",
                "add mow the lawn when it's dry",
            ),
            pin=LOOK_UP_PLACE,
        ),
        Action(
            "tasks.list",
            "List or search tasks, soonest due first",
            "read",
            "fairweather.tasks.views:list_tasks",
            Listing,
            TaskPage,
            ("view", "what's due this week", "search invoice"),
        ),
        Action(
            "tasks.show",
            "Show tasks in full, with notes and subtasks",
            "read",
            "fairweather.tasks.views:show",
            Selection,
            Tasks,
            ("show 1",),
        ),
        Action(
            "tasks.complete",
            "Finish tasks; a repeating one moves to its next date",
            "write",
            "fairweather.tasks.actions:complete",
            Selection,
            Tasks,
            ("complete 1", "tick off the invoice"),
        ),
        Action(
            "tasks.edit",
            "Change or move tasks",
            "write",
            "fairweather.tasks.actions:edit",
            Changes,
            Tasks,
            ("move 2 to friday", "rename 2 to call the bank"),
            pin=LOOK_UP_PLACE,
        ),
        Action(
            "tasks.reopen",
            "Mark finished tasks as not done",
            "write",
            "fairweather.tasks.actions:reopen",
            Selection,
            Tasks,
            ("reopen 1",),
        ),
        Action(
            "tasks.skip",
            "Move repeating tasks to their next date without finishing them",
            "write",
            "fairweather.tasks.actions:skip",
            Selection,
            Tasks,
            ("skip the bins",),
        ),
        Action(
            "tasks.snooze",
            "Remind again later, leaving the due date as it is",
            "write",
            "fairweather.tasks.actions:snooze",
            Snooze,
            Tasks,
            ("snooze 2 for an hour",),
        ),
        Action(
            "tasks.remove",
            "Remove tasks and their subtasks",
            "destructive",
            "fairweather.tasks.actions:remove",
            Selection,
            Tasks,
            ("remove 2",),
        ),
    ),
)
