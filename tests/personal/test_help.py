from fairweather.interfaces.terminal.output import render
from fairweather.personal.help import FIRST_STEPS


def test_help_fits_one_screen_with_the_request_and_the_next_prompt(user):
    assert len(render(user.say("help").lines).splitlines()) <= 24 - 3


def test_the_first_steps_work_in_turn_and_their_topics_lead_to_more(user):
    overview = user.say("help").text
    actions = {user.say(text).action for group in FIRST_STEPS.values() for text in group}
    assert {"tasks.complete", "planner.when", "watches.add", "travel.best"} <= actions
    for topic in FIRST_STEPS:
        assert user.say(f"help {topic}").text != overview
