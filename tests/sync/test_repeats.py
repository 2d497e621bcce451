from datetime import date

import pytest

TODAY, NEXT_WEEK = date(2027, 1, 13), date(2027, 1, 20)
NEXT_DATES = {"due": NEXT_WEEK, "dtstart": NEXT_WEEK}
DONE = ("STATUS:COMPLETED", "COMPLETED:20270113T090000Z")


def tick(phone):
    phone.todo("Bins").complete(phone.clock.instant)


def tick_and_start_another(phone):
    tick(phone)
    dates = (f"{name};VALUE=DATE:20270120" for name in ("DUE", "DTSTART"))
    phone.add("Bins", "RRULE:FREQ=WEEKLY", *dates)


def move_on(phone):
    phone.edit("Bins", **NEXT_DATES)


def move_on_and_leave_a_copy(phone):
    move_on(phone)
    phone.add("Bins", "DUE;VALUE=DATE:20270113", *DONE)


def list_the_occurrence(phone):
    todo = phone.todo("Bins")
    own = (f"UID:{todo.id}", "DTSTAMP:20270113T090000Z", "RECURRENCE-ID;VALUE=DATE:20270113")
    override = "\n".join(["BEGIN:VTODO", *own, *DONE, "END:VTODO", "END:VCALENDAR"])
    todo.data = todo.data.replace("END:VCALENDAR", override)
    todo.save()


def done_and_open(device):
    tasks = device.tasks()
    done = device.finished_dates() + [task.due.isoformat() for task in tasks if task.done]
    return done, [task.due for task in tasks if not task.done and task.repeat]


@pytest.fixture
def both(laptop, desktop):
    laptop.add("Bins", when="every Wednesday")
    assert laptop.task("Bins").due == TODAY
    laptop.sync(), desktop.sync()
    return laptop, desktop


@pytest.mark.parametrize(
    "finish", [tick, tick_and_start_another, move_on_and_leave_a_copy, list_the_occurrence]
)
def test_a_repeat_finished_on_the_phone_is_one_done_and_one_open(both, phone, finish):
    finish(phone)
    for device in both * 2:
        assert device.sync()["data"]["conflicts"] == []
        assert done_and_open(device) == (["2027-01-13"], [NEXT_WEEK])


@pytest.mark.parametrize("finish", [tick, move_on, list_the_occurrence])
def test_finished_everywhere_it_counts_once(both, new_device, phone, clock, finish):
    finish(phone)
    for device in both:
        device.act("complete", "Bins")
        clock.advance(hours=1)
    for device in both * 2:
        assert device.sync()["data"]["conflicts"] == []
        assert done_and_open(device) == (["2027-01-13"], [NEXT_WEEK])
    (newcomer := new_device("newcomer")).sync()
    assert done_and_open(newcomer)[1] == [NEXT_WEEK]


@pytest.mark.parametrize("mode", ["safe", "this_and_future"])
def test_the_caldav_library_finishes_a_timed_repeat(laptop, phone, clock, mode):
    laptop.sync()
    times = (f"{name}:20270113T080000Z" for name in ("DUE", "DTSTART"))
    phone.add("Bins", "RRULE:FREQ=WEEKLY;BYDAY=WE", *times)
    laptop.sync()
    phone.todo("Bins").complete(clock.instant, handle_rrule=True, rrule_mode=mode)
    laptop.sync()
    done, (following,) = done_and_open(laptop)
    assert ([day[:10] for day in done], following.date()) == (["2027-01-13"], NEXT_WEEK)


def test_finishing_and_undoing_reach_the_other_folder(both):
    laptop, desktop = both
    laptop.act("complete", "Bins")
    laptop.sync(), desktop.sync()
    assert done_and_open(desktop) == (["2027-01-13"], [NEXT_WEEK])
    laptop.say("undo")
    laptop.sync(), desktop.sync()
    assert done_and_open(desktop) == ([], [TODAY])


def test_a_tick_on_the_phone_starts_the_subtasks_afresh(laptop, phone):
    laptop.add("Rinse jars", parent=laptop.add("Bins", when="every Wednesday"))
    laptop.act("complete", "Rinse jars")
    laptop.sync()
    tick(phone)
    laptop.sync()
    assert not laptop.task("Rinse jars").done
    assert phone.todo("Rinse jars").icalendar_component["STATUS"] == "NEEDS-ACTION"


def test_an_occurrence_deleted_on_the_phone_is_skipped_and_not_finished(both, phone):
    phone.edit("Bins", exdate=[TODAY])
    for device in both * 2:
        assert device.sync()["data"]["conflicts"] == []
        with device.context() as ctx:
            closed = [*map(tuple, ctx.db.execute("SELECT due, skip_reason FROM occurrences"))]
        assert closed == [("2027-01-13", "deleted in another app")]
        assert device.task("Bins").due == NEXT_WEEK


@pytest.mark.parametrize("when", ["every day", "every Wednesday", "every! 1 day", "every! 7 days"])
@pytest.mark.parametrize("day", [date(2027, 1, 14), NEXT_WEEK])
def test_putting_it_off_is_not_finishing_it(laptop, phone, when, day):
    laptop.add("Bins", when=f"{when} starting today")
    assert laptop.task("Bins").due == TODAY
    laptop.sync()
    phone.edit("Bins", due=day, dtstart=day)
    laptop.sync()
    assert done_and_open(laptop) == ([], [day])


def test_several_occurrences_are_taken_back_everywhere(both):
    laptop, desktop = both
    for _ in range(12):
        laptop.act("complete", "Bins")
    laptop.sync(), desktop.sync()
    assert len(desktop.finished_dates()) == 12
    for _ in range(3):
        desktop.act("reopen", "Bins")
    desktop.sync(), laptop.sync()
    assert done_and_open(laptop) == done_and_open(desktop)
    assert len(laptop.finished_dates()) == 9


def test_dates_too_old_to_travel_are_not_taken_back(both, monkeypatch):
    monkeypatch.setattr("fairweather.sync.history.DATES_SENT", 2)
    laptop, desktop = both
    for device in (laptop, desktop, desktop, laptop, laptop):
        device.sync(), device.act("complete", "Bins"), device.sync()
    desktop.sync()
    assert len(laptop.finished_dates()) == 5
    assert laptop.finished_dates() == desktop.finished_dates()


def test_a_repeat_from_completion_counts_from_the_tick_and_not_the_sync(laptop, phone, clock):
    laptop.add("Bins", when="every! 10 days")
    laptop.sync()
    clock.set("2027-01-25T12:00")
    tick(phone)
    clock.set("2027-01-28T12:00")
    laptop.sync()
    assert laptop.task("Bins").due == date(2027, 2, 4)


def test_a_series_that_first_arrives_done_stays_done(laptop, phone):
    laptop.sync()
    phone.add("Bins", "RRULE:FREQ=WEEKLY", "DTSTART;VALUE=DATE:20270106", *DONE)
    laptop.sync()
    assert done_and_open(laptop) == (["2027-01-06"], [])
