import pytest

from tests.agent.llm.scripted import ScriptedModel


@pytest.fixture
def model(environ):
    """The user has set a model, and this is it."""
    with ScriptedModel() as server:
        environ["FAIRWEATHER_MODEL"] = "openai:scripted"
        environ["FAIRWEATHER_MODEL_URL"] = f"{server.url}/v1"
        yield server
