"""One message to a model and its reply, through pydantic-ai. Importing this takes a second."""

import asyncio
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import httpx2
from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from fairweather.agent.llm.endpoint import Endpoint
from fairweather.agent.llm.exchange import LONGEST_REPLY, Failure, Prompt, ToolUse, Turn
from fairweather.core.http import tls_context

NO_KEY = "none"  # the clients insist on one, and would otherwise take it from the environment
TOO_SLOW = "did not answer in time"
REFUSALS = {
    exceptions.ModelAuthenticationError: "refused the key",
    exceptions.ModelNotFoundError: "was not found. Check the settings model and model_url",
    exceptions.ModelQuotaExceededError: "says its quota is used up",
    exceptions.ModelContextWindowExceededError: "has too small a context for this request",
}


class Wire:
    def __init__(self, endpoint: Endpoint) -> None:
        """Raises ImportError if the provider's client is not installed."""
        self._endpoint = endpoint
        self._client_class, self._model_class, self._provider = _library(endpoint.provider)

    def send(self, prompt: Prompt, seconds: float) -> Turn:
        """On a thread: the caller may be in an event loop, and a name lookup has no timeout."""
        outcome: SimpleQueue[Turn | Failure] = SimpleQueue()

        def work() -> None:
            try:
                outcome.put(asyncio.run(asyncio.wait_for(self._send(prompt, seconds), seconds)))
            except Exception as error:  # three libraries, reading whatever a server sent
                outcome.put(_failure(error))

        Thread(target=work, daemon=True).start()
        try:
            turn = outcome.get(timeout=seconds)
        except Empty:
            turn = Failure(TOO_SLOW)
        if isinstance(turn, Failure):
            raise turn
        return turn

    async def _send(self, prompt: Prompt, seconds: float) -> Turn:
        settings: Any = {"max_tokens": LONGEST_REPLY}
        if self._endpoint.provider == "openai-responses":
            settings["openai_store"] = False
        # A redirect could carry the key to another host.
        async with httpx2.AsyncClient(
            follow_redirects=False, timeout=seconds, verify=tls_context()
        ) as http:
            response = await model_request(
                self._model(http),
                list(_messages(prompt)),
                model_settings=settings,
                model_request_parameters=_parameters(prompt),
                instrument=False,
            )
        uses = [ToolUse(part.tool_name, _arguments(part)) for part in response.tool_calls]
        return Turn(response.text or "", uses, response.usage.total_tokens, response)

    def _model(self, http: httpx2.AsyncClient) -> Model:
        _, name, url, key = self._endpoint
        client = self._client_class(
            base_url=url, api_key=key or NO_KEY, max_retries=0, http_client=http
        )
        model: Model = self._model_class(name, provider=self._provider(client))
        return model


def _library(provider: str) -> tuple[Any, Any, Any]:
    """The client's class, the model's, and what makes a provider of a client."""
    if provider == "anthropic":
        from anthropic import AsyncAnthropic
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        return AsyncAnthropic, AnthropicModel, lambda it: AnthropicProvider(anthropic_client=it)
    from openai import AsyncOpenAI
    from pydantic_ai.models.ollama import OllamaModel
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.ollama import OllamaProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    if provider == "ollama":
        return AsyncOpenAI, OllamaModel, lambda it: OllamaProvider(openai_client=it)
    model = OpenAIChatModel if provider == "openai" else OpenAIResponsesModel
    return AsyncOpenAI, model, lambda it: OpenAIProvider(openai_client=it)


def _messages(prompt: Prompt) -> Iterator[messages.ModelMessage]:
    yield messages.ModelRequest(
        [messages.SystemPromptPart(prompt.instructions), messages.UserPromptPart(prompt.request)]
    )
    for turn, results in prompt.history:
        yield turn.original
        answered = zip(turn.original.tool_calls, results, strict=True)
        yield messages.ModelRequest(
            [messages.ToolReturnPart(use.tool_name, got, use.tool_call_id) for use, got in answered]
        )


def _parameters(prompt: Prompt) -> ModelRequestParameters:
    tools = [
        ToolDefinition(
            name=name,
            description=description,
            parameters_json_schema=schema,
            kind="output" if prompt.must_use_tool else "function",
        )
        for name, description, schema in prompt.tools
    ]
    if prompt.must_use_tool:
        return ModelRequestParameters(
            output_mode="tool", output_tools=tools, allow_text_output=False
        )
    return ModelRequestParameters(function_tools=tools)


def _arguments(part: messages.ToolCallPart) -> dict[str, Any] | None:
    try:
        return part.args_as_dict(raise_if_invalid=True)
    except (ValueError, AssertionError):
        return None


def _failure(error: Exception) -> Failure:
    """Never the error's own text, in which a server may repeat the key."""
    for kind, reason in REFUSALS.items():
        if isinstance(error, kind):
            return Failure(reason, lasting=True, free=True)
    if isinstance(error, exceptions.ModelHTTPError):
        return Failure(f"failed with HTTP status {error.status_code}", free=True)
    if isinstance(error, TimeoutError | exceptions.ModelTimeoutError):
        return Failure(TOO_SLOW)
    if isinstance(error, exceptions.ModelConnectionError | httpx2.InvalidURL):
        return Failure("could not be reached", free=True)
    if isinstance(error, exceptions.ModelRequestRejectedError | exceptions.UserError):
        return Failure("can't take this kind of request", lasting=True, free=True)
    return Failure("sent a reply that could not be read")
