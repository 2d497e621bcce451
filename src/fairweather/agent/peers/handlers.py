"""Which function runs each action. Imported only when one of them runs."""

from fairweather.agent.peers import actions, manifest
from fairweather.core.actions import Handler
from fairweather.core.handlers import handle

HANDLERS: tuple[Handler, ...] = (handle(manifest.ASK, actions.ask, actions.look_up),)
