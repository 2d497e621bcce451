"""A condition means what it meant when it was given, whatever a later grammar makes of it."""

import shutil
from pathlib import Path

from fairweather.tasks.store import TaskStore
from fairweather.watches import store


def test_a_plan_follows_the_stored_meaning_and_not_the_words(user, standin):
    standin.scenario(weather=[{"temperature": 10, "rain": 0}])
    user.say("add swim when it's above 25")
    with user.context() as ctx:
        ctx.db.execute("UPDATE tasks SET weather = replace(weather, '25', '5')")
    assert user.say("replan t1").data["tasks"][0]["planned"] is None
    assert user.say("do t1 when it's above 6").data["tasks"][0]["planned"]
    user.say("undo")
    assert user.say("show t1").data["tasks"][0]["planned"] is None


def test_the_words_of_format_1_are_given_their_meanings(user):
    user.wiring.folders.data.mkdir()
    shutil.copy(Path(__file__).with_name("formats") / "1.db", user.wiring.folders.database_file)
    with user.context() as ctx:
        mow, water = (task.condition for task in TaskStore(ctx).where("weather IS NOT NULL"))
        (frost,) = (watch.condition.meaning for watch in store.current(ctx) if watch.condition)
    assert (mow.dry, water.skips, frost.highest("temperature")) == (True, True, 0)
