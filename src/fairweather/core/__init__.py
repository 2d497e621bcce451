"""What every skill stands on: clock, settings, storage, HTTP, actions and replies."""
