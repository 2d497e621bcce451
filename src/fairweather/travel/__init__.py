"""Which city has the best weather, and what to do there."""
