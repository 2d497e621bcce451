"""Official warnings: real messages, the three answers, and the watch. It is 13 January, 09:00."""

import json

import pytest

from fairweather.weather.alerts.cap import read_cap
from tests.support.needs import shared

LONDON, CHICAGO = [51.5, -0.1], [41.85, -87.65]


def alert(name, severity="Moderate", start="13T15:00", **more):
    period = {"from": f"2027-01-{start}Z", "to": "2027-01-14T21:00Z"}
    return {"id": name, "near": LONDON, "event": "Wind", "severity": severity, **period, **more}


def recorded(name, point):
    return read_cap(shared(f"weather/recorded/alerts/cap_{name}.xml").read_bytes(), point)


def test_real_messages_are_read():
    (irish,) = recorded("ireland_geocodes_only", (54.5, -5.5))
    assert (irish.event, irish.severity, irish.issuer) == ("Small Craft", "Moderate", "Met Éireann")
    assert irish.end - irish.start == 7 * 3600
    assert recorded("switzerland_status_test", (47, 8)) == []
    assert not any(each.event for each in recorded("kazakhstan_polygon", (0, 0)))
    assert all(each.replaces for each in recorded("dwd_update", (51, 10)))
    (macao,) = recorded("macao_three_languages", (22.16, 113.56))
    assert (macao.event, len(macao.replaces)) == ("", 1)  # an all-clear


@pytest.mark.parametrize("name", ["alerts_zone", "alerts_zone_second"])
def test_real_us_replies_are_read(user, replay, name):
    body = json.loads(shared(f"weather/recorded/nws/{name}.json").read_text("utf-8"))
    first = body["features"][0]["properties"]
    user.clock.set(first["sent"])
    user.environ["FAIRWEATHER_NWS_URL"] = replay.url
    replay.replies["/alerts/active"] = 200, body
    data = user.do("weather.alerts", place="Chicago").data
    assert data["status"] == "checked"
    assert first["event"] in [each["event"] for each in data["alerts"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_document_that_declares_entities_is_refused(encoding):
    text = '<!DOCTYPE alert [<!ENTITY a "b">]><alert><identifier>&a;</identifier></alert>'
    with pytest.raises(ValueError, match="doctype"):
        read_cap(text.encode(encoding), (0, 0))


def test_none_not_covered_and_failed_are_three_answers(user, standin):
    standin.scenario(faults={"nws": "500"})
    replies = [user.do("weather.alerts", place=name) for name in ("London", "Tokyo", "Chicago")]
    assert [each.data["status"] for each in replies] == ["checked", "not covered", "failed"]
    for reply, words in zip(replies, ("No official", "not covered", "could not"), strict=True):
        assert words in reply.text


@pytest.mark.parametrize(("place", "near"), [("London", LONDON), ("Chicago", CHICAGO)])
def test_only_what_stands_is_shown(user, standin, place, near):
    alerts = [
        alert("a"),
        alert("b", "Severe", type="Update", references=["a"]),
        alert("c", event="Fog"),
        alert("d", event="Fog", type="Cancel", references=["c"]),
        alert("e", event="Drill", status="Test"),
    ]
    standin.scenario(alerts=[each | {"near": near} for each in alerts])
    found = user.do("weather.alerts", place=place).data["alerts"]
    assert [(each["event"], each["severity"]) for each in found] == [("Wind", "Severe")]


def test_a_chain_is_told_once_and_again_if_it_worsens(life, standin):
    life.user.say("brief")
    assert not [entry for entry in standin.log if "alert" in entry["path"]]
    life.user.say("tell me about official warnings")
    told = []
    for each in (
        alert("a"),
        alert("b", type="Update", references=["a"]),
        alert("c", "Severe", type="Update", references=["b"]),
        alert("d", "Severe", type="Update", references=["c"]),
    ):
        standin.scenario(alerts=[each])
        told.append([text[:13] for _, text in life.through(1, minutes=30)])
    assert told == [["Official warn"], [], ["Worse warning"], []]


@pytest.mark.parametrize(
    ("severity", "start", "sent"),
    [("Severe", "14T03:00", 1), ("Severe", "14T12:00", 0), ("Moderate", "14T03:00", 0)],
)
def test_only_a_severe_one_in_the_night_passes_quiet_hours(
    life, standin, phone, severity, start, sent
):
    life.user.environ["FAIRWEATHER_NOTIFY"] = phone.url
    life.user.say("tell me about official warnings")
    life.at()
    standin.scenario(alerts=[alert("a", severity, start)])
    assert len(life.at("23:30")) == 1
    assert len(phone.texts) == sent
