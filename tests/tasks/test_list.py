"""Adding, viewing and choosing tasks."""

import pytest

from tests.support.users import titles


def add(user, *names, **details):
    for name in names:
        user.do("tasks.add", title=name, **details)


def test_the_basic_exchange_survives_a_restart(fw):
    first = fw(input="add Buy groceries\nadd Call Mom\nview\ncomplete 1\nview\n")
    assert first.stdout.splitlines() == [
        "Task 'Buy groceries' added.",
        "Task 'Call Mom' added.",
        "1. [ ] Buy groceries",
        "2. [ ] Call Mom",
        "Task 'Buy groceries' completed.",
        "1. [DONE] Buy groceries",
        "2. [ ] Call Mom",
    ]
    second = fw(input="add Write blog post\nremove 2\nview\n")
    assert second.stdout.splitlines()[-2:] == ["1. [DONE] Buy groceries", "2. [ ] Write blog post"]


def test_order_is_due_then_priority_then_age(user):
    add(user, "old", "new")
    add(user, "urgent", priority=1)
    add(user, "all day", when="tomorrow")
    add(user, "evening", when="tomorrow 6pm")
    add(user, "zoned", when="tomorrow 9am New York time")
    add(user, "noon", when="tomorrow noon")
    assert titles(user.do("tasks.list")) == [
        *("noon", "zoned", "evening", "all day", "urgent", "old", "new")
    ]


def test_twenty_at_a_time_with_the_total(user):
    add(user, *(f"job {n}" for n in range(1, 26)))
    page = user.say("view")
    assert (len(page.data["tasks"]), page.data["total"]) == (20, 25)
    assert "Showing 20 of 25" in page.text
    assert user.do("tasks.list", offset=20).text.startswith("21. [ ] job 21")
    assert titles(user.say("complete 2 22")) == ["job 2", "job 22"]
    assert len(user.say("view all").data["tasks"]) == 25


def test_finished_tasks_leave_the_view_the_next_day(user):
    add(user, "a", "b")
    user.say("complete 1")
    user.clock.advance(days=1)
    assert titles(user.say("view")) == ["b"]
    assert titles(user.do("tasks.list", view="done")) == ["a"]
    assert titles(user.do("tasks.list", view="done", when="today")) == []


def test_views(user):
    add(user, "late", when="today", project="Work")
    user.clock.advance(days=1)
    add(user, "now", when="today", tags=["phone"])
    add(user, "sunday", when="sunday 11pm", project="work")
    add(user, "later", when="25 January")
    add(user, "whenever")
    assert titles(user.do("tasks.list", view="overdue")) == ["late"]
    assert titles(user.do("tasks.list", view="today")) == ["late", "now"]
    assert titles(user.do("tasks.list", when="this week")) == ["late", "now", "sunday"]
    assert titles(user.do("tasks.list", when="sunday")) == ["sunday"]
    assert titles(user.do("tasks.list", project="WORK")) == ["late", "sunday"]
    assert titles(user.do("tasks.list", tag="Phone")) == ["now"]
    assert titles(user.do("tasks.list", view="undated")) == ["whenever"]
    assert "#Work" in user.do("tasks.list", project="wrok").text


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("cafe", ["Book the Café"]),
        ("inv", ["send invoice"]),
        ("voice", ["send invoice"]),
        ("ledger", ["send invoice"]),
        ("牛乳", ["明日牛乳を買う"]),
        ('" OR *', []),
        ("%", []),
    ],
)
def test_search(user, words, found):
    add(user, "Book the Café", "明日牛乳を買う")
    add(user, "send invoice", notes="see the ledger")
    assert titles(user.do("tasks.list", search=words)) == found


def test_a_day_is_overdue_only_once_it_has_ended_in_any_zone(user):
    add(user, "report", when="today")
    user.clock.set("2027-01-13T23:59")
    assert titles(user.do("tasks.list", view="overdue")) == []
    user.clock.zone = type(user.clock.zone)("America/Los_Angeles")
    user.clock.set("2027-01-13T23:59")
    assert user.do("tasks.list").data["tasks"][0]["due"] == "2027-01-13"
    assert titles(user.do("tasks.list", view="overdue")) == []
    user.clock.advance(minutes=2)
    assert titles(user.do("tasks.list", view="overdue")) == ["report"]


def test_a_number_means_the_row_last_shown(user):
    add(user, "a", "b", "c")
    user.say("view")
    add(user, "jumps the queue", when="today")
    assert titles(user.say("remove 1")) == ["a"]
    assert titles(user.say("complete 2")) == ["b"]
    assert "has been removed" in user.ask("remove 1").error
    assert "had 3 rows" in user.ask("complete 4").error


def test_a_number_used_before_any_view_keeps_its_task(user):
    add(user, "a", "b")
    assert titles(user.say("remove 1")) == ["a"]
    assert not user.ask("remove 1").ok
    add(user, "c")
    assert titles(user.say("complete 2 3")) == ["b", "c"]


@pytest.mark.parametrize(
    ("which", "chosen"),
    [
        ("1 2 3", "abc"),
        ("2-4", "bcd"),
        ("1, 3 and 4", "acd"),
        ("the second one", "b"),
        ("the last two", "cd"),
        ("t3 t1", "ca"),
        ("number two", "b"),
    ],
)
def test_ways_to_name_rows(user, which, chosen):
    add(user, *"abcd")
    assert titles(user.do("tasks.remove", which=which)) == list(chosen)


def test_one_bad_number_changes_nothing(user):
    add(user, "a", "b")
    assert user.call("tasks.complete", which="1-999999999").status == 1
    assert not any(task["done"] for task in user.say("view").data["tasks"])


def test_title_words_choose_or_ask(user):
    add(user, "Call Mom", "Call the bank", "Buy carrots")
    assert titles(user.do("tasks.complete", which="called the bank")) == ["Call the bank"]
    assert "Do you mean 'Buy carrots'?" in user.call("tasks.remove", which="the car").text
    assert "Do you mean 'Buy carrots'?" in user.call("tasks.remove", which="carots").text
    add(user, "Call Sam")
    asked = user.call("tasks.complete", which="call")
    assert (asked.status, len(asked.question.choices)) == (2, 2)
    assert titles(user.say("2")) == ["Call Sam"]


def test_removing_many_asks_and_holds_to_the_tasks_it_named(user, fw):
    add(user, "a", "b")
    assert user.call("tasks.remove", group="all").status == 2
    fw("add", "from elsewhere")
    assert titles(user.say("yes")) == ["a", "b"]
    assert titles(user.say("view")) == ["from elsewhere"]


@pytest.mark.parametrize("interruption", ["time", "request", "no"])
def test_a_question_lapses(user, interruption):
    add(user, "a", "b")
    user.call("tasks.remove", group="all")
    if interruption == "time":
        user.clock.advance(minutes=11)
    else:
        user.say("view" if interruption == "request" else "no")
    user.ask("yes")
    assert titles(user.say("view")) == ["a", "b"]


def test_ids_are_never_used_again(user):
    add(user, "a")
    user.say("undo")
    assert user.do("tasks.add", title="b").data["tasks"][0]["id"] == "t2"


def test_subtasks_follow_their_task(user):
    add(user, "trip", project="travel")
    add(user, "other")
    child = user.do("tasks.add", title="pack", under="trip").data["tasks"][0]
    assert (child["parent"], child["project"]) == ("t1", "travel")
    assert user.say("view").text.splitlines()[1].startswith("2.   [ ] pack")
    assert "itself" in user.call("tasks.edit", ids=["t1"], parent="t3").error
    user.say("complete 1")
    assert [task["done"] for task in user.say("view").data["tasks"]] == [True, True, False]
    assert titles(user.say("remove 1")) == ["trip", "pack"]


def test_the_next_page_is_what_has_not_been_shown_even_if_the_list_has_changed(user):
    add(user, *(f"chore {number}" for number in range(1, 24)))
    user.say("view")
    user.say("remove 1 2")
    add(user, "urgent", priority=1)
    assert user.do("tasks.list", offset=20).text.splitlines() == [
        *("21. [ ] urgent  p1", "22. [ ] chore 21", "23. [ ] chore 22", "24. [ ] chore 23")
    ]


@pytest.mark.parametrize("title", ["ありがとう", "купить чай", "καφές", "🎉", "C# book", "Café"])
def test_a_title_in_any_script_names_its_task(user, title):
    add(user, "C++ book", title)
    assert titles(user.do("tasks.complete", which=title)) == [title]


@pytest.mark.parametrize(("title", "words"), [("read 1984", "1984"), ("牛乳を買う", "買う")])
def test_a_number_that_is_no_row_or_a_part_of_a_word_is_offered(user, title, words):
    add(user, "other", title)
    assert user.call("tasks.complete", which=words).status == 2
    assert titles(user.say("yes")) == [title]


def test_a_project_narrows_a_title(user):
    add(user, "milk", project="work")
    add(user, "eggs", project="shopping")
    missing = user.call("tasks.remove", which="milk", in_project="shopping")
    assert missing.text == "No task in #shopping matches 'milk'."
    add(user, "oat milk", project="shopping")
    assert titles(user.do("tasks.remove", which="milk", in_project="shopping")) == ["oat milk"]


def test_labels_ignore_case_in_any_script(user):
    add(user, "a", project="Работа", tags=["Été"])
    add(user, "b", project="работа.отчёт", tags=["été"])
    assert user.do("tasks.add", title="c", project="работа").data["tasks"][0]["project"] == "Работа"
    assert titles(user.do("tasks.list", project="РАБОТА")) == ["a", "b", "c"]
    assert titles(user.do("tasks.list", tag="ÉTÉ")) == ["a", "b"]


@pytest.mark.parametrize(
    ("words", "found"), [("καφες", "Καφές"), ("ЧАЙ", "Иванчай"), ("c++", "C++ book")]
)
def test_search_inside_words_ignores_case_and_accents_but_not_signs(user, words, found):
    add(user, "Καφές", "Иванчай", "C++ book", "C# book", "cups")
    assert titles(user.do("tasks.list", search=words)) == [found]


def test_an_empty_project_names_those_with_open_tasks(user):
    for project in ("work", "Home", "old", "home", "art"):
        add(user, "a", project=project)
    user.do("tasks.complete", ids=["t3"])
    assert user.do("tasks.list", project="x").text.endswith("projects: #art, #Home and #work.")


def test_a_final_a_tells_titles_apart(user):
    add(user, "vitamin A", "vitamin D")
    assert user.call("tasks.complete", which="vitamin").status == 2
    assert titles(user.do("tasks.complete", which="the vitamin a")) == ["vitamin A"]
