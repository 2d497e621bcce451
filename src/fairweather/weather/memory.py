"""What a conversation remembers of the weather."""

from fairweather.core.memory import Slot

# The low and high last shown, for "that's too hot".
TEMPERATURES: Slot[list[float]] = Slot("temperatures", [])
