"""From a request in words to a reading."""

from fairweather.core.calls import Call
from fairweather.language.reading import Reading
from fairweather.language.situation import Situation

_SELECTING = {"complete": "complete", "remove": "remove", "reopen": "reopen", "show": "show"}
_ALONE = {"view": "tasks.list", "undo": "history.undo", "redo": "history.redo", "help": "help.show"}


def understand(text: str, situation: Situation) -> Reading:
    verb, _, rest = text.strip().partition(" ")
    if verb == "add":
        return Reading((Call("tasks.add", {"title": rest} if rest else {}),))
    if verb in _SELECTING and rest:
        return Reading((Call(f"tasks.{verb}", {"which": rest}),))
    return Reading((Call(_ALONE[verb], {}),) if verb in _ALONE else ())
