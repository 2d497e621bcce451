"""Everything that a plugin needs. These names stay; the rest of the package may change."""

from fairweather.core.actions import Nothing
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, ServiceError
from fairweather.core.http import Service
from fairweather.core.plugins.declarations import Action, Skill
from fairweather.core.questions import Choice, NeedsAnswer, Question
from fairweather.core.replies import Line, Result, Span, line
from fairweather.core.settings import Setting, address, number, one_of, yes_or_no

__all__ = [
    "Action",
    "Choice",
    "Context",
    "FairweatherError",
    "Line",
    "NeedsAnswer",
    "Nothing",
    "Question",
    "Result",
    "Service",
    "ServiceError",
    "Setting",
    "Skill",
    "Span",
    "address",
    "line",
    "number",
    "one_of",
    "required_key",
    "yes_or_no",
]


def required_key(ctx: Context, setting: Setting[str], service: str, sign_up: str) -> str:
    """The key in this setting, or an error that sends the user to the `sign_up` address."""
    if key := ctx.settings.get(setting):
        return key
    raise FairweatherError(
        f"{service} needs a key. Get one at {sign_up} and save it with "
        f"`fairweather config set {setting.name}`."
    )
