"""Changing what a watch asks, and running it by hand."""

from fairweather.watches import store


def stored(user):
    with user.context() as ctx:
        return store.get(ctx, 1)


def test_regions_and_count_change_in_words_and_undo_reverses_it(user):
    user.say("every hour tell me the best city in Europe")
    assert "Europe and Africa" in user.say("add Africa to the first watch").text
    user.say("take Spain off w1")
    user.say("change w1 to 3 activities")
    wanted = {"places": ["Europe", "Africa"], "without": ["Spain"], "count": 3}
    assert stored(user).call.args == wanted
    user.say("drop Europe from w1")
    assert "leave no place" in user.ask("drop Africa from w1").error
    user.say("undo")
    assert stored(user).call.args == wanted


def test_a_change_that_does_not_fit_is_refused(user):
    user.say("warn me when frost is coming")
    before = stored(user)
    assert "no things to do" in user.ask("change w1 to 3 activities").error
    assert "one place" in user.ask("add Africa to w1").error
    assert stored(user) == before
    assert "Oslo" in user.say("change w1 to Oslo").text


def test_a_run_by_hand_is_the_last_report_and_leaves_the_schedule(user):
    [before] = user.say("every day at 18:00 tell me the best city in Europe").data["watches"]
    assert "no report yet" in user.say("show the last report of w1").text
    ran = user.say("run w1 now")
    assert "scores" in ran.text
    assert ran.data["watches"][0]["next_run"] == before["next_run"]
    user.clock.advance(hours=2)
    assert user.say("what did w1 say").text.splitlines()[1:] == ran.text.splitlines()[1:]
    assert user.say("watches").data["watches"][0]["next_run"] == before["next_run"]


def test_running_a_warning_by_hand_does_not_use_up_its_notice(user, standin):
    standin.scenario(weather=[{"temperature": -5}])
    user.say("warn me when frost is coming")
    assert "-5" in user.say("run the frost watch").text
    assert stored(user).told is None
