import pytest


def meanings(user):
    return {each["words"]: each["meaning"] for each in user.do("learned.list").data["learned"]}


def test_home_is_asked_for_once_and_remembered(newcomer):
    asked = newcomer.ask("will it rain tomorrow")
    assert (asked.status, asked.text) == (2, "Where do you live?")
    answered = newcomer.say("I live in Leeds")
    assert (answered.action, answered.data["place"]["name"]) == ("weather.get", "Leeds")
    assert newcomer.say("weather").data["place"]["name"] == "Leeds"


def test_a_setting_can_be_undone(newcomer):
    newcomer.say("I live in Leeds")
    newcomer.say("use fahrenheit")
    assert "°F" in newcomer.say("weather").text
    newcomer.say("undo")
    assert "°C" in newcomer.say("weather").text


def test_a_sentence_or_tool_cannot_change_an_address(user):
    reply = user.call("settings.set", name="open_meteo_url", value="http://127.0.0.1:1")
    assert "fairweather config set" in reply.error


def test_a_place_name_is_learned_listed_and_forgotten(user):
    user.do("learned.place", words="the office", place="Reading")
    assert user.do("weather.get", place="the office").data["place"]["name"] == "Reading"
    assert meanings(user)["office"].startswith("Reading")
    user.do("learned.forget", what="the office")
    assert meanings(user) == {}
    user.say("undo")
    assert "office" in meanings(user)


@pytest.mark.parametrize(("said", "shown"), [("28", "28°C"), ("86F", "30°C"), ("86", "30°C")])
def test_a_stated_limit(user, said, shown):
    user.do("learned.comfort", feeling="hot", degrees=said)
    assert meanings(user) == {"too hot": f"{shown} and above"}
    user.do("learned.forget", what="too hot")
    assert meanings(user) == {}


def test_too_hot_means_the_temperature_last_shown(user, standin):
    assert user.call("learned.comfort", feeling="hot").text == "What temperature is too hot?"
    standin.scenario(weather=[{"temperature": 27}])
    user.do("weather.get", when="tomorrow")
    user.do("learned.comfort", feeling="hot")
    assert meanings(user) == {"too hot": "27°C and above"}


def test_an_empty_value_goes_back_to_the_default_and_can_be_undone(user):
    user.say("use fahrenheit")
    user.do("settings.set", name="units", value="")
    assert "°C" in user.say("weather").text
    user.say("undo")
    assert "°F" in user.say("weather").text
