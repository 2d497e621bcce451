"""What a conversation remembers of watches."""

from fairweather.core.memory import MemoryKey

WATCH_ROWS: MemoryKey[list[int]] = MemoryKey("watch_rows", [])  # ids, in the order last numbered
WATCHES_TOUCHED: MemoryKey[list[int]] = MemoryKey(
    "watches_touched", []
)  # the watches that "it" means
