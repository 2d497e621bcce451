"""The phrasing files are data, so their slips would otherwise show only on the right sentence."""

import re
from collections import Counter

from fairweather.app import wire
from fairweather.language import phrasebook as files
from fairweather.language.phrasebook import (
    alternatives_of,
    elements_of,
    phrasebook,
    settings_in,
    spellings,
)

WORD = re.compile(r"[a-z0-9][a-z0-9_-]*\??|,|\*|\.\.\.|%[a-z]+\+?|\{[a-z_]+(:<?[a-z_]+>?)?\}")


def sections():
    return [*phrasebook().requests, *phrasebook().parts.values()]


def leaves(element, inside=False):
    element = element.lstrip("!")
    if element[0] in "([":
        assert element[-1] == {"(": ")", "[": "]"}[element[0]], element
        for alternatives in alternatives_of(element).values():
            for each in (each for text in alternatives for each in elements_of(text)):
                yield from leaves(each, inside=True)
    else:
        assert not (inside and element[0] in "{*."), f"{element} can't stand within brackets"
        yield element


def all_leaves():
    rules = [each for s in sections() for rule in s.rules for each in elements_of(rule)]
    members = [
        each
        for name in phrasebook().classes
        for alternatives in alternatives_of(name).values()
        for text in alternatives
        for each in elements_of(text)
    ]
    return {leaf for each in rules for leaf in leaves(each)} | {
        leaf for each in members for leaf in leaves(each, inside=True)
    }


def test_every_element_is_well_formed():
    classes = phrasebook().classes
    assert [e for e in all_leaves() if not WORD.fullmatch(e) and e.rstrip("+") not in classes] == []


def test_no_rule_waits_for_a_spelling_that_is_always_replaced():
    assert sorted(all_leaves() & spellings().keys()) == []


def test_each_class_is_defined_once_and_used():
    text = "\n".join(path.read_text("utf-8") for path in files.FOLDER.glob("*.txt"))
    code = "\n".join(path.read_text("utf-8") for path in files.FOLDER.parent.rglob("*.py"))
    defined = Counter(re.findall(r"^(<\w+>) = ", text, re.MULTILINE))
    assert [name for name, times in defined.items() if times > 1] == []
    assert [name for name in defined if (text + code).count(name) < 2] == []
    named = set(re.findall(r"<[a-z_]+>", re.sub(r"(?m)^#.*", "", text)))
    assert named - defined.keys() == set()


def test_a_section_with_no_builder_gives_only_arguments_that_its_action_takes():
    registry = wire({"FAIRWEATHER_DIR": "unused"}).registry
    for section in phrasebook().requests:
        if "by" not in section.options:
            taken = registry.action(section.name).args.__annotations__.keys()
            for rule in section.rules:
                assert settings_in(rule.partition(" => ")[2]).keys() <= taken, rule
