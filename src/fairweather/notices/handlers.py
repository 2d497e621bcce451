"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle
from fairweather.notices import inbox, manifest

HANDLERS: tuple[Handler, ...] = (handle(manifest.INBOX, inbox.list_notices),)
