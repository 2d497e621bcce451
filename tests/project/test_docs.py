"""The manual and the help say only what works."""

import re

import pytest

from fairweather.core.shapes import check
from fairweather.interfaces.commands.table import usage
from scripts.build_reference import regenerated
from tests.support.examples import examples, run_in_a_shell
from tests.support.needs import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if examples(page)])
def test_the_examples_on_a_page_work_in_a_real_shell(name, fw, tmp_path):
    run_in_a_shell(examples(PAGES[name]), fw, tmp_path)


def test_the_examples_in_the_usage_work_in_a_real_shell(fw, tmp_path):
    commands = re.findall(r"^  (fw \S.*?)  ", usage(), re.MULTILINE)
    assert commands
    run_in_a_shell(commands, fw, tmp_path)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere_and_tables_are_current(name, user):
    page = PAGES[name].read_text("utf-8")
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page)
    assert [link for link in links if not (PAGES[name].parent / link).exists()] == []
    assert regenerated(page, user.wiring.registry) == page, "run python -m scripts.build_reference"


@pytest.mark.slow
def test_every_example_in_help_reaches_its_action_and_gives_the_declared_data(user):
    user.environ["FAIRWEATHER_PEERS"] = "work=http://127.0.0.1:9"
    for action in user.wiring.registry.actions():
        for example in action.examples:
            reply = user.ask(example)
            assert reply.action == action.name, f"{example}: {reply.text}"
            if reply.ok:
                check(action.result, {k: v for k, v in reply.data.items() if k != "steps"})
