import logging
import queue

import pytest

from fairweather import app
from fairweather.core import notices
from fairweather.notices import heartbeat
from fairweather.notices.delivery import send_test
from fairweather.runner.passes import Runner, running_in_background
from tests.planner.skies import MILD, add, rain
from tests.support.users import User

HOSTILE = "<b>x</b> & *y* \\n :smile: $(id) {0}"


@pytest.fixture
def life(life, phone):
    life.user.environ["FAIRWEATHER_NOTIFY"] = phone.url
    return life


def post(life, *texts):
    with life.user.context("runner") as ctx:
        for text in texts:
            notices.post(ctx, text, text)


def test_text_arrives_as_it_is_and_once(life, phone):
    post(life, HOSTILE + "\x1b\u202e")
    assert life.at() == [HOSTILE]
    life.at("10:00")
    assert phone.texts == [HOSTILE]


def test_text_is_escaped_for_a_service_that_reads_html(life, phone):
    life.user.environ["FAIRWEATHER_NOTIFY"] += "?format=html"
    post(life, "<b>x</b>")
    life.at()
    assert phone.texts == ["&lt;b&gt;x&lt;/b&gt;"]


def test_a_report_loses_its_chart_on_the_way_to_a_phone(life, phone):
    life.watch("weather.get", when="every hour")
    assert "█" in life.at()[0]
    assert "London" in phone.texts[0]
    assert not set("█━") & set(phone.texts[0])


def test_a_failed_send_is_retried_with_back_off_and_no_other_channel_repeats(life, phone, caplog):
    caplog.set_level(logging.DEBUG)
    tries = []
    phone.refuses = lambda message: message.get("sick") and not tries.append(1)
    life.user.environ["FAIRWEATHER_NOTIFY"] += f" {phone.url}?:sick=yes"
    post(life, "hello")
    life.through(30, minutes=1)
    assert phone.texts == ["hello"]
    assert 4 <= len(tries) <= 7
    phone.refuses = lambda message: False
    life.through(4, minutes=10)
    assert phone.texts == ["hello", "hello"]
    stored = b"".join(f.read_bytes() for f in life.user.wiring.folders.data.glob("*.db*"))
    assert "s3cret" not in caplog.text
    assert b"s3cret" not in stored


def test_a_message_that_is_always_refused_blocks_no_other(life, phone):
    phone.refuses = lambda message: message["message"].endswith("bad")
    post(life, "bad", "good")
    life.through(3, hours=1)
    assert phone.texts == ["good"]


def test_quiet_hours_hold_only_what_was_not_asked_for_at_that_time(life, phone):
    life.add("tablets", "today 23:00")
    life.at("22:30")
    post(life, "a slot has moved")
    life.at("23:00")
    life.at("2027-01-14T06:59")
    assert phone.texts == ["Reminder: 'tablets' (t1) is due today 23:00."]
    life.at("07:00")
    assert phone.texts[1:] == ["(Written yesterday 22:30) a slot has moved"]


def test_reports_asked_for_at_night_come_then_but_a_catch_up_waits(life, phone):
    life.watch(when="every day at 3am")
    life.at("2027-01-14T03:00")
    life.at("2027-01-15T05:00")
    assert len(phone.texts) == 1
    life.at("07:00")
    assert len(phone.texts) == 2


@pytest.mark.parametrize(
    ("hours", "sent"), [("off", 1), ("8-10", 0), ("10pm to 9:30", 0), ("13:00-14:00", 1)]
)
def test_quiet_hours_can_be_set(life, phone, hours, sent):
    life.user.environ["FAIRWEATHER_QUIET_HOURS"] = hours
    post(life, "hello")
    life.at()
    assert len(phone.texts) == sent


def test_a_flood_is_one_message_and_hides_no_reminder(life, phone):
    life.add("tablets", "today 10:00")
    post(life, *(f"notice {number} " + "x" * 50 for number in range(200)))
    life.at("10:00")
    flood, reminder = phone.texts
    assert len(flood) <= 1800
    assert flood.endswith("more in your inbox.")
    assert "tablets" in reminder


def test_a_backlog_of_reports_hides_no_warning(life, phone):
    post(life, "frost tonight")
    with life.user.context("runner") as ctx:
        for number in range(5):
            notices.post(ctx, f"report {number}", "x" * 800, requested=True)
    life.at()
    assert len(phone.texts) == 2
    assert phone.texts[0] == "frost tonight"


def test_a_new_address_gets_no_old_backlog(life, phone):
    post(life, "old")
    life.at("2027-01-15T09:00")
    assert phone.texts == []


def test_a_bad_setting_stops_delivery_but_not_the_inbox(life):
    life.user.environ["FAIRWEATHER_NOTIFY"] = "s3cret"
    life.add("tablets", "today 10:00")
    life.clock.advance(hours=1)
    (fault,) = Runner(life.user.wiring).run_once()
    assert "must be Apprise URLs" in fault
    assert "s3cret" not in fault
    assert len(life.news()) == 1


def test_a_test_notification_reports_on_each_channel(life, phone):
    life.user.environ["FAIRWEATHER_NOTIFY"] += " nosuch://s3cret"
    with life.user.context() as ctx:
        assert send_test(ctx) == [
            ("notify address 1 (json)", None),
            ("notify address 2 (nosuch)", "Apprise does not accept that URL."),
        ]
    assert len(phone.texts) == 1


def test_the_demo_delivers_nothing_outside(life, phone):
    with app.wire_demo(life.user.environ, life.clock) as wiring:
        wiring.environ.update(FAIRWEATHER_NOTIFY=phone.url)
        life.user.wiring = life.user.agent.wiring = wiring
        assert "service install" not in life.user.do("tasks.add", title="x", when="10:00").text
        assert len(life.at("10:00")) == 1
    assert phone.texts == []


def test_the_inbox_is_newest_first_and_forgets_after_90_days(life):
    post(life, "first", "second")
    assert [(n["text"], n["at"]) for n in life.user.do("inbox.list").data["notices"]] == [
        (text, "2027-01-13T09:00:00+00:00") for text in ("second", "first")
    ]
    post(life, *(f"filler {number}" for number in range(500)))
    life.through(1, days=89)
    assert life.user.do("inbox.list").data["total"] == 502
    life.through(1, days=2)
    assert life.user.do("inbox.list").data["total"] == 500


def remark(user, **details):
    return user.do("tasks.add", title="x", **details).text.partition("\n")[2]


def test_a_reminder_that_nothing_will_deliver_is_said_at_once(user):
    assert remark(user) == remark(user, when="2020-01-01") == ""
    assert "running" not in user.do("tasks.edit", ids=["t1"], priority=1).text
    assert heartbeat.NOTHING_RUNS in user.do("watches.add", condition="frost").text


def test_it_is_said_once_a_day_whatever_the_conversation(user, clock):
    assert remark(user, when="tomorrow") == heartbeat.NOTHING_RUNS
    clock.advance(hours=23)
    assert remark(User(user.environ, clock), when="friday 9:00") == ""
    clock.advance(hours=2)
    assert heartbeat.NOTHING_RUNS in remark(user, weather="when it's dry")


def test_cron_counts_as_running_until_it_stops(user, clock):
    for _ in range(2):
        clock.advance(minutes=30)
        with user.context() as ctx:
            heartbeat.beat(ctx, "cron")
    clock.advance(minutes=29)
    assert remark(user, when="tomorrow 9:00") == ""
    clock.advance(hours=1)
    assert remark(user, when="tomorrow 9:00") == heartbeat.NOTHING_RUNS


def test_an_open_conversation_delivers_and_says_that_it_must_stay_open(life):
    post(life, "from before")
    life.add("tablets", "today 10:00")
    life.clock.advance(hours=25)
    heard = queue.SimpleQueue()
    with running_in_background(life.user.wiring, heard.put):
        assert "tablets" in heard.get(timeout=30)
        assert remark(life.user, when="tomorrow 9:00") == heartbeat.ONLY_A_SESSION
    life.clock.advance(hours=25)
    assert remark(life.user, when="tomorrow 9:00") == heartbeat.NOTHING_RUNS


def test_a_new_address_gets_only_the_latest_news_of_a_slot(life, phone, standin):
    del life.user.environ["FAIRWEATHER_NOTIFY"]
    standin.scenario(weather=[MILD])
    add(life.user, when="by Sunday")
    for hour, dry_from in (("10:00", "16T12"), ("11:00", "16T14")):
        standin.scenario(weather=[MILD, rain("16T00", dry_from)])
        (moved,) = life.at(hour)
    life.user.environ["FAIRWEATHER_NOTIFY"] = phone.url
    life.at()
    assert phone.texts == [moved]


@pytest.mark.parametrize("answer", ["complete t1", "remove t1", "move t1 to friday", "snooze t1"])
def test_a_reminder_that_was_answered_is_not_sent_after_an_outage(life, phone, answer):
    life.add("call Mom", "today 10:00")
    life.add("call Dad", "today 10:00", remind="10 minutes")
    phone.refuses = lambda message: True
    life.at("09:50")
    life.at("10:00")
    life.user.say(answer)
    phone.refuses = lambda message: False
    life.at("10:20")
    assert phone.texts == ["Reminder: 'call Dad' (t2) is due today 10:00."]
