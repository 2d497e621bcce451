"""A few tasks for the demo, so that its week has something to show."""

from fairweather.planner.manifest import HOURS
from fairweather.tasks.manifest import ADD, Details

DRY = "when it's dry"
TASKS: tuple[Details, ...] = (
    {"title": "Mow the lawn", "weather": DRY, "duration": "2 hours", "project": "garden"},
    {"title": "Paint the fence", "weather": f"{DRY} and not windy", "duration": "4 hours"},
    {"title": "Walk by the river", "weather": DRY, "when": "this weekend", "duration": "2 hours"},
    {"title": "Send the invoice", "when": "today", "project": "work", "priority": 1},
    {"title": "Call the dentist", "when": "tomorrow at 9:30", "tags": ["phone"]},
    {"title": "Take the bins out", "when": "every monday"},
    {"title": "Renew the passport", "when": "in 6 days", "priority": 2},
)
CALLS = (
    HOURS.call({"words": "every day from 9:00 to 19:00"}),
    *(ADD.call(task) for task in TASKS),
)
ADDED = "The sample tasks are added. Three of them wait for weather: see them under Week."
