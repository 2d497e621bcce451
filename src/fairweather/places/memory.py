"""What a conversation remembers of places."""

from fairweather.core.memory import Slot

LAST_PLACES: Slot[list[str]] = Slot("places", [])  # refs; "there" is the first
