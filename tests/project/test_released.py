"""A program that follows the manual of version 0.1 keeps working."""

import re

import pytest

from tests.support.examples import examples, run_in_a_shell

pytestmark = pytest.mark.slow
PAGES = "README formats language planning settings tasks travel watches weather"


@pytest.mark.parametrize("name", PAGES.split())
def test_its_examples_still_work(released, name, fw, tmp_path):
    commands = examples(next(released.rglob(f"{name}.md")))
    assert commands
    run_in_a_shell(commands, fw, tmp_path)


def test_its_example_plugin_still_works(released, fw, tmp_path):
    page = (released / "docs/plugins.md").read_text("utf-8")
    (tmp_path / "fairweather_dice.py").write_text(re.findall(r"```python\n(.*?)```", page, re.S)[0])
    (info := tmp_path / "fairweather_dice-1.0.dist-info").mkdir()
    (info / "entry_points.txt").write_text("[fairweather.skills]\ndice = fairweather_dice:SKILL\n")
    fw.environ["PYTHONPATH"] = str(tmp_path)
    assert fw("config", "set", "dice_sides", "2").returncode == 0
    faces = fw.json("roll 20 dice")["data"]["faces"]
    assert (len(faces), set(faces) <= {1, 2}) == (20, True)
    assert fw.json("every morning roll a die")["action"] == "watches.add"
