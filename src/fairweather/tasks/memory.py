"""What a conversation remembers of tasks."""

from typing import Any

from fairweather.core.memory import Slot

ROWS: Slot[list[int] | None] = Slot("rows", None)  # ids, in the order last numbered
ROWS_SHOWN = Slot("rows_shown", False)  # False: numbered only because the user used a number first
LISTING: Slot[dict[str, Any] | None] = Slot("listing", None)  # the arguments that gave those rows
TOUCHED: Slot[list[int]] = Slot("touched", [])  # the tasks that "it" and "them" mean
