"""What a conversation remembers of the weather."""

from fairweather.core.memory import MemoryKey

# The low and high last shown, for "that's too hot".
TEMPERATURES: MemoryKey[list[float]] = MemoryKey("temperatures", [])
