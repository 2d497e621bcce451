"""What a conversation remembers of travel."""

from fairweather.core.memory import Slot

SUGGESTIONS: Slot[list[str]] = Slot("suggestions", [])  # as last numbered, worded as task titles
