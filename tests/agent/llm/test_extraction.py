from fairweather.agent.extract.offering import offer_tasks
from fairweather.core.replies import plain
from tests.agent.extract.test_proposals import BODY, EXPECTED, HEAD, TAIL
from tests.agent.llm.scripted import Raw, uses


def offer(user, text=HEAD + BODY + TAIL):
    with user.context() as ctx:
        return offer_tasks(ctx, text)


def test_the_model_finds_tasks_and_our_grammar_dates_them(user, model):
    tasks = [("Book the café", "tomorrow"), ("Send\x1b budget", "2027-06-01"), (" ", "")]
    model.will(uses("answer", tasks=[{"title": title, "when": when} for title, when in tasks]))
    found = offer(user)
    assert [(each["title"], each.get("when")) for each in found.proposals] == [
        ("Book the café", "2027-01-12"),
        ("Send budget", None),
    ]
    assert (found.source, plain(found.remarks[:1])) == ("model", "Your model read the text.")
    sent = str(model.requests)
    assert not any(words in sent for words in ("invoice", "reception", "sam@example.com"))


def test_the_rules_take_over_when_the_model_fails(user, model):
    model.will(Raw(500))
    found = offer(user)
    assert [(each["title"], each["when"]) for each in found.proposals] == EXPECTED
    assert "I used my own rules instead." in plain(found.remarks)


def test_a_long_text_is_not_sent(user, model):
    assert offer(user, "TODO: tea\n\n" + "Words. " * 3000).source == "rules"
    assert not model.requests
