"""What a conversation remembers of places."""

from fairweather.core.memory import MemoryKey

LAST_PLACES: MemoryKey[list[str]] = MemoryKey("places", [])  # refs; "there" is the first
