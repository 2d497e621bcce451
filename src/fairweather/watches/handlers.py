"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle
from fairweather.watches import actions, manifest, subjects

HANDLERS: tuple[Handler, ...] = (
    handle(manifest.ADD, actions.add, subjects.look_up),
    handle(manifest.LIST, actions.list_watches),
    handle(manifest.EDIT, actions.edit),
    handle(manifest.REMOVE, actions.remove),
)
