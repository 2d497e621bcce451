"""Weather to plan in. The tests' clock starts at 09:00 on Wednesday 13 January 2027."""

from fairweather.planner.scheduling.chore import keep_plans_fresh

MILD = {"temperature": 12, "rain": 0, "wind": 8, "cloud": 55}


def spell(first, last, **weather):
    """From and to a day and hour of January, such as "16T09"."""
    return {"from": f"2027-01-{first}:00Z", "to": f"2027-01-{last}:00Z", **weather}


def rain(first, last, mm=2):
    return spell(first, last, rain=mm)


def add(user, title="mow the lawn", weather="when it's dry", **details):
    return user.do("tasks.add", title=title, weather=weather, **details)


def slot(user, name="t1"):
    """Such as "16T09:00-10:00"."""
    planned = user.do("tasks.show", ids=[name]).data["tasks"][0]["planned"]
    return planned and f"{planned['start'][8:16]}-{planned['end'][11:16]}"


def notices(user):
    with user.context() as ctx:
        return [text for (text,) in ctx.db.execute("SELECT text FROM notices ORDER BY id")]


def run(user):
    """The new notices from one pass of the runner's chore."""
    before = len(notices(user))
    with user.context("runner") as ctx:
        keep_plans_fresh(ctx)
    return notices(user)[before:]
