"""What a conversation remembers of travel."""

from fairweather.core.memory import MemoryKey

SUGGESTIONS: MemoryKey[list[str]] = MemoryKey(
    "suggestions", []
)  # as last numbered, worded as task titles
