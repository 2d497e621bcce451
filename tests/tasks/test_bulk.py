"""Changes that reach several tasks."""

import pytest

from tests.support.users import titles

WORK = {"project": "work"}


@pytest.fixture
def busy(user):
    user.do("tasks.add", title="report", project="work", when="every friday", tags=["laptop"])
    user.do("tasks.add", title="invoice", project="work", when="every monday", tags=["phone"])
    user.do("tasks.add", title="advert", project="work.hiring", tags=["laptop", "desk"])
    user.do("tasks.add", title="tiles", project="home.kitchen")
    return user


def everything(user):
    return user.do("tasks.list", where={"state": "any"}).data["tasks"]


@pytest.mark.parametrize(
    ("action", "change"),
    [
        ("complete", {}),
        ("remove", {}),
        ("skip", {}),
        ("edit", {"priority": 1}),
        ("edit", {"shift": "1 week"}),
    ],
)
def test_a_filter_shows_its_tasks_and_asks_and_one_undo_reverses_it(busy, action, change):
    before = everything(busy)
    asked = busy.call(f"tasks.{action}", where=WORK, **change)
    assert asked.status == 2
    assert "tasks in #work: 'report'" in asked.text
    assert "'invoice'" in asked.text
    assert everything(busy) == before
    busy.call(f"tasks.{action}", where=WORK, **change)
    assert {"report", "invoice"} <= set(titles(busy.say("yes"))) <= {"report", "invoice", "advert"}
    assert everything(busy) != before
    busy.say("undo")
    assert everything(busy) == before


def test_snoozing_or_reopening_a_filter_asks(busy):
    assert "Snooze 3 tasks" in busy.call("tasks.snooze", where=WORK).question.text
    busy.do("tasks.complete", which="t1 t3 t4")
    assert "Reopen 2 tasks" in busy.call("tasks.reopen", group="all").question.text


def test_a_filter_with_one_task_acts_unless_it_found_it_by_words(busy):
    assert titles(busy.do("tasks.edit", where={"project": "home"}, priority=2)) == ["tiles"]
    assert busy.call("tasks.remove", where={"words": "ile"}).status == 2


@pytest.mark.parametrize("tasks", [{"which": "1 2"}, {"in_project": "home"}, {"where": WORK}])
def test_a_title_goes_only_to_one_named_task(busy, tasks):
    before = everything(busy)
    assert "one task" in busy.call("tasks.edit", title="x", confirmed=True, **tasks).error
    assert everything(busy) == before


def test_postponing_leaves_undated_tasks_undated(busy):
    moved = busy.do("tasks.edit", where=WORK, shift="1 day", confirmed=True)
    assert titles(moved) == ["report", "invoice"]
    assert "1 task with no date" in moved.text
    assert "no date" in busy.call("tasks.edit", which="advert", shift="1 day").question.text
    assert titles(busy.do("tasks.list", view="undated")) == ["advert", "tiles"]
    busy.do("tasks.edit", where=WORK, shift="1 day", priority=1, confirmed=True)
    assert titles(busy.do("tasks.list", view="undated", priority=1)) == ["advert"]


def test_a_word_that_only_resembles_part_of_a_title_asks(user):
    user.do("tasks.add", title="plan the party")
    assert (
        user.call("tasks.remove", which="the plane").question.text
        == "Do you mean 'plan the party'?"
    )
    assert titles(user.do("tasks.complete", which="plans parties")) == ["plan the party"]


def projects(user):
    return {task["title"]: task["project"] for task in everything(user)}


def test_projects_and_tags_are_listed_with_their_open_tasks(busy):
    assert busy.say("show my projects").text.splitlines() == [
        *("#home  1 task", "#home.kitchen  1 task", "#work  3 tasks", "#work.hiring  1 task")
    ]
    busy.do("tasks.complete", which="advert")
    assert busy.say("list tags").data["tags"] == [
        *({"name": "laptop", "open": 1}, {"name": "phone", "open": 1})
    ]


def test_renaming_a_project_takes_its_sub_projects_and_finished_tasks(busy):
    busy.do("tasks.add", title="bench", project="workshop")
    busy.do("tasks.complete", which="advert")
    before = projects(busy)
    assert busy.say("rename project Work to job").text == "Project #work renamed to #job (3 tasks)."
    assert projects(busy) == before | {"report": "job", "invoice": "job", "advert": "job.hiring"}
    busy.say("undo")
    assert projects(busy) == before


@pytest.mark.parametrize(
    ("to", "verb", "project"),
    [
        ("#HOME.kitchen", "merged into", "home.kitchen.hiring"),
        ("Work", "renamed to", "Work.hiring"),
        ("work.old", "renamed to", "work.old.hiring"),
    ],
)
def test_a_new_name_may_be_taken_respelled_or_inside_the_old(busy, to, verb, project):
    assert verb in busy.do("tasks.rename_project", name="work", to=to).text
    assert projects(busy)["advert"] == project


def test_part_of_a_name_asks_before_renaming(busy):
    assert "no project #car" in busy.ask("rename project car to van").error
    assert busy.ask("rename project kitchen to diy").question.text == "Do you mean #home.kitchen?"
    assert busy.say("yes").data["tasks"][0]["project"] == "diy"


def test_merging_tags_leaves_no_duplicate(busy):
    merged = busy.say("rename tag laptop to desk")
    assert "merged into @desk" in merged.text
    assert [task["tags"] for task in merged.data["tasks"]] == [["desk"], ["desk"]]
