"""The user's own settings, what the agent has learned, undo and help."""
