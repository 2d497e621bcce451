"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle
from fairweather.personal import help, history, lessons, manifest, preferences

HANDLERS: tuple[Handler, ...] = (
    handle(manifest.SET_SETTING, preferences.change, preferences.look_up),
    handle(manifest.SHOW_SETTINGS, preferences.show),
    handle(manifest.LEARN_PLACE, lessons.learn_place, lessons.look_up_place),
    handle(manifest.LEARN_COMFORT, lessons.learn_comfort),
    handle(manifest.LEARN_PHRASE, lessons.learn_phrase),
    handle(manifest.LIST_LESSONS, lessons.list_lessons),
    handle(manifest.FORGET, lessons.forget),
    handle(manifest.UNDO, history.undo),
    handle(manifest.REDO, history.redo),
    handle(manifest.HELP, help.show),
    handle(manifest.CHAT, help.chat),
)
