"""Two-way sync with a CalDAV list."""
