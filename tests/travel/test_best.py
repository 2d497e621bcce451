import pytest

from fairweather.agent.loop import Agent
from fairweather.app import wire_demo
from fairweather.core.calls import Call
from fairweather.core.dispatch import look_up
from fairweather.core.shapes import check
from fairweather.places.memory import LAST_PLACES
from fairweather.places.place import Place
from fairweather.travel.manifest import Best
from fairweather.travel.memory import SUGGESTIONS
from fairweather.weather.memory import TEMPERATURES

THREE = ["Lisbon", "Rome", "Vienna"]


def best(user, places=THREE, **args):
    reply = user.do("travel.best", places=places, **args)
    check(Best, reply.data)
    return reply


def order(reply):
    return [entry["place"]["name"] for entry in reply.data["ranking"]]


def names(reply):
    return [activity["name"] for activity in reply.data["activities"]]


def test_a_region_is_ranked_from_one_request_and_then_from_the_cache(user, skies, standin):
    skies.over("Lisbon")
    skies.over("Rome", cloud=70)
    reply = best(user, ["Europe"])
    assert len(order(reply)) == 20
    assert order(reply)[:2] == ["Lisbon", "Rome"]
    assert reply.text.startswith("Best weather in Europe today: Lisbon, Portugal\n")
    assert reply.data["reason"] == (
        "Lisbon scores 100 out of 100 (ideal): 22°C, clear and dry, with 50% humidity and wind of"
        " 10 km/h. It beats Rome on sunshine."
    )
    assert [each["outdoor"] for each in reply.data["activities"]].count(True) == 4
    assert reply.data["ranking"][1]["figures"]["cloud"] == 70
    assert "Open-Meteo" in reply.text
    assert best(user, ["Europe"]).data == reply.data
    assert len(standin.log) == 1


def test_the_conversation_remembers_the_answer(user, skies):
    skies.over("Rome")
    reply, memory = best(user), user.agent.memory
    assert Place.from_ref(memory[LAST_PLACES][0]).name == "Rome"
    assert memory[TEMPERATURES] == [22, 22]
    assert memory[SUGGESTIONS] == [f"{name} (Rome)" for name in names(reply)]


def test_several_regions_have_one_winner_and_each_its_best(user, skies):
    skies.over("Miami", temperature=28)
    skies.over("Athens")
    reply = best(user, ["NorthAmerica", "Europe"], when="right now")
    assert len(order(reply)) == 40
    assert order(reply)[0] == "Athens"
    assert [each["place"]["name"] for each in reply.data["regions"]] == ["Miami", "Athens"]
    assert "Best in North America: Miami, Florida" in reply.text


def test_a_city_is_judged_on_its_own_daytime_and_now_on_the_present(user, skies):
    skies.over("Lima", "2027-01-13T14:00Z", "2027-01-13T23:00Z")  # 09:00 to 18:00 there
    skies.over("Rome", "2027-01-13T08:00Z", "2027-01-13T11:00Z")
    reply = best(user, ["Rome", "Lima"])
    assert (order(reply)[0], reply.data["ranking"][0]["score"]) == ("Lima", 100)
    assert order(best(user, ["Lima", "Rome"], when="right now"))[0] == "Rome"


def test_where_the_day_is_over_tomorrow_is_judged(user, skies):
    reply = best(user, ["Sydney", "Rome"], when="today")
    days = {entry["place"]["name"]: entry["days"] for entry in reply.data["ranking"]}
    assert days == {"Sydney": ["2027-01-14"], "Rome": ["2027-01-13"]}
    assert "The day is over in Sydney" in reply.text


@pytest.mark.parametrize(
    ("when", "in_sydney", "in_rome"),
    [("tomorrow", "2027-01-15", "2027-01-14"), ("Saturday", "2027-01-16", "2027-01-16")],
)
def test_dates_are_each_citys_own(user, skies, when, in_sydney, in_rome):
    user.clock.set("2027-01-13T20:00")  # Thursday morning in Sydney
    ranking = best(user, ["Sydney", "Rome"], when=when).data["ranking"]
    assert [entry["days"] for entry in ranking] == [[in_sydney], [in_rome]]


def test_only_the_days_and_hours_asked_for_count(user, skies):
    skies.over("Rome", "2027-01-16T00:00Z", "2027-01-18T00:00Z")
    skies.over("Vienna", "2027-01-14T15:00Z", "2027-01-14T23:00Z")
    weekend = best(user, when="this weekend")
    assert (order(weekend)[0], weekend.data["period"]) == ("Rome", "Sat 16 Jan to Sun 17 Jan")
    evening = best(user, when="tomorrow evening").data["ranking"][0]
    assert (evening["place"]["name"], evening["score"]) == ("Vienna", 100)


def test_days_past_the_forecast_are_left_out_with_a_word(user, skies):
    reply = best(user, when="25 January to 5 February")
    assert reply.data["ranking"][0]["days"][0] == "2027-01-25"
    assert reply.data["skipped"] == []
    assert "later days are left out" in reply.text


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"when": "in May", "prefer": "calmest"}, "has no wind"),
        ({"within": "a stone's throw"}, "as a distance"),
        ({"within": "40 hours drive"}, "24 hours"),
        ({"rows": 0}, "can't show 0"),
        ({"places": ["Spain"], "without": ["Spain"]}, "nowhere left"),
        ({"when": "yesterday"}, "in the past"),
        ({"when": "whenever"}, "can't read 'whenever'"),
        ({"prefer": "cheap"}, "can't rank by 'cheap'"),
        ({"count": -1}, "can't list -1"),
        ({"places": ["the Andes"]}, "no list of cities for 'the Andes'. I can rank"),
        ({"places": ["central Africa"]}, "no list of cities"),
        ({"places": ["Rome"] * 61}, "60 places at most"),
    ],
)
def test_bad_requests_name_their_cause_and_fetch_nothing(user, standin, args, cause):
    reply = user.call("travel.best", **args)
    assert cause in reply.error
    assert standin.log == []


def test_a_typo_gets_a_suggestion(user):
    assert "Lisbon" in user.call("travel.best", places=["Lisbom", "Rome"]).question.text


@pytest.mark.parametrize("gap", ["temperature", "humidity", "cloud", "rain", "wind"])
def test_a_city_with_missing_data_is_skipped_and_named(user, skies, gap):
    skies.over("Rome", **{gap: None})
    reply = best(user)
    assert "Rome" not in order(reply)
    assert [place["name"] for place in reply.data["skipped"]] == ["Rome"]
    assert "Skipped, for want of weather data: Rome." in reply.text


def test_when_even_the_best_is_poor_it_says_so_and_stays_indoors(user, skies):
    reply = best(user)
    assert reply.data["poor"]
    assert "Even the best is poor." in reply.text
    assert [each["outdoor"] for each in reply.data["activities"]] == [False] * 5


def test_a_tie_goes_to_the_middle_of_the_ideal(user, skies):
    skies.over("Lisbon", temperature=20)
    skies.over("Rome", temperature=22.5)
    reply = best(user)
    assert [entry["score"] for entry in reply.data["ranking"][:2]] == [100, 100]
    assert order(reply)[0] == "Rome"


@pytest.mark.parametrize(
    ("prefer", "winner"),
    [
        ("", "Rome"),
        ("nice weather", "Rome"),
        ("beach", "Lisbon"),
        ("warm for the beach", "Lisbon"),
        ("cool", "Vienna"),
        ("snow", "Munich"),
        ("between 10 and 15", "Vienna"),
        ("-5 to 0", "Munich"),
        ("over 25 and sunny", "Lisbon"),
        ("warm and sunny", "Rome"),
        ("over 40", "Madrid"),
    ],
)
def test_preferences(user, skies, prefer, winner):
    skies.over("Lisbon", temperature=29)
    skies.over("Rome")
    skies.over("Vienna", temperature=13)
    skies.over("Munich", temperature=-3, rain=0.4, cloud=100, humidity=90)
    skies.over("Madrid", temperature=42, humidity=15)
    assert order(best(user, [*THREE, "Munich", "Madrid"], prefer=prefer))[0] == winner


@pytest.mark.parametrize(
    ("prefer", "winner", "reason"),
    [
        ("warmer", "Madrid", "Madrid is the warmest: 39°C"),
        ("coldest", "Vienna", "Vienna is the coldest: -9°C"),
        ("sunniest", "Vienna", "Vienna is the sunniest"),
        ("driest", "Rome", "Rome ties for driest, and has the best score"),
        ("wettest", "Lisbon", "Lisbon is the wettest"),
        ("warmest and sunniest", "Rome", "Rome scores 100"),
    ],
)
def test_a_superlative_goes_by_its_own_figure(user, skies, prefer, winner, reason):
    skies.over("Madrid", temperature=39)
    skies.over("Vienna", temperature=-9, cloud=0)
    skies.over("Rome")
    reply = best(user, [*THREE, "Madrid"], prefer=prefer)
    assert order(reply)[0] == winner
    assert reply.data["reason"].startswith(reason)
    assert "Even the best" not in reply.text


def test_a_part_of_the_world_needs_no_model(user, skies):
    skies.over("Split", temperature=27)
    reply = best(user, ["Balkans"], prefer="beach")  # not the province in Turkmenistan
    assert reply.text.startswith("Best beach weather in the Balkans today: Split, Croatia")
    assert "Belgrade" not in order(reply)


@pytest.mark.parametrize("name", ["the United Kingdom", "the Netherlands", "Italy"])
def test_a_country_is_named_as_people_say_it(user, skies, name):
    assert best(user, [name], count=0).text.startswith(f"Best weather in {name} today")


def test_every_row_names_its_country(user, skies):
    skies.over("Vienna", "2027-01-16T12:00Z", "2027-01-16T14:00Z", temperature=-12)
    places = ["Punta Cana", "Ras Al Khaimah", "Edinburgh", "Macau", "Vienna"]
    text = best(user, places, when="this weekend").text
    for name in (
        "Punta Cana, DO ",
        "Ras Al Khaimah, UAE ",
        "Edinburgh, UK ",
        "Macau  ",
        "Rain/day",
    ):
        assert name in text


def test_a_range_is_read_and_shown_in_the_users_units(user, skies):
    user.environ["FAIRWEATHER_UNITS"] = "imperial"
    skies.over("Rome")
    skies.over("Vienna", temperature=13)
    reply = best(user, prefer="between 50 and 60")
    assert "Vienna scores 100 out of 100 (ideal): 55°F" in reply.text
    assert reply.data["ranking"][0]["figures"]["temperature"] == 13


def test_it_says_when_nowhere_has_what_was_asked_for(user, skies):
    skies.over("Rome")
    assert "this comes nearest" in best(user, prefer="over 25").text
    assert "this comes nearest" not in best(user, prefer="over 20").text


def test_beach_weather_is_sought_on_the_coast(user, skies):
    skies.over("Madrid", temperature=28)
    skies.over("Barcelona", temperature=26)
    europe = best(user, ["Europe"], prefer="beach")
    spain = best(user, ["Spain"], prefer="beach")
    assert "Madrid" not in order(europe) + order(spain)
    assert "Málaga" in order(spain)
    assert "beach" in names(europe)[0].lower()
    assert "some may be inland" in best(user, ["Austria"], prefer="beach").text


def test_learned_limits_count_unless_the_request_overrides_them(user, skies):
    skies.over("Rome", temperature=25)
    skies.over("Vienna", temperature=16)
    assert order(best(user))[0] == "Rome"
    user.do("learned.comfort", feeling="hot")
    reply = best(user)
    assert order(reply)[0] == "Vienna"
    assert reply.data["ranking"][1]["held_back_by"] == "too hot for you (25°C)"
    assert best(user, prefer="between 24 and 28").data["ranking"][0]["score"] == 100


def test_any_number_of_activities_is_never_padded_and_an_offset_gives_fresh_ones(user, skies):
    skies.over("Rome")
    assert len(names(best(user, count=8))) == 8
    assert names(best(user, count=0)) == []
    everything = best(user, count=99)
    assert 12 <= len(set(names(everything))) == len(names(everything)) < 30
    assert "You asked for 99" in everything.text
    assert not set(names(best(user))) & set(names(best(user, offset=5)))


def test_tables_fit_eighty_columns(user, skies):
    skies.over("Santa Cruz de Tenerife", temperature=-25, rain=15, wind=120)
    skies.over("Vienna", cloud=70)
    reply = best(user, ["Santa Cruz de Tenerife", "Punta Cana", "Vienna"], when="next week")
    assert max(len(row) for row in reply.text.splitlines() if row.startswith(" ")) <= 80


@pytest.mark.parametrize("provider", ["met", "openweathermap"])
def test_the_providers_agree(user, skies, provider):
    skies.over("Vienna")
    skies.over("Rome", temperature=15)
    first = best(user, when="tomorrow")
    user.environ |= {"FAIRWEATHER_PROVIDER": provider, "OPENWEATHERMAP_API_KEY": "good-key"}
    second = best(user, when="tomorrow")
    assert first.data["sources"] != second.data["sources"]
    for one, other in zip(first.data["ranking"], second.data["ranking"], strict=True):
        assert (one["place"], one["score"]) == (
            other["place"],
            pytest.approx(other["score"], abs=1),
        )


def test_pinning_resolves_cities_and_leaves_dates_as_words(user):
    with user.context() as ctx:
        pinned = look_up(
            ctx, Call("travel.best", {"places": ["MiddleEast", "Rome"], "when": "today"})
        )
        assert look_up(ctx, pinned) == pinned
    region, rome = pinned.args["places"]
    assert (region, pinned.args["when"]) == ("the Middle East", "today")
    assert Place.from_ref(rome).country == "IT"


def test_the_demo_uses_no_network(user, standin):
    with wire_demo(user.environ, user.clock) as wiring:
        ranked = Agent(wiring).run(Call("travel.best", {"places": ["Leeds", "York"]}))
        sights = Agent(wiring).run(Call("travel.sights", {"place": "Kyoto"}))
    assert "simulated" in ranked.text
    assert "The demo does not read Wikivoyage" in ranked.text
    assert len(names(sights)) == 5
    assert standin.log == []
