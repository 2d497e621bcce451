"""The user's calendars, which are only ever read."""
