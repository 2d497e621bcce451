"""The agent card. Anyone on this machine may read it, so it holds nothing of the user's."""

from a2a.types import (
    AgentCapabilities,
    AgentCard,
    AgentInterface,
    AgentSkill,
    HTTPAuthSecurityScheme,
    SecurityRequirement,
    SecurityScheme,
    StringList,
)

from fairweather import __version__
from fairweather.core.actions import Skill
from fairweather.core.registry import Registry

TEXT = ["text/plain"]


def agent_card(registry: Registry, url: str, read_only: bool) -> AgentCard:
    bearer = SecurityScheme(http_auth_security_scheme=HTTPAuthSecurityScheme(scheme="bearer"))
    skills = [_describe(skill, read_only) for skill in registry.skills()]
    limit = " It is read-only: it changes nothing." if read_only else ""
    return AgentCard(
        name="Fairweather",
        description=f"One person's tasks, weather and travel, in plain English.{limit}",
        version=__version__,
        supported_interfaces=[
            AgentInterface(url=f"{url}/", protocol_binding="JSONRPC", protocol_version=version)
            for version in ("1.0", "0.3")
        ],
        capabilities=AgentCapabilities(streaming=False, push_notifications=False),
        security_schemes={"bearer": bearer},
        security_requirements=[SecurityRequirement(schemes={"bearer": StringList()})],
        default_input_modes=TEXT,
        default_output_modes=TEXT,
        skills=[skill for skill in skills if skill.examples],
    )


def _describe(skill: Skill, read_only: bool) -> AgentSkill:
    allowed = [action for action in skill.actions if action.effect == "read" or not read_only]
    return AgentSkill(
        id=skill.name,
        name=skill.name,
        description=skill.summary,
        tags=[skill.name],
        examples=[example for action in allowed for example in action.examples],
    )
