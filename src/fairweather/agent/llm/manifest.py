"""The settings that name a model and limit its use."""

from typing import NamedTuple

from fairweather.core.actions import Skill
from fairweather.core.settings import Setting, address, number


class ModelProvider(NamedTuple):
    url: str
    key_variable: str | None = None


OPENAI = ModelProvider("https://api.openai.com/v1", "OPENAI_API_KEY")
PROVIDERS = {
    "openai": OPENAI,
    "openai-responses": OPENAI,
    "anthropic": ModelProvider("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "ollama": ModelProvider("http://localhost:11434/v1"),
}


def _model(text: str) -> str:
    provider, _, name = (part.strip() for part in text.partition(":"))
    if provider.lower() not in PROVIDERS or not name:
        raise ValueError(f"must be provider:name, with one of {', '.join(PROVIDERS)} before the :")
    return f"{provider.lower()}:{name}"


def _key(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValueError("must be one line of ASCII characters")
    return text


MODEL: Setting[str | None] = Setting(
    "model", "A language model, as provider:name; unset, none is used", _model, None
)
MODEL_URL: Setting[str | None] = Setting(
    "model_url", "The model's address, if it is not its provider's usual one", address, None
)
MODEL_KEY: Setting[str | None] = Setting(
    "model_key", "The model's API key", _key, None, secret=True
)
MODEL_STEPS: Setting[float] = Setting(
    "model_steps", "The most times that one request may call the model", number(1, 50), 8
)
MODEL_SECONDS: Setting[float] = Setting(
    "model_seconds", "The longest that one request waits for the model", number(0.1, 3600), 90
)
MODEL_DAILY_TOKENS: Setting[float] = Setting(
    "model_daily_tokens", "The most tokens to spend in a day", number(0, 1e9), 200_000
)

SKILL = Skill(
    "model",
    "A language model is optional. Name one in the model setting, and it takes the requests that"
    " I can't read",
    (),
    (MODEL, MODEL_URL, MODEL_KEY, MODEL_STEPS, MODEL_SECONDS, MODEL_DAILY_TOKENS),
)
