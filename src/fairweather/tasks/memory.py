"""What a conversation remembers of tasks."""

from typing import Any

from fairweather.core.memory import MemoryKey

ROWS: MemoryKey[list[int] | None] = MemoryKey("rows", None)  # ids, in the order last numbered
ROWS_SHOWN = MemoryKey(
    "rows_shown", False
)  # False: numbered only because the user used a number first
LISTING: MemoryKey[dict[str, Any] | None] = MemoryKey(
    "listing", None
)  # the arguments that gave those rows
TOUCHED: MemoryKey[list[int]] = MemoryKey("touched", [])  # the tasks that "it" and "them" mean
