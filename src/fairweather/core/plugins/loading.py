"""Imports one plugin and checks what it declares, so that a mistake in it harms nothing else."""

import re
import sys
from contextlib import redirect_stdout
from importlib import import_module, invalidate_caches
from typing import Any, NamedTuple, get_args, is_typeddict

from fairweather.core import actions
from fairweather.core.actions import Effect, Handler
from fairweather.core.plugins import guard
from fairweather.core.plugins.declarations import Action, Skill
from fairweather.core.plugins.entry_points import Entry, stamps_of
from fairweather.core.registry import Registry
from fairweather.core.replies import printable
from fairweather.core.settings import Setting
from fairweather.core.shapes import json_schema

# With no underscore in a skill's name, "films.find" and the tool "films_find" are one to one.
SKILL_NAME = r"[a-z][a-z0-9]{0,23}"
PLAIN_NAME = r"[a-z][a-z0-9_]{0,31}"
TARGET = r"[\w.]+:\w+"


class Loaded(NamedTuple):
    skill: actions.Skill | None
    handlers: list[Handler]
    fault: str
    stamps: dict[str, str]  # of the files that would change this outcome


class Unfit(Exception):
    """The plugin's declaration breaks a rule."""


def load_plugin(entry: Entry, built_in: Registry) -> Loaded:
    taken = _names_in(built_in)
    module, _, attribute = entry.target.partition(":")
    try:
        invalidate_caches()
        with redirect_stdout(sys.stderr):  # standard output may be JSON or an export
            skill = getattr(import_module(module), attribute)
        _check(skill, taken)
    except (Exception, SystemExit) as error:
        files = [*_files_of(entry), *_files_behind(error), *filter(None, sys.path)]
        return Loaded(None, [], printable(_cause(error)), stamps_of(files))
    declared = tuple(map(_as_built_in, skill.actions))
    return Loaded(
        actions.Skill(skill.name, skill.summary, declared, tuple(skill.settings)),
        list(map(guard.guarded, skill.actions)),
        "",
        stamps_of(_files_of(entry)),
    )


def _as_built_in(action: Action) -> actions.Action[Any]:
    shared = {name: v for name, v in action._asdict().items() if name not in ("handler", "pin")}
    return actions.Action(**shared)._replace(examples=tuple(action.examples or action.phrases))


def _names_in(registry: Registry) -> set[str]:
    skills = [skill.name for skill in registry.skills()]
    skills += [action.name.partition(".")[0] for action in registry.actions()]
    settings = ["dir", "debug", *(setting.name for setting in registry.settings())]
    return {f"skill '{name}'" for name in skills} | {f"setting '{name}'" for name in settings}


def _check(skill: Any, taken: set[str]) -> None:
    _need(isinstance(skill, Skill), "its entry point is not a Skill")
    _need(_fits(SKILL_NAME, skill.name), "a skill's name is a short word in lower case")
    _need(isinstance(skill.summary, str), "its summary is not text")
    _need(_all(Action, skill.actions), "its actions are not a tuple of Action")
    _need(_all(Setting, skill.settings), "its settings are not a tuple of Setting")
    for setting in skill.settings:
        _need(_fits(PLAIN_NAME, setting.name), "a setting's name is short and in lower case")
        _need(not (setting.secret and setting.personal), "a secret setting can't be personal")
    for name in (f"skill '{skill.name}'", *(f"setting '{each.name}'" for each in skill.settings)):
        _need(name not in taken, f"Fairweather has the {name}")
    for action in skill.actions:
        _need(
            _fits(rf"{skill.name}\.{PLAIN_NAME}", action.name),
            f"the action '{action.name}' is not named like {skill.name}.verb",
        )
        _check_action(action)
    names = {action.name for action in skill.actions}
    _need(len(names) == len(skill.actions), "two of its actions have one name")


def _check_action(action: Action) -> None:
    of = f"of {action.name}"
    _need(isinstance(action.summary, str), f"the summary {of} is not text")
    _need(action.effect in get_args(Effect), f"the effect {of} is not read, write or destructive")
    _need(_fits(TARGET, action.handler), f'the handler {of} is not "module:function"')
    _need(not action.pin or _fits(TARGET, action.pin), f'the pin {of} is not "module:function"')
    _need(_all(str, action.examples), f"the examples {of} are not a tuple of text")
    _need(_all(str, action.phrases), f"the phrases {of} are not a tuple of text")
    _schema(action.result, f"the result {of}")
    arguments = _schema(action.args, f"the args {of}")
    for phrase in action.phrases:
        for slot in (slots := re.findall(r"\{(.*?)\}", phrase)):
            is_text = arguments["properties"].get(slot, {}).get("type") == "string"
            _need(is_text, f"{{{slot}}} in a phrase is not a text argument {of}")
        for name in arguments["required"]:
            _need(name in slots, f"'{phrase}' has no slot for '{name}', a required argument {of}")


def _schema(shape: Any, what: str) -> dict[str, Any]:
    fault = f"{what} must be a TypedDict of JSON values"
    _need(is_typeddict(shape), fault)
    try:
        return json_schema(shape)
    except (LookupError, NameError, TypeError, RecursionError):
        raise Unfit(fault) from None


def _need(holds: bool, fault: str) -> None:
    if not holds:
        raise Unfit(fault)


def _fits(pattern: str, value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None


def _all(kind: type, values: object) -> bool:
    return isinstance(values, tuple | list) and all(isinstance(each, kind) for each in values)


def _cause(error: BaseException) -> str:
    """Python words these errors itself. The text of any other might hold a key."""
    if isinstance(error, Unfit):
        return str(error)
    worded = isinstance(error, ImportError | SyntaxError | AttributeError | NameError | TypeError)
    return f"loading it raised {type(error).__name__}{f' ({error})' if worded else ''}"


def _files_of(entry: Entry) -> list[str]:
    """Every module so far imported from the package that declares it."""
    module = entry.target.partition(":")[0]
    package = (module.rpartition(".")[0] or module) + "."
    modules = [each for name, each in list(sys.modules.items()) if f"{name}.".startswith(package)]
    return list(filter(None, (getattr(each, "__file__", "") for each in modules)))


def _files_behind(error: BaseException) -> list[str]:
    from traceback import walk_tb

    files = [frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__)]
    return [*files, error.filename or ""] if isinstance(error, SyntaxError) else files
