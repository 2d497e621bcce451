"""Weather windows for tasks, and the daily brief."""
