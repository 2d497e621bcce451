"""Two-way sync with a CalDAV task list."""
