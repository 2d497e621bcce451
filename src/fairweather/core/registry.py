"""Finds actions by name, importing only the manifest that declares them."""

from collections.abc import Mapping
from typing import Any, Protocol

from fairweather.core.actions import Action, Skill, load
from fairweather.core.errors import FairweatherError
from fairweather.core.settings import GENERAL_SETTINGS, Setting


class Plugins(Protocol):
    """Skills that other packages add."""

    def skills(self) -> list[Skill]:
        """Every one that loads."""

    def skill_for(self, action: str) -> Skill | None:
        """The one that declares this action, loading no other."""

    def phrases(self) -> list[tuple[str, str]]:
        """Each (action, phrase), loading none."""

    def faults(self) -> list[str]:
        """A sentence for each one that was skipped."""


class Registry:
    def __init__(self, manifests: Mapping[str, str], plugins: Plugins | None = None) -> None:
        """`manifests` maps the first part of an action's name to "module:SKILL"."""
        self._manifests = manifests
        self.plugins = plugins

    def action(self, name: str) -> Action:
        manifest = self._manifests.get(name.partition(".")[0])
        skill = load(manifest) if manifest else self.plugins and self.plugins.skill_for(name)
        actions: tuple[Action, ...] = skill.actions if skill else ()
        for action in actions:
            if action.name == name:
                return action
        raise FairweatherError(f"There is no action called '{name}'.")

    def skills(self) -> list[Skill]:
        built_in = [load(manifest) for manifest in dict.fromkeys(self._manifests.values())]
        return built_in + (self.plugins.skills() if self.plugins else [])

    def actions(self) -> list[Action]:
        return [action for skill in self.skills() for action in skill.actions]

    def settings(self) -> list[Setting[Any]]:
        return [*GENERAL_SETTINGS, *(each for skill in self.skills() for each in skill.settings)]

    def setting(self, name: str) -> Setting[Any]:
        settings = {setting.name: setting for setting in self.settings()}
        if found := settings.get(name.lower().replace("-", "_")):
            return found
        from difflib import get_close_matches

        close = get_close_matches(name.lower(), settings, n=1)
        hint = f"Did you mean {close[0]}?" if close else "`fairweather config` lists them."
        raise FairweatherError(f"There is no setting called '{name}'. {hint}")
