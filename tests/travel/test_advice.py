import pytest

from fairweather.agent.loop import Agent
from fairweather.core.calls import Call
from fairweather.core.errors import ServiceError
from fairweather.core.shapes import check
from fairweather.travel.manifest import Best

SILENT = ServiceError("Your model", "did not answer in time")
ROME = {"city": "Rome", "reason": "More ruins."}
FORUM = {"activities": [{"name": "Walk the \x1b[2JForum", "outdoor": True}] * 2}


class ScriptedAdvisor:
    def __init__(self, user, *answers):
        self.answers, self.asked = list(answers), []
        user.wiring = user.wiring._replace(advisor=lambda ctx: self)
        user.agent = Agent(user.wiring)

    def advise(self, instructions, facts, shape):
        self.asked.append(facts)
        answer = self.answers.pop(0)
        if isinstance(answer, Exception):
            raise answer
        check(shape, answer)
        return answer


@pytest.fixture
def best(user, skies):
    skies.over("Lisbon")
    skies.over("Rome", cloud=40)
    return lambda **args: user.do("travel.best", places=["Lisbon", "Rome", "Vienna"], **args)


def test_the_model_chooses_from_real_figures_and_is_labelled(user, best):
    model = ScriptedAdvisor(user, ROME, FORUM)
    reply = best(wishes="I like ruins")
    check(Best, reply.data)
    offered = model.asked[0]["candidates"]
    assert [(each["city"][:4], each["cloud"]) for each in offered] == [("Lisb", 10), ("Rome", 40)]
    assert model.asked[0]["wishes"] == "I like ruins"
    assert reply.data["ranking"][0]["place"]["name"] == "Lisbon"
    assert reply.data["place"]["name"] == "Rome"
    assert "Your model's choice: Rome, Italy. More ruins." in reply.text
    assert "Things to do in Rome (your model's suggestions, not checked)" in reply.text
    assert [(each["name"], each["source"]) for each in reply.data["activities"]] == [
        ("Walk the [2JForum", "model")
    ]


@pytest.mark.parametrize(
    ("answer", "note"),
    [
        ({"city": "Vienna", "reason": "It is 30°C."}, "must be one of"),
        (SILENT, "did not answer in time"),
    ],
)
def test_after_one_failure_the_answer_is_the_built_in_one(user, best, answer, note):
    built_in = best().data
    model = ScriptedAdvisor(user, answer)
    reply = best()
    assert reply.data | {"notes": []} == built_in
    assert note in reply.text
    assert len(model.asked) == 1


def test_a_failed_model_is_not_asked_again_by_a_later_step(user, best):
    model = ScriptedAdvisor(user, SILENT)
    call = Call("travel.best", {"places": ["Lisbon", "Rome"]})
    assert user.agent.run(call, call).ok
    assert len(model.asked) == 1


@pytest.mark.parametrize("answer", [SILENT, {"activities": []}])
def test_failed_suggestions_fall_back_on_the_bundle(user, best, answer):
    ScriptedAdvisor(user, ROME, answer)
    reply = best()
    assert reply.data["model_choice"]["place"]["name"] == "Rome"
    assert [each["source"] for each in reply.data["activities"]] == ["bundled"] * 5
    assert "The rest is the built-in one." in reply.text


def test_the_model_lists_a_regions_cities_and_each_is_checked(user, skies):
    skies.over("Split")
    listed = [("Split", "HR"), ("Belgrade", "rs"), ("Atlantis", "GR"), ("Sarajevo", "JP")]
    cities = {"cities": [{"name": name, "country_code": code} for name, code in listed]}
    ScriptedAdvisor(user, cities)
    reply = user.do("travel.best", places=["the Balkans"], count=0)
    assert [each["place"]["name"] for each in reply.data["ranking"]] == ["Split", "Belgrade"]
    assert reply.text.startswith("Best weather in the Balkans today: Split, Croatia")
    assert "Your model listed the cities of the Balkans." in reply.text


def test_a_bundled_part_stands_in_when_the_model_fails(user, skies):
    ScriptedAdvisor(user, SILENT)
    reply = user.do("travel.best", places=["the Balkans"], count=0)
    assert len(reply.data["ranking"]) == 17
    assert "did not answer in time. The cities are from my own list." in reply.text


def test_an_unknown_region_gets_help_without_a_model_or_when_it_fails(user):
    assert "With a language model set" in user.call("travel.best", places=["the Andes"]).error
    ScriptedAdvisor(user, SILENT)
    error = user.call("travel.best", places=["the Andes"]).error
    assert "a country or a state" in error
    assert "did not answer in time" in error


def test_wishes_are_not_silently_dropped_without_a_model(best):
    assert "Weighing 'good food' takes a language model" in best(wishes="good food").text


def test_a_region_that_falls_back_to_one_town_says_that_the_model_failed(user):
    ScriptedAdvisor(user, SILENT)
    assert "did not answer in time" in user.do("travel.best", places=["Patagonia"]).text
