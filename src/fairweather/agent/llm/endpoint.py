"""Which model to call, where, and with what key."""

from typing import NamedTuple

from fairweather.agent.llm.manifest import MODEL, MODEL_KEY, MODEL_URL, PROVIDERS
from fairweather.core.errors import FairweatherError
from fairweather.core.settings import Settings


class Endpoint(NamedTuple):
    provider: str
    name: str
    url: str
    key: str | None

    def __repr__(self) -> str:
        return f"{self.provider}:{self.name}"


def endpoint_of(settings: Settings) -> Endpoint:
    provider, _, name = (settings.get(MODEL) or "").partition(":")
    usual = PROVIDERS[provider]
    if url := settings.get(MODEL_URL):
        # A provider's own variable is for that provider: it never goes to another address.
        is_bare_ollama = provider == "ollama" and not url.endswith("/v1")
        return Endpoint(provider, name, url + "/v1" * is_bare_ollama, settings.get(MODEL_KEY))
    key = settings.get(MODEL_KEY._replace(usual_variable=usual.key_variable))
    if usual.key_variable and not key:
        raise FairweatherError(f"Your model needs a key. Set model_key, or {usual.key_variable}.")
    # OpenAI's reasoning models take tools only through its Responses API.
    return Endpoint("openai-responses" if provider == "openai" else provider, name, usual.url, key)
