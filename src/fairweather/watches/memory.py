"""What a conversation remembers of watches."""

from fairweather.core.memory import Slot

WATCH_ROWS: Slot[list[int]] = Slot("watch_rows", [])  # ids, in the order last numbered
WATCHES_TOUCHED: Slot[list[int]] = Slot("watches_touched", [])  # the watches that "it" means
TOLD_OF_RUNNER_AT = Slot("told_of_runner_at", 0.0)  # when a reply last said that nothing is running
