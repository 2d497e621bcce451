import json
from datetime import date

import pytest

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import NeedsAnswer
from fairweather.core.replies import plain
from fairweather.core.storage.database import transaction
from fairweather.places.gazetteer import search
from fairweather.places.resolve import (
    default_place,
    home,
    home_or_none,
    resolve,
    resolve_home,
    rival_line,
)
from tests.support.loopback import QuietHandler, Server
from tests.support.needs import shared


@pytest.fixture
def ctx(user):
    with user.context() as context:
        yield context


@pytest.fixture
def geocoder(user):
    """Answers every lookup with what is put in its `reply`."""

    class Handler(QuietHandler):
        def respond(self):
            self.reply(200, json.dumps(server.reply).encode())

    with Server(Handler) as server:
        user.environ["FAIRWEATHER_OPEN_METEO_URL"] = server.url
        yield server


def recorded(name):
    return json.loads(shared(f"weather/recorded/open-meteo-geocoding/{name}.json").read_bytes())


def question_for(ctx, words, how=resolve):
    with pytest.raises(NeedsAnswer) as raised:
        how(ctx, words)
    return raised.value.question


@pytest.mark.parametrize("words", [None, "", "here", "Home"])
def test_no_words_mean_home(ctx, words):
    assert resolve(ctx, words).place.full_name == "London, England, United Kingdom"


def test_a_newcomer_is_asked_and_nothing_is_guessed(newcomer, standin):
    with newcomer.context() as ctx:
        assert home_or_none(ctx) is None
        assert question_for(ctx, None).text == "Where do you live?"
    assert standin.log == []


def test_a_known_place_needs_no_network_and_names_close_rivals(ctx, standin):
    assert rival_line(resolve(ctx, "Paris")) is None
    assert "Perth, Scotland" in plain([rival_line(resolve(ctx, "Perth"))])
    assert "Paris stands in for France" in plain([rival_line(resolve(ctx, "France"))])
    assert standin.log == []


def test_a_toss_up_is_asked_once(user, ctx):
    choices = question_for(ctx, "Springfield").choices
    (call,) = next(choice.calls for choice in choices if "Missouri" in choice.label)
    user.do(call.action, **call.args)
    assert resolve(ctx, "springfield").place.region == "Missouri"


@pytest.mark.parametrize(("typo", "meant"), [("Barcelna", "Barcelona"), ("Sidney", "Sydney")])
def test_a_typo_is_a_question(ctx, typo, meant):
    assert question_for(ctx, typo).choices[0].label.startswith(meant)


def test_private_places_are_asked_about_and_never_sent(ctx, standin):
    for words in ("the office", "my mum's"):
        assert question_for(ctx, words).blank_call.args == {"words": words}
    assert standin.log == []


def test_the_system_zone_casts_doubt_on_a_foreign_home(ctx):
    assert "Scotland" in question_for(ctx, "Perth", resolve_home).choices[0].label
    assert resolve_home(ctx, "Paris").place.country == "FR"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Hallstatt", "Hallstatt, Upper Austria, Austria"),
        ("Gibsland, LA", "Gibsland, Louisiana, United States"),
        ("gibsland louisiana", "Gibsland, Louisiana, United States"),
        ("01930", "Gloucester, Massachusetts, United States"),
        ("01930-1234", "Gloucester, Massachusetts, United States"),
        ("Gloucester 01930", "Gloucester, Massachusetts, United States"),
    ],
)
def test_villages_and_postcodes_are_looked_up_once(ctx, standin, words, name):
    assert resolve(ctx, words).place.full_name == name
    standin.scenario()
    assert resolve(ctx, words).place.full_name == name
    assert standin.log == []


def test_home_or_none_uses_only_earlier_lookups(user, ctx, standin):
    user.environ["FAIRWEATHER_PLACE"] = "Hallstatt"
    assert home_or_none(ctx) is None
    assert standin.log == []
    assert home(ctx) == home_or_none(ctx)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Hallstatt, Texas", "can't find a place called 'Hallstatt, Texas'"),
        ("Paris, Germany", "best known of that name is Paris, Île-de-France"),
        ("99999", "name of the town"),
        ("95, 10", "off the map"),
        ("Europe", "too large"),
        ("x" * 500, "120 letters"),
    ],
)
def test_errors_name_the_cause(ctx, words, cause):
    with pytest.raises(FairweatherError, match=cause):
        resolve(ctx, words)


def test_an_outage_is_not_reported_as_no_such_place(ctx, standin):
    standin.scenario(faults={"open-meteo": "503"})
    with pytest.raises(FairweatherError, match="geocoding failed with HTTP status 503"):
        resolve(ctx, "Gibsland")
    assert question_for(ctx, "Londn").text == "Did you mean London, England, United Kingdom?"


def test_the_demo_looks_nothing_up(user, standin):
    demo = Context(user.wiring._replace(demo=True), "terminal")
    with demo, pytest.raises(FairweatherError, match="demo"):
        resolve(demo, "Gibsland")
    assert standin.log == []


def test_a_postcode_goes_abroad_only_when_asked(user, ctx, geocoder):
    geocoder.reply = recorded("search_paris")
    assert question_for(ctx, "75001").text == "Did you mean Paris, Île-de-France, France?"
    paris = resolve(ctx, "75001, France").place
    assert (paris.latitude, paris.longitude, paris.timezone) == (48.853, 2.349, "Europe/Paris")
    user.environ["FAIRWEATHER_PLACE"] = "Lyon"
    assert resolve(ctx, "75001").place == paris


def test_recorded_replies_without_populations_or_results(ctx, geocoder):
    geocoder.reply = recorded("search_hollywood")
    assert resolve(ctx, "Голливуд, California").place.timezone == "America/Los_Angeles"
    geocoder.reply = recorded("search_no_match")
    with pytest.raises(FairweatherError, match="can't find"):
        resolve(ctx, "Xqzzy")


@pytest.mark.parametrize("reply", [[], {"results": [{"id": 1}]}, {"results": 7}])
def test_a_strange_reply_is_a_clear_error(ctx, geocoder, reply):
    geocoder.reply = reply
    with pytest.raises(FairweatherError, match="could not be read"):
        resolve(ctx, "Xqzzy")


def test_a_trip_replaces_home_on_its_days(ctx):
    with transaction(ctx.db):
        for town, first, last in (("Rome", 12, 16), ("Naples", 15, 15)):
            days = {"first_day": f"2027-01-{first}", "last_day": f"2027-01-{last}"}
            ctx.journal.insert("trips", {"place": search(town)[0].ref, **days})
    assert default_place(ctx).name == "Rome"
    names = [default_place(ctx, date(2027, 1, day)).name for day in (11, 15, 16, 17)]
    assert names == ["London", "Naples", "Rome", "London"]


def test_a_postcode_that_the_service_lacks_is_explained(ctx):
    with pytest.raises(FairweatherError, match="lacks many postcodes"):
        resolve(ctx, "LS6 2AB")
