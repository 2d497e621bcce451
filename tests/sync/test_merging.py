from datetime import UTC, date, datetime

import pytest

from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Slot
from tests.sync.parts import Radicale

NOTHING = {"added": 0, "changed": 0, "removed": 0}


def test_every_field_reaches_another_folder_after_an_edit_on_the_phone(laptop, desktop, phone):
    laptop.add(
        "Mow, rake; weed \\ é",
        when="Friday at 5pm",
        priority=1,
        project="garden",
        tags=["outside", "weekly"],
        notes="Front first.\nThen the back.",
        weather="when it's dry",
        duration="45 minutes",
    )
    laptop.add("Water plants", when="every! 3 days")
    laptop.add("Pay rent", when="every month on the 31st")
    laptop.add("Buy fuel", parent="t1")
    assert laptop.sync()["data"]["sent"]["added"] == 4
    for todo in phone.todos():
        phone.edit(todo, x_phone_order="7")
    assert desktop.sync()["data"]["received"]["added"] == 4
    assert laptop.sync()["data"]["received"] == NOTHING

    for ours in laptop.tasks():
        theirs = desktop.task(ours.title)
        local = {name: getattr(ours, name) for name in ("id", "parent", "changed_at")}
        assert theirs._replace(**local) == ours
    assert desktop.task("Water plants").repeat.from_completion
    assert desktop.task("Buy fuel").parent == desktop.task("Mow, rake; weed \\ é").id
    for device in (laptop, desktop):
        assert device.sync()["text"] == "Already in step with 'Fairweather'."


def test_edits_to_different_fields_both_stand(laptop, phone):
    laptop.add("Call Mom", tags=["family", "old"])
    laptop.sync()
    phone.edit("Call Mom", summary="Call Mum", categories=["family", "old", "phone"])
    laptop.act("edit", "Call Mom", when="Friday", tags=["evening"], drop_tags=["old"])

    assert laptop.sync()["data"]["conflicts"] == []
    task = laptop.task("Call Mum")
    assert (task.due, task.notes) == (date(2027, 1, 15), "")
    assert set(task.tags) == {"family", "phone", "evening"}
    assert phone.todo("Call Mum").icalendar_component["DUE"].dt == date(2027, 1, 15)


@pytest.mark.parametrize(("first", "second"), [("Friday", "Saturday"), ("Saturday", "Friday")])
def test_the_newer_edit_wins_and_the_other_is_kept(laptop, desktop, clock, first, second):
    days = {"Friday": date(2027, 1, 15), "Saturday": date(2027, 1, 16)}
    device_for = {"Friday": laptop, "Saturday": desktop}
    laptop.add("Call Mom", notes="Her new number")
    laptop.sync(), desktop.sync()
    for day in (first, second):
        clock.advance(minutes=1)
        device_for[day].act("edit", "Call Mom", when=day)

    laptop.sync()
    assert "'Call Mom' had its due date changed on both sides" in desktop.sync()["text"]
    laptop.sync()
    for device in (laptop, desktop):
        task = device.task("Call Mom")
        assert task.due == days[second]
        assert task.notes == (
            f"Her new number\n\nSync conflict, 13 Jan 2027: the other due date was {days[first]}."
        )


def test_notes_that_both_sides_added_to_keep_every_line_once(laptop, phone):
    laptop.add("Pack", notes="socks")
    laptop.sync()
    laptop.act("edit", "Pack", add_note="hat")
    phone.edit("Pack", description="socks\nboots")
    laptop.sync()
    notes = laptop.task("Pack").notes
    assert [notes.count(word) for word in ("socks", "hat", "boots")] == [1, 1, 1]
    assert phone.todo("Pack").icalendar_component["DESCRIPTION"] == notes


def test_other_apps_properties_survive_an_edit_here(laptop, phone, server):
    laptop.sync()
    alarm = ["BEGIN:VALARM", "ACTION:AUDIO", "TRIGGER;RELATED=END:PT5M", "END:VALARM"]
    extras = ["X-APPLE-SORT-ORDER:42", "LOCATION:High Street", "PRIORITY:3", *alarm]
    # Xandikos refuses a slash in a name, and under WSGI it garbles one that is not ASCII.
    uid = "odd uid/ü@host" if isinstance(server, Radicale) else "odd uid@host"
    phone.add("Post parcel", "DUE;VALUE=DATE:20270120", *extras, uid=uid)
    laptop.sync()
    laptop.act("edit", "Post parcel", title="Post two parcels")
    laptop.sync()
    data = phone.todo("Post two parcels").data
    assert [line for line in extras if line not in data] == []


def test_an_app_that_drops_our_properties_loses_nothing(laptop, desktop, phone):
    laptop.add("Mow", when="every! 2 weeks", weather="when it's dry", project="garden")
    laptop.sync()
    todo = phone.todo("Mow")
    ours = [name for name in todo.icalendar_component if name.startswith("X-FAIRWEATHER")]
    phone.edit(todo, summary="Mow the lawn", **dict.fromkeys(ours))
    for device in (laptop, desktop):
        device.sync()
        task = device.task("Mow the lawn")
        assert (task.project, task.weather["words"]) == ("garden", "when it's dry")
        assert task.repeat.from_completion


def test_a_stale_copy_does_not_overwrite_newer_edits(laptop, phone, clock):
    laptop.add("Call Mom")
    laptop.sync()
    stale = phone.todo("Call Mom").data
    laptop.act("edit", "Call Mom", when="Friday")
    laptop.sync()
    clock.advance(minutes=1)
    overwriting = phone.todo("Call Mom")
    overwriting.data = stale.replace("SUMMARY:Call Mom", "SUMMARY:Call Mum")
    overwriting.save()

    laptop.sync()
    assert laptop.task("Call Mum").due == date(2027, 1, 15)
    assert phone.todo("Call Mum").icalendar_component["DUE"].dt == date(2027, 1, 15)


def plan(device, title, hour):
    start, end = (datetime(2027, 1, 16, each, tzinfo=UTC) for each in (hour, hour + 1))
    with device.context("planner") as ctx, ctx.journal.writing():
        TaskStore(ctx).update(device.task(title), planned=Slot(start, end))


def test_the_planned_slot_shows_on_the_phone_and_never_conflicts(laptop, desktop, phone):
    laptop.add("Mow")
    plan(laptop, "Mow", 10)
    laptop.sync(), desktop.sync()
    shown = phone.todo("Mow").icalendar_component
    assert shown["DTSTART"].dt == datetime(2027, 1, 16, 10, tzinfo=UTC)
    assert "Sat 16 Jan 10:00-11:00" in shown["DESCRIPTION"]

    plan(laptop, "Mow", 12), plan(desktop, "Mow", 14)
    for device in (laptop, desktop):
        assert device.sync()["data"]["conflicts"] == []
    for device in (laptop, desktop):
        assert device.sync()["data"]["sent"] == NOTHING
        assert (device.task("Mow").notes, device.task("Mow").start) == ("", None)

    plan(laptop, "Mow", 15)
    phone.todo("Mow").delete()
    laptop.sync()
    assert laptop.titles() == []


def test_a_later_start_on_the_phone_moves_the_slot_there_too(laptop, phone):
    laptop.add("Mow", weather="above -40 degrees")
    laptop.sync()
    later = date(2027, 1, 17)
    assert laptop.task("Mow").planned.start.date() < later
    phone.edit("Mow", dtstart=later)
    assert "'Mow': Planned for Sun 17 Jan" in laptop.sync()["text"]
    assert phone.todo("Mow").icalendar_component["DTSTART"].dt == laptop.task("Mow").planned.start


def test_deletions_travel_but_an_edit_outlives_one(laptop, phone):
    for title in ("gone here", "gone there", "edited here", "edited there"):
        laptop.add(title)
    laptop.sync()
    laptop.act("remove", "gone here"), laptop.act("remove", "edited there")
    laptop.act("edit", "edited here", priority=1)
    phone.todo("gone there").delete(), phone.todo("edited here").delete()
    phone.edit("edited there", priority=1)

    assert len(laptop.sync()["data"]["conflicts"]) == 2
    assert laptop.titles() == phone.titles() == ["edited here", "edited there"]


def test_undo_passes_over_sync_and_its_effect_travels(laptop, desktop, phone):
    laptop.add("Stays"), laptop.add("Call Mom")
    laptop.sync(), desktop.sync()
    laptop.act("remove", "Call Mom")
    phone.add("From the phone")
    laptop.sync(), desktop.sync()
    assert desktop.titles() == ["From the phone", "Stays"]
    laptop.say("undo")
    laptop.sync(), desktop.sync()
    assert laptop.titles() == desktop.titles() == ["Call Mom", "From the phone", "Stays"]


def test_a_subtask_waits_for_its_parent_and_rings_are_refused(laptop, phone):
    laptop.sync()
    phone.add("child", "RELATED-TO:parent")
    laptop.sync()
    phone.add("parent")
    laptop.sync()
    assert laptop.task("child").parent == laptop.task("parent").id

    phone.edit("parent", related_to="child")
    laptop.sync()
    assert laptop.task("parent").parent is None
    assert "RELATED-TO" not in phone.todo("parent").icalendar_component

    phone.todo("parent").delete()
    laptop.sync()
    assert [task["title"] for task in laptop.do("tasks.list").data["tasks"]] == ["child"]


def test_an_edit_made_while_a_request_is_out_is_not_lost(laptop, phone, server):
    laptop.add("Call Mom")
    laptop.sync()
    phone.edit("Call Mom", description="from the phone")
    edits = {
        "multiget": lambda: laptop.act("edit", "Call Mom", priority=1),
        "PRIORITY:1": lambda: phone.edit("Call Mom", location="home"),
        "LOCATION": lambda: laptop.act("edit", "Call Mom", when="Friday"),
    }

    def meddle(request, pass_on):
        if sign := next((sign for sign in edits if sign in request.body), None):
            edits.pop(sign)()
        return pass_on()

    server.meddle = meddle
    laptop.sync()
    assert not edits
    there = phone.todo("Call Mom").icalendar_component
    assert (there["DESCRIPTION"], there["PRIORITY"]) == ("from the phone", 1)
    assert (there["LOCATION"], there["DUE"].dt) == ("home", date(2027, 1, 15))


def test_dependencies_made_on_both_sides_and_a_deferral_travel(laptop, desktop, phone):
    for title in ("tile", "order", "level"):
        laptop.add(title)
    laptop.sync()
    desktop.sync()
    laptop.act("edit", "tile", after="order", gap="1 day", start="1 March", when="1 April 9am")
    laptop.act("edit", "tile", reminders=["1 day", "2 hours"], remind_every="15 minutes")
    desktop.act("edit", "tile", after="level")
    for device in (laptop, desktop, laptop):
        device.sync()
    for device in (laptop, desktop):
        tile = device.task("tile")
        assert tile.blockers == {device.task("order").uid: 1440, device.task("level").uid: 0}
        assert (tile.parent, tile.deferred, tile.notes) == (None, True, "")
        assert (tile.reminders, tile.remind_every) == ([1440, 120], 15)
    phone.edit(phone.todo("tile"), dtstart=datetime(2027, 3, 5, 9))
    laptop.sync()
    assert not laptop.task("tile").deferred
