import ast
import logging
from pathlib import Path

import pytest

from fairweather import extras
from tests.support.needs import shared
from tests.support.services import KEY, extras_settings, serving

REQUESTS = ["look up the film Rain Stops Play", "show me the headlines", "tell me a joke"]


@pytest.fixture
def service(user):
    with serving() as server:
        user.environ |= extras_settings(server)
        yield server


def test_they_use_only_the_public_module():
    trees = [ast.parse(path.read_text()) for path in Path(extras.__file__).parent.glob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {name for name in modules if name.startswith("fairweather")} == {"fairweather.plugin"}


def test_a_recorded_film(user, service):
    recorded = shared("weather/recorded/omdb")
    service.answer = lambda _: (200, (recorded / "title_star_wars.json").read_text())
    reply = user.say("who directed Star Wars?")
    assert (reply.data["director"], reply.data["rating"]) == ("George Lucas", 8.7)
    assert service.log[0].query == {"t": "Star Wars", "apikey": KEY}
    service.answer = lambda _: (200, (recorded / "error_not_found.json").read_text())
    assert user.ask("look up the movie Zzz").error == "OMDb has no film called 'Zzz'."


def test_gaps_in_a_film_stay_gaps_and_it_is_fetched_once(user, service):
    reply = user.say(REQUESTS[0])
    assert reply.data["director"] is None
    assert reply.text.splitlines()[:2] == ["Rain Stops Play (1999)", "7.5/10 on IMDb"]
    assert user.say(REQUESTS[0]).data == reply.data
    assert len(service.log) == 1


@pytest.mark.parametrize(("ending", "years"), [("1999", [None, "1999"]), ("(1999)", ["1999"])])
def test_a_closing_year_may_be_the_title_s_or_the_release_s(user, service, ending, years):
    assert user.say(f"{REQUESTS[0]} {ending}").data["title"] == "Rain Stops Play"
    assert [request.query.get("y") for request in service.log] == years


def test_a_title_stays_one_parameter(user, service):
    user.call("films.find", title="Tom & Jerry&apikey=x")
    assert service.log[0].query == {"t": "Tom & Jerry&apikey=x", "apikey": KEY}


def test_headlines_leave_out_withdrawn_articles_and_terminal_codes(user, service):
    reply = user.say("what's the news")
    assert reply.text.splitlines()[:2] == ["Bridge opens (Gazette)", "Tide[2J turns"]
    assert len(reply.data["headlines"]) == 2


@pytest.mark.parametrize(
    ("text", "path", "query"),
    [
        ("show me the headlines", "/v2/top-headlines", {"country": "us"}),
        ("tech headlines", "/v2/top-headlines", {"category": "technology"}),
        ("news about the Olympics", "/v2/everything", {"q": "the Olympics"}),
    ],
)
def test_a_topic_is_a_section_or_a_search(user, service, text, path, query):
    user.say(text)
    assert service.log[0].path == path
    assert query.items() <= service.log[0].query.items()


def test_headlines_on_a_schedule(user):
    [watch] = user.say("send me the headlines at 8 on weekdays").data["watches"]
    assert (watch["action"], watch["next_run"][:16]) == ("news.headlines", "2027-01-14T08:00")


def test_a_joke(user, service):
    assert user.say("Tell me a joke!").text.splitlines()[1] == "It felt under the weather."


@pytest.mark.parametrize(
    "text", ["add watch the film Alien", "remind me to tell a joke", "add read the headlines"]
)
def test_their_phrases_take_no_tasks(user, text):
    assert user.say(text).action == "tasks.add"


def test_a_remark_about_a_film_is_not_sent_away(user, service):
    user.ask("the film starts at 8 tonight")
    assert not service.log


@pytest.mark.parametrize(
    ("text", "where"), [(REQUESTS[0], "omdbapi.com/apikey"), (REQUESTS[1], "newsapi.org/register")]
)
def test_a_missing_key_says_where_to_get_one(user, text, where):
    assert where in user.ask(text).error


@pytest.mark.parametrize("text", REQUESTS)
@pytest.mark.parametrize(
    "answer", [(401, {"Error": KEY}), (200, "<html>"), (200, [KEY]), (200, {"Error": KEY})]
)
def test_a_bad_reply_is_a_plain_error_without_the_key(user, service, caplog, text, answer):
    caplog.set_level(logging.INFO)
    service.answer = lambda _: answer
    reply = user.ask(text)
    assert reply.error.startswith(("OMDb ", "NewsAPI ", "icanhazdadjoke "))
    assert KEY not in reply.text + caplog.text


def test_a_country_with_no_headlines_is_explained(user, service):
    user.environ["FAIRWEATHER_NEWS_COUNTRY"] = "gb"
    service.answer = lambda _: (200, '{"status": "ok", "articles": []}')
    assert "only for 'us'" in user.say("show me the headlines").text
