"""What must hold for any text at all."""

import json
import re
from collections import Counter
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairweather.app import wire
from fairweather.core.calls import Call
from fairweather.core.questions import Choice, Pending, Question
from fairweather.core.shapes import check
from fairweather.language import phrasebook
from fairweather.language.answers import read_answer
from fairweather.language.matching import Matcher
from fairweather.language.situation import Recalled, Situation
from fairweather.language.summary import summarise
from fairweather.language.time.values import Calendar
from fairweather.language.understand import understand
from fairweather.places.gazetteer import familiarity

CALENDAR = Calendar(datetime(2027, 1, 13, 9, tzinfo=ZoneInfo("Europe/London")))
REGISTRY = wire({"FAIRWEATHER_DIR": "unused"}).registry
LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
SENTENCES = [line.partition(" | ")[0] for line in LINES if line and line[:2] not in ("= ", "# ")]
RULE_WORDS = sorted(
    set(re.findall(r"[a-z]+", (phrasebook.FOLDER / "tasks.txt").read_text("utf-8")))
)
TITLE_WORDS = [
    *("buy", "Milk", "call", "Sam", "the", "2nd", "floor", "May", "sun", "24/7", "and", "für"),
    *("tomorrow", "friday", "at", "5pm", "every", "week", "#work", "@home", "p1", "p2", "+x"),
    *("when it's dry", "in", "Leeds", "by", "on", "3", '"next week"', "weather", "delete", "what"),
]
LAST_CALLS = [
    (),
    (Call("weather.get", {"place": "Paris"}),),
    (Call("travel.best", {}),),
    (Call("tasks.add", {"title": "x", "when": "friday"}),),
    (Call("watches.list", {}),),
    (Call("tasks.list", {}),),
]


def situation_after(calls=()):
    memory = Recalled(last_calls=calls, suggestions=["a", "b"], touched=[1])
    return Situation(CALENDAR, memory, familiarity, is_task=lambda words: len(words) % 2 == 0)


@st.composite
def spliced(draw):
    """The start of one real sentence, a word or two of the rules, and the end of another."""
    first, second = (draw(st.sampled_from(SENTENCES)).split() for _ in range(2))
    middle = draw(st.lists(st.sampled_from([*RULE_WORDS, ",", '"', "?", "²", "İ"]), max_size=2))
    return " ".join(
        [*first[: draw(st.integers(0, 9))], *middle, *second[draw(st.integers(0, 9)) :]]
    )


@settings(max_examples=250)
@given(st.one_of(st.text(), spliced(), spliced()), st.sampled_from(LAST_CALLS))
def test_any_text_gives_a_reading_whose_calls_fit_their_actions(text, last_calls):
    reading = understand(text, situation_after(last_calls))
    offered = [call for each in getattr(reading.question, "choices", ()) for call in each.calls]
    for action, args, _ in (*reading.calls, *offered):
        declared = REGISTRY.action(action).args
        assert args.keys() <= declared.__annotations__.keys()
        if text.isprintable():
            check(declared, args, action)
    assert not (reading.calls and reading.question)
    assert json.dumps(summarise(reading, CALENDAR))


@given(st.one_of(st.text(), spliced()), st.sampled_from([None, "title", "value", "which"]))
def test_any_text_can_be_an_answer(text, blank):
    question = Question("?", () if blank else (Choice("Call Jo"), Choice("Call Sam")), blank)
    answer = read_answer(text, Pending(question, 0), situation_after())
    assert answer in (None, False, *question.choices) or (blank and isinstance(answer, Choice))


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TITLE_WORDS), min_size=1, max_size=9))
def test_no_word_of_a_task_is_lost_unless_the_reading_accounts_for_it(words):
    body = " ".join(["mend", *words])
    added = understand(f"add {body}", situation_after()).calls
    if [call.action for call in added] != ["tasks.add"]:
        assert " and " in body  # a second request
        return
    args = added[0].args
    kept = [args.get(name, "") for name in ("title", "when", "weather", "project", "place")]
    kept += [*args.get("tags", ()), f"p{args.get('priority')}", "in at" * ("place" in args)]
    lost = Counter(re.findall(r"\w+", body)) - Counter(re.findall(r"\w+", " ".join(kept)))
    assert not lost, args


@settings(max_examples=100)
@given(
    st.sampled_from(["don't", "do not", "never", "why did you", "did I", "should I", "how do I"]),
    st.sampled_from([s for s in SENTENCES if re.match("add|remove|delete|complete|move|mark", s)]),
)
def test_a_question_or_a_negation_changes_nothing(opening, request):
    calls = understand(f"{opening} {request}", situation_after()).calls
    assert [call for call in calls if REGISTRY.action(call.action).effect != "read"] == []


@pytest.mark.parametrize(
    "unit", ["add ", "remind me to ", "the ", "1 ", "move it to ", "rain in ", "my list and ", "“"]
)
@pytest.mark.parametrize("start", ["", "add ", "remove ", "what is the weather in "])
def test_the_steps_taken_grow_no_faster_than_the_text(monkeypatch, start, unit):
    steps = Counter()
    ends = Matcher.ends

    def counted(self, element, at):
        steps[size] += 1
        return ends(self, element, at)

    monkeypatch.setattr(Matcher, "ends", counted)
    for size in (1000, 4000):
        understand(start + unit * (size // len(unit)), situation_after())
    assert steps[4000] <= 5 * steps[1000]
